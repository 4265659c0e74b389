"""Words what can go wrong on a disk, in a database or in a bucket."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError

from bingo_site.command_errors import BadInput
from games.files.full_disk import is_disk_full
from games.files.storage import FileLost, StorageDown

FAILURES = (OSError, sqlite3.Error, DatabaseError, StorageDown, FileLost)


def reason(error: BaseException) -> str:
    return "the disk is full" if is_disk_full(error) else str(error).partition("\n")[0]


@contextmanager
def reported(cannot: str, advice: str) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise BadInput(f"Cannot {cannot} ({reason(error)}). {advice}") from None
