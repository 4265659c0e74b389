"""Finds graphemes, and where a line may break, by the rules of Unicode 17.

Cards have always been set by those rules, and a reprint must break as its original did. Our ICU
has Unicode 16, so it is shown a stand-in for each character whose class changed between the two.
"""

import re
import threading
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

_HYPHEN, _ALEF = "\u2010", "\u05d0"
_MARKS = "[[:Line_Break=CM:] [:Line_Break=ZWJ:] [[:Line_Break=SA:] & [:Mark:]]]"
_STACKING_CONSONANTS = r"""[
    \u1000-\u102a \u103f \u1050-\u1055 \u105a-\u105d \u1061 \u1065\u1066 \u106e-\u1070 \u1075-\u1081
    \u108e \u1780-\u17b3 \u1a20-\u1a54 \u1b0b\u1b0c \u1b13-\u1b33 \u1b45-\u1b4c \u1b83-\u1ba0
    \u1bae\u1baf \u1bbb-\u1bbd \ua989-\ua98b \ua98f-\ua9b2 \ua9e0-\ua9e4 \ua9e7-\ua9ef \ua9fa-\ua9fe
    \uaa60-\uaa6f \uaa71-\uaa73 \uaa7a \uaa7e\uaa7f \uaae0-\uaaea \uabc0-\uabda
]"""
# Each pair is a stand-in, and the characters that it stands for.
_BREAK_LIKE = (
    # More dashes now hold on to a word that they begin.
    (_HYPHEN, r"[\u058a \u05be \u1400 \u2012 \u2013 \u2e17 \u2e40 \u2e5d \U00010d6e \U00010ead]"),
    # The grapheme joiner became a plain mark, and the blank of Braille a place to break.
    ("\u0300", r"[\u034f]"),
    ("|", r"[\u2800]"),
    # These emoji are new.
    ("😀", r"[\U0001f6d8 \U0001fa8a \U0001fa8e \U0001fac8 \U0001facd \U0001faea \U0001faef]"),
    (_ALEF, "[:Line_Break=Hebrew_Letter:]"),
)
_JOIN_LIKE = (
    # The stacked consonants of Burmese, Khmer and their kin became one grapheme, as Hindi's were.
    ("\u0915", _STACKING_CONSONANTS),
    ("\u094d", r"[\u1039 \u17d2 \u1a60 \u1b44 \u1bab \ua9c0 \uaaf6]"),
    # A symbol that is no emoji, such as a black star, is no longer joined to one.
    ("?", "[[:Extended_Pictographic:] - [:Emoji:] - [:Unassigned:]]"),
)


class _LineBreakers(threading.local):
    """Making a breaker takes longer than using it. It holds its text, so threads share none."""

    def __init__(self) -> None:
        self._by_style: dict[str, Any] = {}

    def of(self, style: str) -> Any:
        if style not in self._by_style:
            from icu import BreakIterator, Locale

            self._by_style[style] = BreakIterator.createLineInstance(Locale(style))
        return self._by_style[style]


_line_breakers = _LineBreakers()


def graphemes(text: str) -> list[str]:
    """Cuts text into what a reader takes for characters, such as a letter with its marks."""
    if text.isascii():
        return re.findall(r"\r\n|.", text, re.DOTALL)
    # It is imported late, so that a card of numbers does not wait for it to load.
    from icu import BreakIterator, Locale

    breaker = BreakIterator.createCharacterInstance(Locale("und"))
    ends = _ends(breaker, text.translate(_stand_ins(_JOIN_LIKE)))
    return [text[start:end] for start, end in pairwise([0, *ends])]


def line_ends(text: str, style: str) -> list[int]:
    """Returns each position at which a line may end. The style is an ICU locale."""
    breaker = _line_breakers.of(style)
    seen = text if text.isascii() else text.translate(_stand_ins(_BREAK_LIKE))
    if _ALEF not in seen:
        return _ends(breaker, seen)
    # Hebrew now breaks as Latin does, except after a hyphen or a slash, where either may forbid it.
    as_latin, as_hebrew = _ends(breaker, seen.replace(_ALEF, "a")), set(_ends(breaker, seen))
    marks = "".join(set(seen) & _members(_MARKS))
    return [
        end
        for end in as_latin
        if end in as_hebrew or not seen[:end].rstrip(marks).endswith(("-", _HYPHEN, "/"))
    ]


def _ends(breaker: Any, text: str) -> list[int]:
    breaker.setText(text)
    if text.isascii():
        return list(breaker)
    found = set(breaker)
    # ICU counts UTF-16 units, of which an emoji takes two.
    units = accumulate(1 + (character > "\uffff") for character in text)
    return [position for position, unit in enumerate(units, 1) if unit in found]


@cache
def _stand_ins(likenesses: tuple[tuple[str, str], ...]) -> dict[int, str]:
    return {ord(each): stand_in for stand_in, pattern in likenesses for each in _members(pattern)}


@cache
def _members(pattern: str) -> frozenset[str]:
    """The pattern is in ICU's syntax for a set of characters."""
    from icu import UnicodeSet

    return frozenset(UnicodeSet(pattern))
