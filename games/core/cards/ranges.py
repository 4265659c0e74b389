"""Reads and writes card numbers as people do: 5, 10-20."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from games.core.cards.capacity import MAX_CARDS
from games.core.cards.manifest import Manifest
from games.core.language import ENGLISH, LANGUAGES, translated
from games.core.language import gettext as _
from games.core.refusal import Refusal

_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")
# A noun goes before its number. "50 cards" is a count, and does not mean card 50.
_BOOKS = re.compile(r"books?:? ?#?(?=\d)")
_CARDS = re.compile(r"(?:(?:card|ticket|number|no)s?[.:]? ?)+#?(?=\d)")
_DASH = re.compile(r" ?(?:[-‐‑‒–—−]|\.{2,3}|through|thru|to) ?#?")
# This is either one number with its thousands set apart, or several numbers.
_GROUPED = re.compile(r"(?<!\d)[1-9]\d{0,2}(?:[,.'’ ]\d{3})(?!\d)")
_MOST_RANGES_SHOWN = 4


class Selection(NamedTuple):
    ranges: str
    # Only whole books are laid out as books again.
    whole_books: bool


def as_ranges(numbers: Iterable[int], dash: str = "–") -> str:
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    ends = ([number for _index, number in run] for _key, run in runs)
    return ", ".join(f"{run[0]}{dash}{run[-1]}" if run[1:] else str(run[0]) for run in ends)


def expand(ranges: str) -> list[int]:
    """Returns the numbers in what `as_ranges` wrote with hyphens."""
    ends = (part.split("-") for part in ranges.split(", "))
    return [number for run in ends for number in range(int(run[0]), int(run[-1]) + 1)]


def describe(ranges: str, of_books: bool = False, most: int | None = _MOST_RANGES_SHOWN) -> str:
    """Returns a short phrase, such as "cards 501–550". It is empty where there are no numbers."""
    parts = ranges.replace("-", "–").split(", ")
    if most and len(parts) > most:
        parts[most - 1 : -1] = ["…"]
    shown = ", ".join(parts)
    if ranges.isdecimal():
        return _("book {n}", n=shown) if of_books else _("card {n}", n=shown)
    return ranges and (_("books {n}", n=shown) if of_books else _("cards {n}", n=shown))


def with_english_words(typed: str, only: Container[str] = ("card", "book", "to", "and")) -> str:
    """Reads "Heft 3 bis 5" as "book 3 to 5", since people type what their cards say."""
    words = {word: english for word, english in _english_words().items() if english in only}
    return re.sub(r"\b[^\W\d_]+(?=\b|\d)", lambda word: words.get(_plain(word[0]), word[0]), typed)


@cache
def _english_words() -> dict[str, str]:
    phrases = {
        "card": [
            _("card {n}", n=""),
            _("cards {n}", n=""),
            _("Ticket {n}", n=""),
            _("tickets {n}", n=""),
        ],
        "book": [_("book {n}", n=""), _("books {n}", n="")],
        # Translators: People may type this to give a range of cards.
        "to": [_("{first} to {last}", first="", last="")],
        # Translators: People may type this to name two cards.
        "and": [_("{first} and {last}", first="", last="")],
    }
    return {
        _plain(translated(phrase, language)).strip(): english
        for english, each in phrases.items()
        for phrase in each
        for language in LANGUAGES.keys() - {ENGLISH}
    }


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKD", word.casefold()).encode("ascii", "ignore").decode() or word


def select_cards(typed: str, manifest: Manifest, to_print: bool = True) -> Selection:
    """Reads the cards or the books that someone has asked for."""
    text, cards, per_book = _tidied(typed), manifest.cards, manifest.per_book
    books = cards.places // (per_book or 1) + 1
    if not _BOOKS.search(text):
        too_high = _("These cards run from 1 to {last}. Choose among them.", last=cards.numbers[-1])
        wanted = _read(_CARDS.sub("#", text), cards.numbers[-1], too_high)
        # Another program's manifest may have gaps, and `numbered` refuses a number in one.
        chosen = np.isin(cards.numbers, manifest.numbered(wanted, "numbers").numbers)
    elif not per_book:
        raise Refusal("numbers", _("These cards are not in books. Give the cards' own numbers."))
    elif _CARDS.search(text) or not _BOOKS.match(text):
        raise Refusal("numbers", _("That names both books and cards. Give one or the other."))
    else:
        too_high = _("These books run from 1 to {last}. Choose among them.", last=books.max())
        chosen = np.isin(books, _read(_BOOKS.sub("#", text), books.max(), too_high))
    if to_print and np.count_nonzero(chosen) > MAX_CARDS:
        raise Refusal("numbers", _("That is over {n:,} cards. Give fewer.", n=MAX_CARDS))
    whole_books = bool(per_book) and np.array_equal(chosen, np.isin(books, books[chosen]))
    return Selection(as_ranges(cards.numbers[chosen].tolist(), "-"), whole_books)


def read_books(typed: str, last: int) -> list[int]:
    """Here a bare number is that of a book."""
    too_high = _("These books run from 1 to {last}. Choose among them.", last=last)
    malformed = _("Give the books’ numbers, or ranges from low to high, like 5, 10-20.")
    return _read(_BOOKS.sub("#", _tidied(typed)), last, too_high, malformed)


def _tidied(typed: str) -> str:
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), " ".join(typed.casefold().split()))
    return with_english_words(text)


def _read(text: str, last: int, too_high: str, malformed: str = "") -> list[int]:
    """Reads "5,100" as one number or as two, and refuses it where either could be meant."""

    def joined(grouped: re.Match[str]) -> str:
        return grouped[0][:-4] + grouped[0][-3:]

    def settled(grouped: re.Match[str]) -> str:
        # Nobody lists cards as "1, 001" or "1.500".
        if grouped[0][-3] == "0" or grouped[0][-4] not in ", ":
            return joined(grouped)
        return grouped[0]

    text = _GROUPED.sub(settled, _DASH.sub("-", text))
    # A number as long as the last card's may be meant even if it is too high.
    doubtful = next((m for m in _GROUPED.finditer(text) if len(joined(m)) <= len(str(last))), None)
    if doubtful and _spans(text):
        message = _(
            "“{typed}” could be one number or two. Write {one} or {first}, {second}.",
            typed=doubtful[0],
            one=joined(doubtful),
            first=doubtful[0][:-4],
            second=doubtful[0][-3:],
        )
        raise Refusal("numbers", message)
    if not (spans := _spans(text) or _spans(_GROUPED.sub(joined, text))):
        message = _("Give card numbers, or ranges from low to high, like 5, 10-20.")
        raise Refusal("numbers", malformed or message)
    if any(span[0] < 1 or span[-1] > last for span in spans):
        raise Refusal("numbers", too_high)
    wanted = np.zeros(last + 1, bool)
    for span in spans:
        wanted[span.start : span.stop] = True
    numbers: list[int] = np.flatnonzero(wanted).tolist()
    return numbers


def _spans(text: str) -> list[range]:
    """Returns nothing unless every part is a number, or a range from low to high."""
    matches = [_RANGE.fullmatch(part) for part in re.split(r"[,;&# ]|and", text) if part]
    spans = [range(int(m[1]), int(m[2] or m[1]) + 1) if m else range(0) for m in matches]
    return spans if all(spans) else []
