"""Finds ready-made lists by what people type, whatever its case and accents."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from games.starters.starter import Starter

_LONGEST_QUERY = 200
# A word this long is also found inside others, as "markt" is in "Flohmarkt".
_FOUND_INSIDE_WORDS = 5


def search(starters: Iterable[Starter], query: str) -> list[Starter]:
    """Returns the lists that hold every word: in the name first, then keywords, then items."""
    wanted = {_sought(word) for word in folded(query[:_LONGEST_QUERY]).split()} - {"bingo"}
    ranks: dict[Starter, int] = {}
    for starter in starters:
        name, keywords, items = _texts(starter)
        texts = (name, f"{keywords} {folded(starter.subject_label)}", items)
        places = [[n for n, text in enumerate(texts) if word in text] for word in wanted]
        if all(places):
            ranks[starter] = sum(found[0] for found in places)
    return sorted(ranks, key=ranks.__getitem__)


def folded(text: str) -> str:
    """Returns the text in lower case, without accents, and with spaces for its punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe")
    kinds = ((letter, unicodedata.category(letter)[0]) for letter in letters)
    return "".join(" " if kind in "PCZ" else letter for letter, kind in kinds if kind != "M")


def _sought(word: str) -> str:
    """A plural finds its singular. A short word must start one, so "cat" misses "vacation"."""
    stem = word.removesuffix("s") if len(word) > 4 else word
    return stem if len(stem) >= _FOUND_INSIDE_WORDS else f" {stem}"


@cache
def _texts(starter: Starter) -> list[str]:
    parts = [[starter.name], [starter.title, starter.keywords], starter.items + starter.clues]
    return [folded(" " + " ".join(part)) for part in parts]
