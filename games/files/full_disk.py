"""Recognises a full disk, which each library reports in its own way."""

import errno
import sqlite3
from collections.abc import Iterator

_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# The second is for when SQLite has no room for the index of its log.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL_STATE = "53100"


def is_disk_full(error: BaseException) -> bool:
    return any(
        (isinstance(cause, OSError) and cause.errno in _ERRNOS)
        or getattr(cause, "sqlite_errorcode", None) in _SQLITE_CODES
        or getattr(cause, "sqlstate", None) == _POSTGRESQL_STATE
        for cause in causes(error)
    )


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yields the error, and then each one that led to it."""
    while error:
        yield error
        error = error.__cause__ or error.__context__
