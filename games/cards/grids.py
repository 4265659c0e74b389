"""Deals cards whose squares are all filled, but for a free centre."""

from collections import Counter, defaultdict

import numpy as np

from games.cards.arrangements import arrange
from games.cards.further_sets import deal_further_sets
from games.cards.history import DealHistory
from games.cards.rules import BLANK, Rules, Values
from games.cards.sets import count_sets, deal_sets
from games.cards.variety import reduce_overlap

# This bounds the time that an order of many rounds spends on variety.
_MOST_CARDS_VARIED = 5_000


def count_grids(rules: Rules) -> int:
    return count_sets(rules.pools)


def deal_grids(rules: Rules, count: int, rng: np.random.Generator, earlier: DealHistory) -> Values:
    if earlier.sets:
        sets = deal_further_sets(rules.pools, count, rng, earlier)
    else:
        sets = deal_sets(rules.pools, count, rng)
    starts_an_early_round = not earlier.uses.any() and len(earlier.layouts) < _MOST_CARDS_VARIED
    if starts_an_early_round and len(rules.pools) == 1 and _all_new(sets, earlier):
        varied = reduce_overlap(sets, len(rules.labels), rng)
        sets = varied if _all_new(varied, earlier) else sets
    squares = _lay_out(sets, rules, rng)
    if earlier.layouts and any(card.tobytes() in earlier.layouts for card in squares):
        return _lay_out_unused(sets, rules, rng, earlier)
    return squares


def _all_new(sets: Values, earlier: DealHistory) -> bool:
    return not earlier.sets or not any(row.tobytes() in earlier.sets for row in sets)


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
    with_spares = [key for key, n in Counter(keys).items() for _ in range(n + earlier.sets[key])]
    rows = np.frombuffer(b"".join(with_spares), np.int16).reshape(len(with_spares), -1)
    unused = defaultdict(list)
    for key, card in zip(with_spares, _lay_out(rows, rules, rng), strict=True):
        if card.tobytes() not in earlier.layouts:
            unused[key].append(card)
    return np.array([unused[key].pop() for key in keys])
