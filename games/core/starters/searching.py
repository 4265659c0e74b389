"""Finds ready-made lists by what people type, whatever its case and accents."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from games.core.starters.starter import Starter

_LONGEST_QUERY = 200
# A word this long is also found inside others, as "markt" is in "Flohmarkt".
_FOUND_INSIDE_WORDS = 5


def search(starters: Iterable[Starter], query: str) -> list[Starter]:
    """Returns the lists that hold every word: in the name first, then keywords, then items."""
    words = set(folded(query[:_LONGEST_QUERY]).split()) - {"bingo"}
    ranks: dict[Starter, int] = {}
    for starter in starters:
        name, keywords, items = _texts(starter)
        texts = (name, f"{keywords}{folded(starter.subject_label)} ", items)
        found = [_rank(word, texts) for word in words]
        if None not in found:
            ranks[starter] = sum(filter(None, found))
    return sorted(ranks, key=ranks.__getitem__)


def _rank(word: str, texts: Sequence[str]) -> int | None:
    """An earlier text ranks better, and within a text a whole word beats a part of one."""
    tries = product(texts, (f" {word} ", _sought(word)))
    return next((rank for rank, (text, sought) in enumerate(tries) if sought in text), None)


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
    return [folded(f" {' '.join(part)} ") for part in parts]
