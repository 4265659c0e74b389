"""Every error has one shape: `{"errors": [{"code": ..., "field": ..., "cause": ...}]}`."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games.core.refusal import Refusal
from games.quotas import OverLimit
from games.web.api.schemas import MOST_ERRORS

_GENERAL = {
    400: ("bad_request", "The request is malformed, or its Host is not this site's address."),
    401: ("unauthorized", "Send a valid token, as “Authorization: Bearer TOKEN”."),
    404: (
        "not_found",
        "This account has nothing at that path. Check the id, and any Bingo-Team header; "
        "paths have no trailing slash.",
    ),
    405: ("method_not_allowed", "This path does not take that method. See /api/v1/docs."),
    413: ("too_large", "The request is too large. Send less at once."),
    422: ("invalid", "The body cannot be read. Check that it is valid JSON, or a valid upload."),
    503: (
        "unavailable",
        "File storage is down, or lacks the file. Try later, then tell the site's operator.",
    ),
}
_OUR_FAULT = ("server_error", "Something went wrong on our side. Try again in a moment.")
# An unknown key is named in its error, and may be megabytes long.
_LONGEST_FIELD = 100


class Refusals(Exception):
    """Several parts of one request were refused."""

    def __init__(self, refusals: list[Refusal]) -> None:
        self.refusals = refusals


def install(api: NinjaAPI) -> None:
    for kind in (Refusals, Refusal, ValidationError, HttpError, Http404, RequestDataTooBig):
        api.add_exception_handler(kind, _answer)


class ErrorShapeMiddleware(MiddlewareMixin):
    """Reshapes the errors that Django answers before or around the API's own code."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        failed = response.status_code >= 400 and not isinstance(response, JsonResponse)
        if not (failed and request.path.startswith("/api/")):
            return response
        shaped = _general(response.status_code)
        if "Allow" in response:
            shaped["Allow"] = response["Allow"]
        return shaped


def _answer(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case Refusals():
            return _refused(error.refusals)
        case OverLimit():
            return _refused([error], {"Retry-After": str(error.seconds)})
        case Refusal():
            return _refused([error])
        case ValidationError():
            return _refused([Refusal(_field(e["loc"]), f"{e['msg']}.") for e in error.errors])
        case HttpError(__cause__=Refusal() as refusal):
            return _refused([refusal])
        case Http404():
            return _general(404)
        case RequestDataTooBig() | HttpError(__cause__=RequestDataTooBig()):
            return _general(413)
    return _general(422 if error.status_code == 400 else error.status_code)


def _field(location: tuple[str | int, ...]) -> str | None:
    """Takes a location such as ("body", "payload", "items", 3) or ("query", "limit")."""
    path = location[2:] if location[0] == "body" else location[1:]
    return str(path[0]) if path else None


def _general(status: int) -> HttpResponse:
    code, cause = _GENERAL.get(status, _OUR_FAULT)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    errors = [{"code": code, "field": None, "cause": cause}]
    return JsonResponse({"errors": errors}, status=status, headers=headers)


def _refused(refusals: list[Refusal], headers: dict[str, str] | None = None) -> HttpResponse:
    errors: list[dict[str, Any]] = [
        {
            "code": each.code,
            "field": each.field and each.field[:_LONGEST_FIELD],
            "cause": each.message,
        }
        | ({"round": each.round} if each.round else {})
        for each in refusals[:MOST_ERRORS]
    ]
    if refusals[MOST_ERRORS:]:
        cause = "There are more errors. Mend these, and send it again."
        errors.append({"code": refusals[MOST_ERRORS].code, "field": None, "cause": cause})
    status = min(refusal.http_status for refusal in refusals)
    return JsonResponse({"errors": errors}, status=status, headers=headers)
