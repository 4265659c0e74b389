"""Tells load balancers and monitors whether the site is alive and ready."""

import errno
import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.files import storage
from games.files.full_disk import is_disk_full
from games.jobs import dispatch
from games.models import Installation, Order
from games.web.serving import Pool, served
from workers import heartbeat

_LEAST_FREE_BYTES = 2**20

logger = logging.getLogger(__name__)


@require_safe
@never_cache
@served(Pool.STATIC)
def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"alive": True})


@require_safe
@never_cache
@served(Pool.STORAGE)
def readyz(request: HttpRequest) -> JsonResponse:
    down = faults()
    for part, error in down.items():
        logger.warning("Not ready: %s: %s", part, error)
    return JsonResponse({"ready": not down, "down": list(down)}, status=503 if down else 200)


class ProbeMiddleware(MiddlewareMixin):
    """Load balancers ask by IP address, which the check of the Host header would refuse."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        view = {"/healthz": healthz, "/readyz": readyz}.get(request.path)
        return view(request) if view else None


def faults() -> dict[str, Exception]:
    """Returns each part that is down, with the error that shows it."""
    down = (
        _blame("database", _check_database)
        | _blame("disk", _check_disk)
        | _blame("broker", dispatch.check_broker)
        | _blame("storage", storage.check)
    )
    # A worker shows that it lives by writing to the database, so it is blamed only if it could.
    if not {"database", "disk"} & down.keys() and (silent := _blame("worker", _check_worker)):
        down |= _blame("database", _check_writing) or silent
    return down


def _blame(part: str, probe: Callable[[], object]) -> dict[str, Exception]:
    """Returns the part at fault with its error, or nothing if the probe passes."""
    try:
        probe()
    except Exception as error:
        return {"disk" if is_disk_full(error) else part: error}
    return {}


def _check_database() -> None:
    Order.objects.exists()
    if connection.vendor == "postgresql":
        _check_room_in_postgresql()


def _check_room_in_postgresql() -> None:
    """PostgreSQL cannot say what room is left, and a small write may fit in a page that it has.

    Rows that outgrow `work_mem` go to a temporary file, which leaves nothing in a table or the WAL.
    """
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute(
            "SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[%s]))",
            [_LEAST_FREE_BYTES // 1024],
        )


def _check_disk() -> None:
    database = settings.DATABASES["default"]
    places = [settings.STORAGES["default"]["OPTIONS"].get("location")]
    if database["ENGINE"].endswith("sqlite3"):
        places.append(Path(database["NAME"]).parent)
    for place in filter(None, places):
        if Path(place).exists() and shutil.disk_usage(place).free < _LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, f"under 1 MB is free in {place}")


def _check_writing() -> None:
    Installation.objects.update(key_prefix=F("key_prefix"))


def _check_worker() -> None:
    if not heartbeat.is_beating():
        raise TimeoutError("none has been seen in the last few seconds")
