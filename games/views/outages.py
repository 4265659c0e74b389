import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.orders.storage import FileLost, StorageDown

logger = logging.getLogger(__name__)


class StorageOutageMiddleware(MiddlewareMixin):
    """Any page that needs a stored file says so when it cannot have it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, StorageDown | FileLost):
            return None
        logger.error("Storage failed a request: %r", error)
        return render(request, "games/storage_down.html", status=503)
