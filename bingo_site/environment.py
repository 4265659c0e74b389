"""Reading settings from the environment. A wrong one is named, with what it should be."""

import os
import re
import ssl
from collections.abc import Collection
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo


class BadSetting(Exception):
    def __init__(self, name: str, wanted: str) -> None:
        # Without the value, which may hold a password.
        super().__init__(f"The setting {name} is wrong. It must be {wanted}.")


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, as compose files and templates produce them."""
    return os.environ.get(name, "").strip() or default


def count(name: str, default: int, least: int = 1, most: int = 100_000) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and least <= int(value) <= most):
        raise BadSetting(name, f"a whole number from {least} to {most:,}")
    return int(value)


def address(name: str, schemes: Collection[str], default: str = "") -> str:
    value = text(name, default)
    wanted = f"an address that starts with {' or '.join(f'{scheme}://' for scheme in schemes)}"
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise BadSetting(name, f"{wanted}, with any password percent-encoded") from None
    if value and (parts.scheme not in schemes or "://" not in value):
        raise BadSetting(name, wanted)
    return value


def redis_address(name: str) -> str:
    value = address(name, ["redis", "rediss"])
    for authority in parse_qs(urlsplit(value).query).get("ssl_ca_certs", []):
        try:
            ssl.create_default_context(cafile=authority)
        except OSError:
            raise BadSetting(name, "an address whose ssl_ca_certs is a readable PEM file") from None
    return value


def time_zone(name: str, default: str) -> str:
    value = text(name, default)
    try:
        ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise BadSetting(name, "a time zone such as Europe/London") from None
    return value


def language(name: str, default: str) -> str:
    value = text(name, default).lower().replace("_", "-")
    # Imported here, since the commands that need no Django also read this module.
    from django.conf.global_settings import LANGUAGES

    if value not in dict(LANGUAGES):
        raise BadSetting(name, "a language that Django knows, such as de or pt-br")
    return value


def sign_up_policy(name: str) -> list[str]:
    """["open"], ["closed"], or the domains whose addresses may sign up."""
    words = text(name, "open").lower().replace(",", " ").replace("@", " ").split()
    if words not in (["open"], ["closed"]) and not all(re.fullmatch(r"\S+\.\S+", w) for w in words):
        raise BadSetting(name, "open, closed, or domains such as example.org with commas between")
    return words


def sender(name: str, default: str) -> str:
    mailbox = r"[^\s<>@,]+@[^\s<>@,]+"
    if text(name) and not re.fullmatch(rf'{mailbox}|("[^"]*"|[^",<>@]*) ?<{mailbox}>', text(name)):
        raise BadSetting(name, "like bingo@example.org, or Bingo Night <bingo@example.org>")
    return text(name, default)
