"""Keeps Kombu's SQLite transport quiet. Celery loads it by name, only where it is used."""

import sqlite3
import time
from functools import cached_property
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy

# The file is watched less often the longer it has been unchanged.
_SHORTEST_NAP_SECONDS, _LONGEST_NAP_SECONDS = 0.05, 0.25
_LOOK_ANYWAY_SECONDS = 15


class Channel(sqlalchemy.Channel):
    def close(self) -> None:
        """Kombu leaves the session to the garbage collector, and the pool may run dry first."""
        super().close()
        self.session.close()


class Transport(sqlalchemy.Transport):
    """Looks for messages only when the file has changed, since Kombu's own look is costly."""

    Channel = Channel

    _empty_version: int | None = None
    _looked_at = 0.0

    def drain_events(self, connection: Any, timeout: float | None = None, **options: Any) -> None:
        """Celery calls this in a loop, and takes a timeout to mean that it should call again."""
        deadline = time.monotonic() + (timeout or 1)
        while (version := self._version()) == self._empty_version:
            if (quiet := time.monotonic() - self._looked_at) > _LOOK_ANYWAY_SECONDS:
                break
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(min(max(_SHORTEST_NAP_SECONDS, quiet / 10), _LONGEST_NAP_SECONDS))
        has_room = all(channel.qos.can_consume() for channel in self.channels or ())
        self._empty_version, self._looked_at = None, time.monotonic()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            if has_room:
                self._empty_version = version
            else:
                # A worker that is full learns of a free slot only between two calls.
                time.sleep(_SHORTEST_NAP_SECONDS)
            raise

    def close_connection(self, connection: Any) -> None:
        if watcher := vars(self).pop("_watcher", None):
            watcher.close()
        self._empty_version = None
        super().close_connection(connection)

    @cached_property
    def _watcher(self) -> sqlite3.Connection:
        return sqlite3.connect(str(settings.BINGO_BROKER_FILE), timeout=10, check_same_thread=False)

    def _version(self) -> int:
        return int(self._watcher.execute("PRAGMA data_version").fetchall()[0][0])
