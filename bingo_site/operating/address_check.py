"""Asks the site's own address, to see that its links lead here."""

import json
import secrets
import socket
import ssl
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any, cast
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.core.files.storage import storages
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bingo_site.operating.findings import Finding, fine, note, wrong
from games.core.reach import Reach, reach_of
from games.files import storage
from games.web.links import absolute, network_address
from games.web.serving import Pool, served

_PATIENCE_SECONDS = 5
_LONGEST_ANSWER = 1_000


@require_safe
@never_cache
@served(Pool.STATIC)
def echo(request: HttpRequest) -> JsonResponse:
    """Only a site with the same secret key can give this answer."""
    is_forwarded = "X-Forwarded-For" in request.headers
    return JsonResponse({"proof": _proof(request.GET.get("ask", "")), "proxied": is_forwarded})


def _proof(question: str) -> str:
    return salted_hmac("address-check", question, algorithm="sha256").hexdigest()


def findings() -> Iterator[Finding]:
    yield _address()
    if storage.in_a_bucket() and settings.BINGO_REACH == Reach.ANYONE:
        host = urlsplit(cast(Any, storages["downloads"]).endpoint_url or "").hostname
        if host and reach_of(host) != Reach.ANYONE:
            advice = _(
                "They lead to %(host)s, which visitors cannot reach. Set BINGO_S3_PUBLIC_URL to "
                "the storage server’s public address."
            )
            yield wrong(_("Downloads"), advice % {"host": host})


def _address() -> Finding:
    part, facts, question = _("Address"), {"url": settings.BINGO_BASE_URL}, secrets.token_hex(8)
    try:
        answer = _ask(question)
    except (OSError, HTTPException, ValueError) as error:
        cause = error if isinstance(error, HTTPError) else getattr(error, "reason", error)
        return wrong(part, _advice_on(cause) % facts, cause)
    if not isinstance(answer, dict) or answer.get("proof") != _proof(question):
        return wrong(part, _another_site() % facts)
    if answer.get("proxied") and not settings.BINGO_PROXIES:
        advice = _(
            "A proxy stands in front, so all visitors count as one and share their limits. "
            "Set BINGO_PROXIES to 1, or to the number of proxies."
        )
        return wrong(part, advice)
    if settings.BINGO_REACH == Reach.COMPUTER and (phones := network_address()):
        text = _("%(url)s leads here from this computer, and %(phones)s from phones.")
        return fine(part, text % (facts | {"phones": phones}))
    if settings.BINGO_REACH == Reach.COMPUTER:
        return fine(part, _("%(url)s leads here, from this computer only.") % facts)
    if settings.BINGO_REACH == Reach.NETWORK:
        return note(part, _("%(url)s leads here, but guests at home cannot open it.") % facts)
    if urlsplit(settings.BINGO_BASE_URL).scheme != "https":
        advice = _(
            "%(url)s has no https, so sign-ins can be read on their way. Put a proxy such as "
            "Caddy in front, and change BINGO_BASE_URL."
        )
        return wrong(part, advice % facts)
    return fine(part, _("%(url)s leads here.") % facts)


def _ask(question: str) -> object:
    url = absolute(reverse("site-echo", query={"ask": question}))
    with build_opener(ProxyHandler({})).open(url, timeout=_PATIENCE_SECONDS) as response:
        return json.loads(response.read(_LONGEST_ANSWER))


def _advice_on(cause: object) -> str:
    if isinstance(cause, socket.gaierror):
        return _("The name in %(url)s is unknown. Check its DNS record, and BINGO_BASE_URL.")
    if isinstance(cause, ssl.SSLError):
        return _("%(url)s has no valid certificate. The proxy’s log says why.")
    if isinstance(cause, HTTPError) and cause.code in (502, 503, 504):
        return _("The proxy at %(url)s cannot reach the site. Start the site, and check its port.")
    if isinstance(cause, HTTPError | HTTPException | ValueError):
        return _another_site()
    return _(
        "Nothing answers at %(url)s. Start the site and any proxy, and check BINGO_BASE_URL and "
        "the firewall."
    )


def _another_site() -> str:
    return _("Something other than this site answers at %(url)s. Check BINGO_BASE_URL.")
