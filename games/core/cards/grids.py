"""Deals cards whose squares are all filled, but for a free centre."""

from collections import Counter, defaultdict

import numpy as np

from games.core.cards.arrangements import arrange
from games.core.cards.further_sets import deal_further_sets
from games.core.cards.history import DealHistory
from games.core.cards.rules import BLANK, Rules, Values
from games.core.cards.sets import count_sets, deal_sets, relabel
from games.core.cards.variety import varied_sets

_RENAMINGS_TRIED = 5


def count_grids(rules: Rules) -> int:
    return count_sets(rules.pools)


def deal_grids(rules: Rules, count: int, rng: np.random.Generator, earlier: DealHistory) -> Values:
    sets = _choose_sets(rules, count, rng, earlier)
    squares = _lay_out(sets, rules, rng)
    if earlier.layouts and any(card.tobytes() in earlier.layouts for card in squares):
        return _lay_out_unused(sets, rules, rng, earlier)
    return squares


def _choose_sets(
    rules: Rules, count: int, rng: np.random.Generator, earlier: DealHistory
) -> Values:
    """Only an order's first round is searched for variety, so rounds add little time."""
    if not earlier.has_own_cards:
        if len(rules.pools) == 1:
            sets = earlier.varied_sets = varied_sets(rules.pools[0], count, rng, earlier.effort)
        else:
            sets = deal_sets(rules.pools, count, rng)
        if not earlier.sets or _all_new(sets, earlier):
            return sets
    # Renaming the items changes no overlap, so a later round gets the same variety for nothing.
    if earlier.varied_sets is not None:
        for _ in range(_RENAMINGS_TRIED):
            renamed = relabel(rng.permutation(earlier.varied_sets), rules.pools, rng)
            if _all_new(renamed, earlier):
                return renamed
    return deal_further_sets(rules.pools, count, rng, earlier)


def _all_new(sets: Values, earlier: DealHistory) -> bool:
    return not any(row.tobytes() in earlier.sets for row in sets)


def _lay_out(sets: Values, rules: Rules, rng: np.random.Generator) -> Values:
    squares = np.full((len(sets), rules.rows, rules.columns), BLANK, dtype=np.int16)
    rows, columns = zip(*rules.cells, strict=True)
    squares[:, rows, columns] = arrange(sets, rules.pools, rng)
    return squares


def _lay_out_unused(
    sets: Values, rules: Rules, rng: np.random.Generator, earlier: DealHistory
) -> Values:
    """Lays a set out once more for each earlier card that holds it, so that enough are new."""
    keys = [row.tobytes() for row in sets]
    held = earlier.sets + earlier.laid_out_before
    with_spares = [key for key, n in Counter(keys).items() for _ in range(n + held[key])]
    rows = np.frombuffer(b"".join(with_spares), np.int16).reshape(len(with_spares), -1)
    unused = defaultdict(list)
    for key, card in zip(with_spares, _lay_out(rows, rules, rng), strict=True):
        if card.tobytes() not in earlier.layouts:
            unused[key].append(card)
    return np.array([unused[key].pop() for key in keys])
