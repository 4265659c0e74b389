"""Chooses the sets for a later round or a top-up.

Unused sets matter most, and even use within the round comes second. While most sets are free both
can be had. Near capacity the free ones may not allow it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.core.cards.history import DealHistory
from games.core.cards.repair import Repair
from games.core.cards.rules import Pool, Values
from games.core.cards.sets import count_sets, every_set_but, from_bag

_MAX_SETS_ENUMERATED = 20_000
_EXCHANGES, _SETS_WEIGHED = 3_000, 1_000

Uses = NDArray[np.int64]


def deal_further_sets(
    pools: Sequence[Pool], count: int, rng: np.random.Generator, earlier: DealHistory
) -> Values:
    total = count_sets(pools)
    fewest = min(earlier.sets.values()) if len(earlier.sets) == total else 0
    taken = {key for key, copies in earlier.sets.items() if copies > fewest}
    if len(taken) + count < total:
        return _choose_distinct(pools, count, rng, taken, earlier.own_sets, earlier.uses)

    # The free sets run out, so deal them all, then every set in cycles, and choose the rest.
    last_free = every_set_but(taken, pools)
    cycles, rest = divmod(count - len(last_free), total)
    sets = np.concatenate([last_free, np.tile(every_set_but((), pools), (cycles, 1))])
    if rest:
        own = earlier.own_sets | _keys(last_free)
        chosen = _choose_distinct(pools, rest, rng, set(), own, earlier.uses + _count(sets, pools))
        sets = np.concatenate([sets, chosen])
    return rng.permutation(sets)


def is_even(uses: Uses, pools: Sequence[Pool]) -> bool:
    return all(np.ptp(uses[pool.values.start : pool.values.stop]) <= 1 for pool in pools)


def _count(sets: Values, pools: Sequence[Pool]) -> Uses:
    return np.bincount(sets.ravel(), minlength=pools[-1].values.stop)


def _keys(sets: Values) -> set[bytes]:
    return {row.tobytes() for row in sets}


def _choose_distinct(
    pools: Sequence[Pool],
    count: int,
    rng: np.random.Generator,
    taken: set[bytes],
    own: set[bytes],
    uses: Uses,
) -> Values:
    """The round's `own` sets come last, since twins within a round tie for a full house."""
    if len(taken | own) + count <= count_sets(pools):
        return _choose(pools, count, rng, taken | own, uses)
    apart = every_set_but(taken | own, pools)
    twins = _choose(
        pools, count - len(apart), rng, taken | _keys(apart), uses + _count(apart, pools)
    )
    return rng.permutation(np.concatenate([apart, twins]))


def _choose(
    pools: Sequence[Pool], count: int, rng: np.random.Generator, taken: set[bytes], uses: Uses
) -> Values:
    if count_sets(pools) <= max(_MAX_SETS_ENUMERATED, 2 * (len(taken) + count)):
        return _most_even_subset(
            rng.permutation(every_set_but(taken, pools)), count, pools, uses, rng
        )
    sets = np.sort(np.hstack([_draw_least_used(pool, count, rng, uses) for pool in pools]), axis=1)
    if len(_keys(sets) - taken) < count or not is_even(uses + _count(sets, pools), pools):
        Repair(sets, pools, taken, uses).run()
    return sets


def _draw_least_used(pool: Pool, count: int, rng: np.random.Generator, uses: Uses) -> Values:
    """Draws from the bag, and renames values so that the least used get the extra draws."""
    drawn, values = from_bag(pool, count, rng), rng.permutation(pool.values)
    draws = np.bincount(drawn.ravel(), minlength=pool.values.stop)
    names = np.zeros(pool.values.stop, dtype=np.int16)
    most_drawn_first = values[np.argsort(-draws[values], kind="stable")]
    names[most_drawn_first] = values[np.argsort(uses[values], kind="stable")]
    return names[drawn]


def _most_even_subset(
    free: Values, count: int, pools: Sequence[Pool], uses: Uses, rng: np.random.Generator
) -> Values:
    """Exchanges a chosen set of much used values for a spare one, where that makes use no worse."""
    chosen, spare = free[:count], free[count:]
    uses = uses + _count(chosen, pools)
    for _ in range(_EXCHANGES if len(spare) else 0):
        if is_even(uses, pools):
            break
        out = _lowest_weight(chosen, -uses, rng, noise=2)
        uses[chosen[out]] -= 1
        into = _lowest_weight(spare, uses, rng, noise=1)
        if uses[spare[into]].sum() <= uses[chosen[out]].sum():
            chosen[out], spare[into] = spare[into].copy(), chosen[out].copy()
        uses[chosen[out]] += 1
    return chosen


def _lowest_weight(sets: Values, weights: Uses, rng: np.random.Generator, noise: float) -> int:
    """Returns the index of the lightest set in a sample.

    The noise breaks ties, and above 1 lets the search leave a dead end.
    """
    sample = rng.choice(len(sets), min(len(sets), _SETS_WEIGHED), replace=False)
    totals = weights[sets[sample]].sum(axis=1) + noise * rng.random(len(sample))
    return int(sample[totals.argmin()])
