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

from games.models import Mail, Step
from games.orders import leases

_RENEW_EVERY_SECONDS = 0.5
# Far beyond the slowest step. A hung thread cannot be stopped, but its process is replaced.
_LONGEST_STEP_SECONDS = 20 * 60

logger = logging.getLogger(__name__)

stopping = threading.Event()


class LeaseLost(Exception):
    """The step was cancelled or taken over, so this attempt's work is no longer wanted."""


class Stopping(Exception):
    """This worker has been asked to stop."""


class LeaseKeeper:
    def __init__(self, step: Step | Mail, renew: Callable[..., bool] = leases.renew) -> None:
        self._step, self._renew = step, renew
        self._progress = 0.0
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
        """Another share of the step is done. Cheap enough to call for every page."""
        if self._lost:
            raise LeaseLost
        if stopping.is_set():
            raise Stopping
        self._progress = min(1.0, self._progress + share)

    def _keep(self) -> None:
        deadline = time.monotonic() + _LONGEST_STEP_SECONDS
        while not self._finished.wait(_RENEW_EVERY_SECONDS):
            if time.monotonic() > deadline:
                logger.error("order=%s hangs, so its process ends", self._step.order_id)
                os._exit(1)
            try:
                self._lost = not self._renew(self._step, self._progress, timezone.now())
            except DatabaseError as error:
                logger.warning("order=%s lease not renewed: %s", self._step.order_id, error)
                connection.close()
        connection.close()
