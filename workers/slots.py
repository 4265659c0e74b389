"""Caps how many of a process's threads one kind of slow work can take."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Slots:
    def __init__(self, most: int) -> None:
        self._free = threading.BoundedSemaphore(most)

    @contextmanager
    def one(self) -> Iterator[bool]:
        """Yields False at once if all are taken. Their holders, or the clock, find the job."""
        is_mine = self._free.acquire(blocking=False)
        try:
            yield is_mine
        finally:
            if is_mine:
                self._free.release()
