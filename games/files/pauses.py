"""Keeps discarded files in storage while the site is copied, since the copy may name them."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Literal, get_args

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection

Purpose = Literal["backup", "copy"]

_LASTS_SECONDS, _RENEWED_AFTER_SECONDS = 60, 10


def is_deleting_paused() -> bool:
    return bool(cache.get_many([_key(purpose) for purpose in get_args(Purpose)]))


@contextmanager
def deleting_paused(purpose: Purpose) -> Iterator[None]:
    """The pause lapses if this process dies. A database that takes no writes gets none."""
    ended = threading.Event()

    def renew() -> None:
        with suppress(DatabaseError):
            cache.set(_key(purpose), True, _LASTS_SECONDS)

    def keep_renewing() -> None:
        while not ended.wait(_RENEWED_AFTER_SECONDS):
            with closing(connection):
                renew()

    renew()
    renewer = threading.Thread(target=keep_renewing, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        ended.set()
        renewer.join()
        with suppress(DatabaseError):
            cache.delete(_key(purpose))


def _key(purpose: Purpose) -> str:
    return f"deleting-paused-for-{purpose}"
