"""Every error has one shape: `{"errors": [{"field": ..., "cause": ...}]}`."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, RequestDataTooBig
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.refusal import Refusal

Problem = tuple[str | None, str]


class Rejected(Exception):
    def __init__(self, status: int, problems: list[Problem]) -> None:
        self.status, self.problems = status, problems


def require_valid(form: BaseForm, api_names: Mapping[str, str]) -> None:
    """The API checks its input with the site's own forms."""
    if not form.is_valid():
        names: dict[str, str | None] = {NON_FIELD_ERRORS: None, **api_names}
        too_large = any(form.has_error(field, "too_large") for field in form.errors)
        raise Rejected(
            413 if too_large else 422,
            [
                (names.get(f, f), str(cause))
                for f, causes in form.errors.items()
                for cause in causes
            ],
        )


def install(api: NinjaAPI) -> None:
    for kind in (Rejected, Refusal, ValidationError, HttpError, Http404, RequestDataTooBig):
        api.add_exception_handler(kind, _answer)


def _answer(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case Rejected():
            return _response(error.status, error.problems)
        case Refusal(field="status"):
            return _response(409, [(error.field, error.message)])
        case Refusal():
            return _response(422, [(error.field, error.message)])
        case ValidationError():
            return _response(422, [(_field(e["loc"]), e["msg"]) for e in error.errors])
        case AuthenticationError():
            cause = "Send a valid token, as “Authorization: Bearer TOKEN”."
            response = _response(401, [(None, cause)])
            response["WWW-Authenticate"] = "Bearer"
            return response
        case Http404():
            return _response(404, [(None, "This account has nothing with that id.")])
        case RequestDataTooBig() | HttpError(__cause__=RequestDataTooBig()):
            return _response(413, [(None, "The request is too large. Send less at once.")])
        case HttpError(status_code=400):
            return _response(422, [(None, "The body is not valid JSON. Check its syntax.")])
    return _response(error.status_code, [(None, str(error))])


def _field(location: tuple[str | int, ...]) -> str | None:
    """From ("body", "payload", "items", 3) or ("query", "limit")."""
    path = location[2:] if location[0] == "body" else location[1:]
    return str(path[0]) if path else None


def _response(status: int, problems: Iterable[Problem]) -> HttpResponse:
    errors = [{"field": field, "cause": cause} for field, cause in problems]
    return JsonResponse({"errors": errors}, status=status)
