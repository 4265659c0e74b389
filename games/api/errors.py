"""Every error has one shape: `{"errors": [{"field": ..., "cause": ...}]}`."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, RequestDataTooBig
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games.orders.quotas import OverLimit
from games.refusal import Refusal

Problem = tuple[str | None, str]

_CAUSES = {
    400: "The request is malformed, or its Host is not this site's address.",
    401: "Send a valid token, as “Authorization: Bearer TOKEN”.",
    404: "This account has nothing at that path. Check the id; paths have no trailing slash.",
    405: "This path does not take that method. See /api/v1/docs.",
    413: "The request is too large. Send less at once.",
    422: "The body cannot be read. Check that it is valid JSON, or a valid upload.",
    503: "File storage is down, or lacks the file. Try later, then tell the site's operator.",
}


class Rejected(Exception):
    def __init__(self, status: int, problems: list[Problem]) -> None:
        self.status, self.problems = status, problems


def require_valid(form: BaseForm, api_names: Mapping[str, str]) -> None:
    """The API checks its input with the site's own forms."""
    if not form.is_valid():
        names: dict[str, str | None] = {NON_FIELD_ERRORS: None, **api_names}
        too_large = any(form.has_error(field, "too_large") for field in form.errors)
        problems = [(names.get(f, f), str(cause)) for f in form.errors for cause in form.errors[f]]
        raise Rejected(413 if too_large else 422, problems)


def install(api: NinjaAPI) -> None:
    for kind in (Rejected, Refusal, ValidationError, HttpError, Http404, RequestDataTooBig):
        api.add_exception_handler(kind, _answer)


class ErrorShapeMiddleware(MiddlewareMixin):
    """For the errors that Django answers before or around the API's own code."""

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
        case Rejected():
            return _response(error.status, error.problems)
        case OverLimit():
            return _response(429, [(None, error.message)], {"Retry-After": str(error.seconds)})
        case Refusal():
            return _response(
                409 if error.field == "status" else 422, [(error.field, error.message)]
            )
        case ValidationError():
            return _response(422, [(_field(e["loc"]), f"{e['msg']}.") for e in error.errors])
        case Http404():
            return _general(404)
        case RequestDataTooBig() | HttpError(__cause__=RequestDataTooBig()):
            return _general(413)
    return _general(422 if error.status_code == 400 else error.status_code)


def _field(location: tuple[str | int, ...]) -> str | None:
    """From ("body", "payload", "items", 3) or ("query", "limit")."""
    path = location[2:] if location[0] == "body" else location[1:]
    return str(path[0]) if path else None


def _general(status: int) -> HttpResponse:
    cause = _CAUSES.get(status, "Something went wrong on our side. Try again in a moment.")
    return _response(
        status, [(None, cause)], {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    )


def _response(
    status: int, problems: Iterable[Problem], headers: dict[str, str] | None = None
) -> HttpResponse:
    errors = [{"field": field, "cause": cause} for field, cause in problems]
    return JsonResponse({"errors": errors}, status=status, headers=headers)
