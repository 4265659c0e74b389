"""Workers leave a sign of life in the shared cache, since the SQLite broker cannot ping them."""

import logging
import threading
import time

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection

_KEY = "worker-pulse"
_EVERY_SECONDS = 2
_LASTS_SECONDS = 8

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_beat, daemon=True).start()


def is_beating() -> bool:
    return bool(cache.get(_KEY))


def _beat() -> None:
    while True:
        try:
            cache.set(_KEY, True, _LASTS_SECONDS)
        except DatabaseError as error:
            logger.warning("The worker cannot reach the database: %s", error)
        finally:
            # Pool processes are forked from this one, and must inherit no open connection.
            connection.close()
        time.sleep(_EVERY_SECONDS)
