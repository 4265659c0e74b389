"""Reads settings from the environment. A wrong one is named, with what it should be.

django-environ only parses our addresses. Its readers would take an empty variable as set, take a
secret that starts with "$" as another variable's name, and put values in their errors.
"""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from urllib.parse import urlsplit


class BadSetting(Exception):
    def __init__(self, name: str, wanted: str) -> None:
        # Without the value, which may hold a password.
        super().__init__(f"The setting {name} is wrong. It must be {wanted}.")


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, as compose files and templates produce them."""
    return os.environ.get(name, "").strip() or default


def checked(name: str, accepts: Callable[[str], object], wanted: str, default: str = "") -> str:
    """`accepts` refuses a value by returning something false, or by failing to parse it."""
    with suppress(KeyError, ValueError, OSError):
        if not text(name) or accepts(text(name)):
            return text(name, default)
    raise BadSetting(name, wanted)


def count(name: str, default: int, least: int = 1, most: int = 100_000) -> int:
    wanted = f"a whole number from {least} to {most:,}"
    return int(
        checked(name, lambda n: n.isdecimal() and least <= int(n) <= most, wanted) or default
    )


def address(name: str, schemes: Collection[str], default: str = "") -> str:
    wanted = f"an address that starts with {' or '.join(f'{scheme}://' for scheme in schemes)}"
    # A "/" in a password makes its first half look like a port, and reading that port fails.
    checked(name, lambda url: [urlsplit(url).port], f"{wanted}, with any password percent-encoded")
    return checked(
        name, lambda url: "://" in url and urlsplit(url).scheme in schemes, wanted, default
    )
