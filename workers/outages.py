"""Holds on to a result while the database is away."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

from workers.lease_keeper import stopping

DATABASE_DOWN = (OperationalError, InterfaceError)

_PATIENCE_SECONDS, _LONGEST_WAIT_SECONDS = 15 * 60, 5

logger = logging.getLogger(__name__)

Result = TypeVar("Result")


def retry_while_database_is_down(record: Callable[[], Result]) -> Result:
    """Giving up would redo finished work, or send a mail a second time."""
    deadline, wait = time.monotonic() + _PATIENCE_SECONDS, 0.25
    while True:
        try:
            return record()
        except DATABASE_DOWN as error:
            logger.warning("Waiting for the database: %s", error)
            connection.close()
            if time.monotonic() > deadline or stopping.wait(wait):
                raise
            wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
