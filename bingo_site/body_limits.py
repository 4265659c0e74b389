"""Decides who may send how much to each route, from the headers, before the body is read."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from bingo_site.api import BearerOfAToken
from games.web.outages import api_error
from games.web.serving import LIST_MB, serving_of

_MB = 2**20
# Anyone may send so much to any route, whose own code then checks who they are.
ANYONE = 64 * 2**10

# The web server puts this key in a request whose body it has not read, with the error if it could
# not. If the body is welcome, the answer is CONTINUE with the limit, and the request comes again.
UNREAD, CONTINUE, LIMIT_HEADER = "bingo.unread_body", 100, "body-limit"


class BodyLimitMiddleware(MiddlewareMixin):
    """Goes before the CSRF check and the check for repeats, which read the body."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        declared = request.META.get("CONTENT_LENGTH", "")
        size, limit = int(declared) if declared.isdecimal() else 0, ANYONE
        if size > ANYONE:
            if request.path.startswith("/api/"):
                if not BearerOfAToken()(request):
                    return HttpResponse(status=401)
                limit = _limit_for(request, view)
            elif _has_a_trusted_link(request, view) or request.user.is_authenticated:
                limit = _limit_for(request, view)
            # Django marks the views that need a sign-in with this.
            elif hasattr(view, "login_url"):
                return redirect_to_login(request.get_full_path())
        if size > limit:
            return _too_large(request, limit)
        if UNREAD not in request.META:
            return None
        if failure := request.META[UNREAD]:
            raise failure
        return HttpResponse(status=CONTINUE, headers={LIMIT_HEADER: limit})


def _has_a_trusted_link(request: HttpRequest, view: Callable[..., object]) -> bool:
    is_trusted, route = serving_of(view).is_link_trusted, request.resolver_match
    return bool(is_trusted and route and is_trusted(**route.kwargs))


def _limit_for(request: HttpRequest, view: Callable[..., object]) -> int:
    is_admin = request.resolver_match and request.resolver_match.app_name == "admin"
    return (LIST_MB if is_admin else serving_of(view).body_mb) * _MB


def _too_large(request: HttpRequest, limit: int) -> HttpResponse:
    most = f"{limit // _MB} MB" if limit >= _MB else f"{limit // 2**10} kB"
    if request.path.startswith("/api/"):
        return api_error(413, "too_large", f"This path takes up to {most}. Send less at once.")
    return render(request, "413.html", {"most": most}, status=413)
