"""Decides where a webhook may go. The HTTP libraries load late, since they are slow to import."""

from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from games.core.refusal import Refusal
from games.models.webhook import MAX_URL_LENGTH


class NotPublic(Refusal):
    def __init__(self) -> None:
        message = _(
            "That host is not on the public internet. Use a public address, or ask the site’s "
            "operator to name the host in BINGO_WEBHOOK_HOSTS."
        )
        super().__init__("url", message)


def is_named_by_operator(url: str) -> bool:
    parts = urlsplit(url)
    host = parts.hostname or ""
    bracketed = f"[{host}]" if ":" in host else host
    port = parts.port or (443 if parts.scheme == "https" else 80)
    return not {host, bracketed, f"{bracketed}:{port}"}.isdisjoint(settings.BINGO_WEBHOOK_HOSTS)


def checked(url: str) -> str:
    """Returns the address as it is requested. A name is looked up only when connecting."""
    url = _normalised(url.strip())
    if is_named_by_operator(url):
        return url
    host = urlsplit(url).hostname or ""
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        raise NotPublic
    if _is_ip_address(host):
        _require_public_ip(host)
    if not url.startswith("https://"):
        raise Refusal("url", _("The address must start with https://, so that nobody can read it."))
    return url


def refuse_obsolete_ranges(address: str) -> None:
    """requests-hardened passes site-local and IPv4-compatible IPv6, which a network may route."""
    ip = ip_address(address.strip("[]"))
    if isinstance(ip, IPv6Address) and (ip.is_site_local or ip.is_reserved):
        raise NotPublic


def _normalised(url: str) -> str:
    from requests import Request

    malformed = Refusal("url", _("Enter a whole address, such as https://example.org/bingo."))
    too_long = Refusal("url", _("An address can have up to 2,000 characters. Use a shorter one."))
    if len(url) > MAX_URL_LENGTH:
        raise too_long
    # Parsers disagree about where a backslash ends the host.
    if not url.isprintable() or " " in url or "\\" in url:
        raise malformed
    try:
        if "@" in urlsplit(url).netloc:
            message = _("Leave out the name and password. The signature shows who is calling.")
            raise Refusal("url", message)
        if urlsplit(url).port == 0:
            raise malformed
        url = Request("POST", url).prepare().url or ""
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise malformed
        parts.hostname.encode("idna")
    except ValueError:
        raise malformed from None
    if len(url) > MAX_URL_LENGTH:
        raise too_long
    return url


def _is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _require_public_ip(address: str) -> None:
    from requests import RequestException
    from requests_hardened.ip_filter import filter_host

    try:
        refuse_obsolete_ranges(filter_host(address, 443, allow_loopback=False))
    except RequestException:
        raise NotPublic from None
