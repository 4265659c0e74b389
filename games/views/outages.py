import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.files.storage import FileLost, StorageDown

logger = logging.getLogger(__name__)


class StorageOutageMiddleware(MiddlewareMixin):
    """Any page that needs a stored file says so when it cannot have it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, StorageDown | FileLost):
            return None
        logger.error("Storage failed a request: %r", error)
        page = "storage_lost" if isinstance(error, FileLost) else "storage_down"
        return render(request, f"games/{page}.html", status=503)
