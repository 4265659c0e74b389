"""Kombu's SQLite transport, made quiet. Celery loads it by name, only where it is used."""

import math
import sqlite3
import time
from contextlib import closing
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy

_WATCH_EVERY_SECONDS = 0.05


class Transport(sqlalchemy.Transport):
    """Looks for messages only when the file has changed, since Kombu's own look is costly."""

    def drain_events(self, connection: Any, timeout: float | None = None, **options: Any) -> None:
        """Celery calls this in a loop, and takes a timeout to mean that it should call again."""
        with closing(sqlite3.connect(str(settings.BINGO_BROKER_FILE), timeout=10)) as watcher:
            seen = watcher.execute("PRAGMA data_version").fetchone()
            try:
                super().drain_events(connection, timeout=0)
            except TimeoutError:
                # A worker that is full learns of a free slot only between two calls.
                is_full = not all(channel.qos.can_consume() for channel in self.channels or ())
                for _ in range(1 if is_full else math.ceil((timeout or 1) / _WATCH_EVERY_SECONDS)):
                    time.sleep(_WATCH_EVERY_SECONDS)
                    if watcher.execute("PRAGMA data_version").fetchone() != seen:
                        break
                raise
