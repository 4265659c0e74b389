"""Remembers when `bingo backup` last finished. The cache's table is in every version's database."""

from contextlib import suppress
from datetime import datetime

from django.core.cache import cache
from django.db import Error as DatabaseError

_KEY = "last-backup"


def finished_at() -> datetime | None:
    when: datetime | None = cache.get(_KEY)
    return when


def record(when: datetime) -> None:
    """A site whose disk is full can still be backed up to another."""
    with suppress(DatabaseError):
        cache.set(_KEY, when, timeout=None)
