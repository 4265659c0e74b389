"""Answers for the site when it has no room for a request, without a thread or the database."""

import io
import json
import secrets
from functools import cache

from django.core.handlers.wsgi import WSGIRequest
from django.template.loader import render_to_string
from django.utils import translation

from bingo_site.web.asgi_types import Scope, Send

# Those who are turned away together must not come back together.
_SECONDS = range(2, 9)
_CAUSES = {
    429: "Too many of your requests are waiting. Send fewer at once.",
    503: "The site is busy. Nothing was done. Try again in a few seconds.",
}


async def refuse(scope: Scope, send: Send, status: int) -> None:
    headers, seconds = dict(scope["headers"]), b"%d" % secrets.choice(_SECONDS)
    more = [(b"retry-after", seconds)]
    if b"text/html" not in headers.get(b"accept", b""):
        errors = [{"code": "busy", "field": None, "cause": _CAUSES[status]}]
        await answer(send, status, json.dumps({"errors": errors}).encode(), more=more)
        return
    more += [(b"refresh", seconds)] if scope["method"] == "GET" else []
    await answer(send, status, _page(_language_of(headers)), b"text/html; charset=utf-8", more)


async def answer(
    send: Send,
    status: int,
    body: bytes,
    kind: bytes = b"application/json",
    more: list[tuple[bytes, bytes]] | None = None,
) -> None:
    headers = [
        (b"content-type", kind),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers + (more or [])})
    await send({"type": "http.response.body", "body": body})


def _language_of(headers: dict[bytes, bytes]) -> str:
    environ = {
        "REQUEST_METHOD": "GET",
        "wsgi.input": io.BytesIO(),
        "HTTP_COOKIE": headers.get(b"cookie", b"").decode("latin-1"),
        "HTTP_ACCEPT_LANGUAGE": headers.get(b"accept-language", b"").decode("latin-1"),
    }
    return translation.get_language_from_request(WSGIRequest(environ))


@cache
def _page(language: str) -> bytes:
    with translation.override(language):
        return render_to_string("web/busy.html").encode()
