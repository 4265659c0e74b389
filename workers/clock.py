"""Every worker recovers lost work on its own clock, so recovery needs no particular process."""

import itertools
import logging
import threading
import time
from collections.abc import Collection
from datetime import datetime

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from games.jobs import dispatch, leases
from games.models import Job, Step
from workers import heartbeat

_TICK_SECONDS = 1
_TICKS_A_HEARTBEAT, _TICKS_A_SWEEP = 3, 10
_STALL_SECONDS = 3

logger = logging.getLogger(__name__)


class Clock:
    def __init__(self, queues: Collection[str]) -> None:
        self._models = [m for m, task in dispatch.TASKS.items() if dispatch.QUEUES[task] in queues]
        self._ticks = itertools.count()
        self._last_tick = self._steady_since = timezone.now()

    def start(self, keep_connection: bool) -> None:
        threading.Thread(target=self._run, args=[keep_connection], daemon=True).start()

    def tick(self) -> None:
        number = next(self._ticks)
        for model in self._models:
            self._recover(model)
        if number % _TICKS_A_SWEEP == 0:
            dispatch.replenish(dispatch.SWEEP, 1)
        if number % _TICKS_A_HEARTBEAT == 0 and Step in self._models:
            heartbeat.beat()

    def _recover(self, model: type[Job]) -> None:
        now = timezone.now()
        # One query settles the usual case, which keeps an idle site quiet.
        due = model._default_manager.filter(state__in=Job.ACTIVE, claimable_at__lte=now).exists()
        if self._is_steady(now) and due:
            leases.requeue_lapsed(model, now)
        if due:
            dispatch.announce_backlog(model, now)

    def _is_steady(self, now: datetime) -> bool:
        """Whatever stalled this clock may have held up renewals too, so they get time to arrive.

        That can be a database outage, a laptop's sleep or an overloaded machine.
        """
        if (now - self._last_tick).total_seconds() > _STALL_SECONDS:
            self._steady_since = now
        self._last_tick = now
        return (now - self._steady_since).total_seconds() >= _STALL_SECONDS

    def _run(self, keep_connection: bool) -> None:
        while True:
            try:
                self.tick()
            except DatabaseError as error:
                logger.warning("The worker cannot reach the database: %s", error)
                connection.close()
            except Exception:
                logger.exception("The worker's clock failed, and will tick again")
            if not keep_connection:
                connection.close()
            time.sleep(_TICK_SECONDS)
