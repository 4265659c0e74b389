"""Migrates an empty SQLite database once, since that takes longer than starting a site."""

import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from tests.harness.processes import bingo


def put_database_in(folder):
    """Leaves one that is already there alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (file := folder / "bingo.sqlite3").exists():
        file.write_bytes(_database())
    return folder


@cache
def _database():
    with tempfile.TemporaryDirectory() as folder:
        result = bingo("manage", "migrate", "--skip-checks", BINGO_DATA_DIR=folder)
        assert result.returncode == 0, result.stderr
        file = Path(folder, "bingo.sqlite3")
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return file.read_bytes()
