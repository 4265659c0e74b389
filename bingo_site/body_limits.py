"""Decides who may send how much to each route, from the headers, before the body is read."""

import re
from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from bingo_site.api import TokenAuth
from games.views.outages import api_error

_MB = 2**20
# Anyone may send so much to any route, whose own code then checks who they are.
ANYONE = 64 * 2**10
_SIGNED_IN = _MB
_ID = "[0-9a-f-]{36}"
_LARGER = {
    # Room for a hundred photos at once. The page of a saved list takes pictures too.
    rf"/lists/(new/pictures|{_ID})|/api/v1/lists/({_ID}/)?pictures": 512 * _MB,
    # A logo, or a list's text and its file. One that is rather too large is told so in its form.
    rf"/lists/(new|add|read|{_ID}/read)|/games/(new|preview|{_ID}/(edit|preview))": 32 * _MB,
    r"/make(/preview)?": 32 * _MB,
    rf"/events/(new|{_ID}/edit)|/api/v1/(games|events)/{_ID}/logo": 32 * _MB,
    rf"/games/uploads/\w+|/api/v1/games/{_ID}/(background|sponsor|font|title-font)": 32 * _MB,
    rf"(/api/v1)?/events/{_ID}/players(/upload|/add|/read)?": 16 * _MB,
    rf"/api/v1/lists(/read|/upload|/{_ID}|/{_ID}/upload)?|/admin/.*": 16 * _MB,
}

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
                if not TokenAuth()(request):
                    return HttpResponse(status=401)
                limit = _limit_for(request.path)
            elif request.user.is_authenticated:
                limit = _limit_for(request.path)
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


def _limit_for(path: str) -> int:
    return next((most for paths, most in _LARGER.items() if re.fullmatch(paths, path)), _SIGNED_IN)


def _too_large(request: HttpRequest, limit: int) -> HttpResponse:
    most = f"{limit // _MB} MB" if limit >= _MB else f"{limit // 2**10} kB"
    if request.path.startswith("/api/"):
        return api_error(413, "too_large", f"This path takes up to {most}. Send less at once.")
    return render(request, "413.html", {"most": most}, status=413)
