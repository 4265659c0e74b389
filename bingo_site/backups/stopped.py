"""Tells whether the site is running, for the changes that it must not see."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

from bingo_site.backups import databases
from bingo_site.command_errors import BadInput
from workers import heartbeat

_RUNNING = "The site is running. Stop it, with Ctrl-C where `bingo serve` runs, and run this again."


def require_stopped() -> None:
    if file := databases.own_file():
        with kept_stopped(file):
            return
    if heartbeat.is_beating():
        raise BadInput(f"{_RUNNING} It counts as running for ten seconds more.")


@contextmanager
def kept_stopped(file: Path) -> Iterator[sqlite3.Connection]:
    """Yields the only connection. A running site holds one open, so SQLite refuses us the lock."""
    connection.close()
    with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BadInput(_RUNNING) from None
            # Nothing can be serving a database that cannot be opened.
            if not databases.is_damage(error):
                raise
        yield database
