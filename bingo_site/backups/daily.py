"""Makes the day's copy of a SQLite site, and removes old ones, for as long as it is served."""

import logging
import shutil
import threading
import time
from contextlib import closing
from datetime import datetime, timedelta

from django.db import DEFAULT_DB_ALIAS, connection
from django.utils import timezone

from bingo_site.backups import copies, databases, failures
from games.files import discards, pauses

_TICK_SECONDS = 10
_A_DAY, _BETWEEN_TRIES = timedelta(days=1), timedelta(minutes=10)

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=Keeper().run, daemon=True).start()


class Keeper:
    def __init__(self) -> None:
        self._tried_at: datetime | None = None
        self._without_printed_files: set[copies.Copy] = set()

    def run(self) -> None:
        while True:
            try:
                with closing(connection):
                    self.tick(timezone.now())
            except Exception:
                logger.exception("Looking after the copies failed, and will be tried again")
            time.sleep(_TICK_SECONDS)

    def tick(self, now: datetime) -> None:
        """It goes by the wall clock, since a laptop sleeps through most of a day."""
        # Each goes a little early, so that none outlives its time between two ticks.
        copies.remove_old(now + timedelta(minutes=1))
        self._make_room()
        if not self._tried_at or abs(now - self._tried_at) >= _BETWEEN_TRIES:
            self._tried_at = now
            self._save_if_due(now)

    def _make_room(self) -> None:
        for copy in set(copies.kept()) - self._without_printed_files:
            if shutil.disk_usage(copy.folder).free < copies.SPARE_BYTES:
                copies.give_up_printed_files(copy)
                self._without_printed_files.add(copy)

    def _save_if_due(self, now: datetime) -> None:
        daily = [copy for copy in copies.kept() if copy.reason == copies.Reason.DAILY]
        if any(abs(now - copy.made_at) < _A_DAY for copy in daily):
            return
        try:
            if not databases.has_accounts():
                return
            with pauses.deleting_paused("copy"):
                copies.save(copies.Reason.DAILY, now, databases.key_prefix(DEFAULT_DB_ALIAS))
            copies.remove_old(now)
            discards.retry_discards()
        except failures.FAILURES as error:
            logger.warning("Today's copy of the database must wait: %s", failures.reason(error))
