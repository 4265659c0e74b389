"""Shuffles each card's set into its squares, so that no two cards look the same."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import mul

import numpy as np

from games.core.cards.rules import Pool, Values
from games.core.cards.sets import keys_of


def count_arrangements(pools: Sequence[Pool]) -> int:
    """Returns the number of ways that one set can be laid out."""
    return math.prod(math.factorial(pool.squares) for pool in pools)


def arrange(sets: Values, pools: Sequence[Pool], rng: np.random.Generator) -> Values:
    """Shuffles every row at once by Fisher-Yates, each pool's values among themselves.

    Different picks give different shuffles, so cards that hold the same set are kept apart
    by drawing their picks without replacement.
    """
    choices = [left for pool in pools for left in range(pool.squares, 0, -1)]
    picks = rng.integers(choices, size=sets.shape)
    # Only as many leading picks as fit in one 64-bit number are drawn that way.
    leading = choices[: sum(ways < 2**62 for ways in accumulate(choices, mul))]
    for twins in _cards_sharing_a_set(sets):
        ranks = rng.choice(math.prod(leading), size=len(twins), replace=False)
        picks[twins, : len(leading)] = np.transpose(np.unravel_index(ranks, leading))

    arranged, cards = sets.copy(), np.arange(len(sets))
    for square in range(len(choices)):
        other = square + picks[:, square]
        picked = arranged[cards, other]
        arranged[cards, other] = arranged[:, square].copy()
        arranged[:, square] = picked
    return arranged


def _cards_sharing_a_set(sets: Values) -> list[list[int]]:
    if len(set(keys := keys_of(sets))) == len(keys):
        return []
    holders = defaultdict(list)
    for card, key in enumerate(keys):
        holders[key].append(card)
    return [cards for cards in holders.values() if len(cards) > 1]
