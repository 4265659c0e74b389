"""A request that fails for want of the database, the disk or storage gets a 503 that says which."""

import logging
import sqlite3
import sys
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from games.files.full_disk import causes, is_disk_full
from games.files.storage import FileLost, StorageDown

logger = logging.getLogger(__name__)


class Outage(NamedTuple):
    page: str
    code: str
    cause: str


_LATER = "Try later, then tell the site's operator."
_DATABASE = Outage("database_down", "database_unavailable", f"The database is down. {_LATER}")
_STORAGE = Outage("storage_down", "unavailable", f"File storage is down. {_LATER}")
_LOST = Outage("storage_lost", "unavailable", "File storage lacks the file. Tell the operator.")
_DISK = Outage(
    "disk_full", "disk_full", "The site's disk is full. Delete an order, or tell the operator."
)


class OutageMiddleware(MiddlewareMixin):
    """Answers for views. What fails in other middleware reaches the two handlers below."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer(request, error)


def server_error(request: HttpRequest) -> HttpResponse:
    return _answer(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when it cannot save a session."""
    return _answer(request, exception) or defaults.bad_request(request, exception)


def api_error(status: int, code: str, cause: str) -> JsonResponse:
    return JsonResponse({"errors": [{"code": code, "field": None, "cause": cause}]}, status=status)


def _answer(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if error is None or (outage := _outage_behind(error)) is None:
        return None
    logger.error("A request failed (%s): %r", outage.code, error)
    if request.path.startswith("/api/"):
        return api_error(503, outage.code, outage.cause)
    # Given the request, the page would ask the database who is signed in.
    known = request if outage in (_STORAGE, _LOST) else None
    return HttpResponse(render_to_string(f"web/{outage.page}.html", request=known), status=503)


def _outage_behind(error: BaseException) -> Outage | None:
    if is_disk_full(error):
        return _DISK
    if any(map(_is_database_down, causes(error))):
        return _DATABASE
    if isinstance(error, StorageDown):
        return _STORAGE
    return _LOST if isinstance(error, FileLost) else None


def _is_database_down(error: BaseException) -> bool:
    """SQLite calls a faulty statement an operational error too, but that is our own fault."""
    ours = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    return isinstance(error, OperationalError | InterfaceError) and not ours
