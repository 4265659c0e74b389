"""Renews a job's lease from a thread, so that slow but healthy work is not taken for dead."""

import logging
import os
import threading
import time
from collections.abc import Callable
from typing import Self

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from games.jobs import leases
from games.models import Job

_RENEW_EVERY_SECONDS = 0.5
# No job comes near this. A hung thread cannot be stopped, but its process is replaced.
_LONGEST_STEP_SECONDS = 20 * 60

logger = logging.getLogger(__name__)

stopping = threading.Event()


class LeaseLost(Exception):
    """The job was cancelled or taken over, so this attempt's work is no longer wanted."""


class Stopping(Exception):
    """This worker has been asked to stop."""


class LeaseKeeper:
    def __init__(self, job: Job, on_hang: Callable[[], None] = lambda: None) -> None:
        self._job, self._on_hang = job, on_hang
        self._progress: dict[str, float] = {}
        self._lost = False
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._keep, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._finished.set()
        self._thread.join()

    def report(self, share: float) -> None:
        """Notes that another share of a step is done. It is cheap enough for every page."""
        if self._lost:
            raise LeaseLost
        if stopping.is_set():
            raise Stopping
        self._progress = {"progress": min(1.0, self._progress.get("progress", 0) + share)}

    def _keep(self) -> None:
        deadline = time.monotonic() + _LONGEST_STEP_SECONDS
        while not self._finished.wait(_RENEW_EVERY_SECONDS):
            if time.monotonic() > deadline:
                logger.error("%r hangs, so its process ends", self._job)
                try:
                    self._on_hang()
                finally:
                    os._exit(1)
            try:
                self._lost = not leases.renew(self._job, timezone.now(), **self._progress)
            except DatabaseError as error:
                logger.warning("The lease of %r was not renewed: %s", self._job, error)
                connection.close()
        connection.close()
