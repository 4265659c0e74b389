"""Translates for the packages that know no framework, from the same catalogues as the site."""

import gettext as catalogues
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

# Each language is named in itself, so that its speakers can find it.
LANGUAGES = {"en": "English", "es": "Español", "de": "Deutsch", "fr": "Français"}
ENGLISH = "en"
CATALOGUES = Path(__file__).parents[2] / "bingo_site" / "locale"

_spoken = ContextVar("language", default="")
_readers_language: Callable[[], str | None] = str


def follow(readers_language: Callable[[], str | None]) -> None:
    """The site says here how to learn the language of whoever it is answering."""
    global _readers_language
    _readers_language = readers_language


def current_language() -> str:
    return _spoken.get() or _readers_language() or ENGLISH


def card_language(code: str) -> str:
    """Returns the language that cards print in for a code such as "de-AT" or "es_MX"."""
    language = code.lower().replace("_", "-").partition("-")[0]
    return language if language in LANGUAGES else ENGLISH


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Makes this module's messages take a language other than the reader's."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


class Message(str):
    """A message is text that remembers what it says, so it can be said in another language."""

    # This is the English source, followed by its plural if it has one. The fact `n` picks the form.
    source: tuple[str, ...]
    facts: Mapping[str, Any]


def gettext(message: str, /, **facts: object) -> str:
    """Facts fill the message's {braces}."""
    return _said((message,), facts, current_language())


def ngettext(singular: str, plural: str, n: int, /, **facts: object) -> str:
    """The count is the fact `n`."""
    return _said((singular, plural), facts | {"n": n}, current_language())


def gettext_noop(message: str) -> str:
    """Marks a constant, which is translated where it is shown."""
    return message


def joined(parts: Iterable[str], separator: str = " ") -> str:
    """Does as `str.join`, and keeps the parts translatable."""
    facts = {f"part{index}": part for index, part in enumerate(parts)}
    return _said((separator.join(f"{{{name}}}" for name in facts),), facts, current_language())


def grouped(number: int) -> str:
    """Writes a number with its thousands set apart, as the current language does."""
    return f"{number:,}".translate(_separators(current_language()))


def translated(text: str, language: str = "") -> str:
    """Says a message again, by default in the current language. Other text stays as it is."""
    if not isinstance(text, Message):
        return text
    return _said(text.source, text.facts, language or current_language())


def in_each_language(message: str) -> dict[str, str]:
    """A page's script picks from these as the cards' language is changed."""
    return {language: str(translated(message, language)) for language in LANGUAGES}


def in_english(texts: Iterable[str]) -> list[str]:
    """Gives the wording that programs read, and by which two messages can be compared."""
    return [str(translated(text, ENGLISH)) for text in texts]


def message_to_json(text: Any) -> Any:
    if not isinstance(text, Message):
        return text
    facts = {name: message_to_json(fact) for name, fact in text.facts.items()}
    return {"says": list(text.source), "facts": facts}


def message_from_json(stored: Any) -> Any:
    """Earlier versions stored finished sentences, which are shown as they are."""
    if not isinstance(stored, dict):
        return stored
    facts = {name: message_from_json(fact) for name, fact in stored["facts"].items()}
    return _said(stored["says"], facts, current_language())


def _said(source: Sequence[str], facts: Mapping[str, Any], language: str) -> Message:
    catalogue = _catalogue(language)
    if len(source) > 1:
        wording = catalogue.ngettext(source[0], source[1], facts["n"])
    else:
        wording = source[0] and catalogue.gettext(source[0])
    message = Message(_Formatter(language).vformat(wording, (), facts))
    message.source, message.facts = tuple(source), facts
    return message


@cache
def _catalogue(language: str) -> catalogues.NullTranslations:
    name, _, region = language.partition("-")
    locales = [f"{name}_{region.upper()}", name]
    return catalogues.translation("django", CATALOGUES, locales, fallback=True)


class _Formatter(string.Formatter):
    def __init__(self, language: str) -> None:
        self._language = language

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """Looks up whole names only, since a manifest from anywhere can hold a message."""
        return kwargs[field_name], field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            value = translated(value, self._language)
        text = format(value, format_spec)
        is_number = isinstance(value, int | float)
        return text.translate(_separators(self._language)) if is_number else text


@cache
def _separators(language: str) -> dict[int, str]:
    """Maps the English signs for thousands and for decimals to the language's."""
    if language.partition("-")[0] == ENGLISH:
        return {}
    # It is imported late, so that `bingo --help` does not wait for it.
    from icu import DecimalFormatSymbols, Locale

    symbols = DecimalFormatSymbols(Locale(language))
    return {
        ord(","): symbols.getSymbol(DecimalFormatSymbols.kGroupingSeparatorSymbol),
        ord("."): symbols.getSymbol(DecimalFormatSymbols.kDecimalSeparatorSymbol),
    }
