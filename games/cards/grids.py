"""The dealer for cards whose squares are all filled, but for a free centre."""

import numpy as np

from games.cards.arrangements import arrange
from games.cards.rules import BLANK, Rules, Values
from games.cards.sets import count_sets, deal_sets
from games.cards.variety import spread_apart


def count_grids(rules: Rules) -> int:
    return count_sets(rules.pools)


def deal_grids(rules: Rules, count: int, rng: np.random.Generator) -> Values:
    sets = deal_sets(rules.pools, count, rng)
    if len(rules.pools) == 1:
        sets = spread_apart(sets, len(rules.labels), rng)
    squares = np.full((count, rules.rows, rules.columns), BLANK, dtype=np.int16)
    rows, columns = zip(*rules.cells, strict=True)
    squares[:, rows, columns] = arrange(sets, rules.pools, rng)
    return squares
