"""Chooses which items of a long list to typeset while someone waits for the answer.

The longest lists take many seconds to typeset, which is work for a worker. The items that could
fail can be found much sooner, from the fonts' tables of characters and widths.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from games.core.printing.text.fonts import advances_of

# Work is counted in characters. An item, and the first use of a character, each cost some more.
_ITEM_COST, _NEW_CHARACTER_COST = 15, 15
# Each is a few tenths of a second. A list within the first is typeset whole.
_WHOLE_BUDGET, _PART_BUDGET = 40_000, 10_000


class SpotCheck(NamedTuple):
    """Holds indices of items, in the list's order."""

    # These are spread over the list, and stand for all of it in choosing the common size.
    typical: Sequence[int]
    # These are the typical items, and those that are most likely not to print.
    checked: Sequence[int]


def every_item(texts: Sequence[str]) -> SpotCheck:
    return SpotCheck(range(len(texts)), range(len(texts)))


@lru_cache(maxsize=8)
def spot_check(texts: tuple[str, ...]) -> SpotCheck:
    if len(_affordable(texts, range(len(texts)), _WHOLE_BUDGET)) == len(texts):
        return every_item(texts)
    # Multiples of the golden ratio spread evenly, however few of them are taken.
    spread = np.argsort(np.arange(len(texts)) * 0.6180339887 % 1).tolist()
    typical = _affordable(texts, spread, _PART_BUDGET)
    suspects = _affordable(texts, _most_suspect_first(texts), _PART_BUDGET)
    return SpotCheck(tuple(sorted(typical)), tuple(sorted(typical | suspects)))


def _affordable(texts: Sequence[str], indices: Iterable[int], budget: int) -> set[int]:
    taken: set[int] = set()
    seen: set[str] = set()
    for index in indices:
        if index not in taken:
            new = set(texts[index]) - seen
            budget -= len(texts[index]) + _ITEM_COST + len(new) * _NEW_CHARACTER_COST
            if budget < 0 and taken:
                break
            taken.add(index)
            seen |= new
    return taken


def _most_suspect_first(texts: Sequence[str]) -> list[int]:
    """Takes turns among items with a character that no font lists, wide items and wide words."""
    joined = " ".join(texts) + " "
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    starts = np.cumsum([0, *(len(text) + 1 for text in texts[:-1])])
    used = np.flatnonzero(np.bincount(codes)).tolist()
    advances = advances_of(used)
    table = np.zeros(used[-1] + 1, np.int32)
    table[list(advances)] = list(advances.values())
    widths = table[codes]

    unlisted = [code for code in used if code not in advances]
    places = np.flatnonzero(np.isin(codes, unlisted))
    first_places = places[np.unique(codes[places], return_index=True)[1]]
    strange = (np.searchsorted(starts, first_places, "right") - 1).tolist()

    by_width = np.argsort(-np.add.reduceat(widths, starts), kind="stable").tolist()
    word_starts = np.concatenate([[0], np.flatnonzero(codes == ord(" "))[:-1] + 1])
    word_widths = np.add.reduceat(widths, word_starts)
    widest_words = np.maximum.reduceat(word_widths, np.searchsorted(word_starts, starts))
    by_word = np.argsort(-widest_words, kind="stable").tolist()
    # The narrowest may show nothing at all.
    turns = zip_longest(strange, by_width, by_word, by_width[-1:])
    return [index for index in chain.from_iterable(turns) if index is not None]
