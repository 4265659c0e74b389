"""Endpoints for load balancers and monitors."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.files import storage
from games.jobs import dispatch
from games.models import Order
from workers import heartbeat

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"alive": True})


@require_safe
@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    down = [part for part, probe in _PROBES.items() if not _responds(part, probe)]
    return JsonResponse({"ready": not down, "down": down}, status=503 if down else 200)


class ProbeMiddleware(MiddlewareMixin):
    """Load balancers ask by IP address, which the check of the Host header would refuse."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        view = {"/healthz": healthz, "/readyz": readyz}.get(request.path)
        return view(request) if view else None


def _responds(part: str, probe: Callable[[], object]) -> bool:
    try:
        probe()
    except Exception as error:
        logger.warning("Not ready: %s: %s", part, error)
        return False
    return True


def _check_worker() -> None:
    if not heartbeat.is_beating():
        raise TimeoutError("none has been seen in the last few seconds")


_PROBES: dict[str, Callable[[], object]] = {
    "database": lambda: Order.objects.exists(),
    "broker": dispatch.check_broker,
    "storage": storage.check,
    "worker": _check_worker,
}
