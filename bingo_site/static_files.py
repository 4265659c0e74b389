"""Serves static files straight from the packages, so that nothing is collected or written.

Each address ends with a digest of the file, so a browser can keep it for good.
"""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

_STYLES = ["web/base.css", "web/controls.css", "web/pages.css", "web/cards.css"]
_LOOK = ["live/fonts.js", "live/look.js"]
# Each of these is joined in memory, so that a phone fetches few.
_BUNDLES = {
    "bundles/site.css": _STYLES,
    "bundles/live.css": [
        *_STYLES,
        *(f"live/{n}.css" for n in ("live", "look", "player", "audience")),
        *(f"live/{n}.css" for n in ("progress", "ticking", "desk", "music/music")),
    ],
    "bundles/player.js": [
        *_LOOK,
        *(f"live/{n}.js" for n in ("following", "fit_squares", "marks", "player")),
    ],
    "bundles/ticking.js": [
        *_LOOK,
        *(f"live/{n}.js" for n in ("following", "fit_squares", "photo_store", "ticks")),
        *(f"live/{n}.js" for n in ("offline_copy", "square_sheet", "ticking")),
    ],
    "bundles/audience.js": [*_LOOK, "live/following.js", "live/fit_text.js", "live/audience.js"],
}
_IMMUTABLE = "max-age=31536000, public, immutable"


class HashedStaticFiles(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        digest = _digest(name or "")
        return super().url(name) + (f"?v={digest}" if digest else "")


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:  # type: ignore[override]
        name = request.path_info.removeprefix(settings.STATIC_URL)
        response: HttpResponseBase
        if name in _BUNDLES:
            kind = "css" if name.endswith(".css") else "javascript"
            response = HttpResponse(_contents(name), content_type=f"text/{kind}; charset=utf-8")
            response["Content-Length"] = len(response.content)
        else:
            response = super().__call__(request)  # type: ignore[no-untyped-call]
        is_static = name in _BUNDLES or request.path_info in self.files
        # During an upgrade, a process may be asked for another version than its own.
        if is_static and response.status_code < 400 and request.GET.get("v") == _digest(name):
            response["Cache-Control"] = _IMMUTABLE
        if name == "live/offline_worker.js":
            response["Service-Worker-Allowed"] = "/p/"
        return response


@cache
def _digest(name: str) -> str:
    """It is empty for a folder, whose address the admin asks for."""
    contents = _contents(name)
    return hashlib.sha256(contents).hexdigest()[:12] if contents else ""


def _contents(name: str) -> bytes:
    if name in _BUNDLES:
        return _bundle(name)
    path = Path(finders.find(name) or "")
    return path.read_bytes() if path.is_file() else b""


@cache
def _bundle(name: str) -> bytes:
    return b"\n".join(map(_contents, _BUNDLES[name]))
