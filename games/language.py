"""Translates for the packages that know no framework. The site plugs its catalogue in."""

from collections.abc import Callable

_look_up: Callable[[str], str] = str


def translate_with(look_up: Callable[[str], str]) -> None:
    global _look_up
    _look_up = look_up


def gettext(message: str, /, **facts: object) -> str:
    """Facts fill the message's {braces}."""
    return _look_up(message).format(**facts)


def gettext_noop(message: str) -> str:
    """Marks a constant, which is translated where it is shown."""
    return message
