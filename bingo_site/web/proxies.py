"""Finds the visitor's own address and scheme, behind the proxies in front of the site."""

import re
from urllib.parse import urlsplit

from django.conf import settings

from bingo_site.web.asgi_types import Scope

_WITH_A_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")


def apply_proxy_headers(scope: Scope) -> Scope:
    """TLS ends at a proxy. X-Forwarded-Proto is ignored: a second proxy repeats or changes it."""
    # WSGI would spell X_Forwarded_For, which a proxy passes on unchecked, as the real header.
    headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    scope = scope | {"headers": headers, "scheme": urlsplit(settings.BINGO_BASE_URL).scheme}
    forwarded = b",".join(value for name, value in headers if name == b"x-forwarded-for")
    if settings.BINGO_PROXIES and forwarded:
        # Each proxy adds one address. Any before those are the visitor's own invention.
        visitor = forwarded.decode("latin-1").split(",")[-settings.BINGO_PROXIES :][0].strip()
        if match := _WITH_A_PORT.fullmatch(visitor):
            visitor = match[1] or match[2]
        scope["client"] = (visitor, 0)
    return scope
