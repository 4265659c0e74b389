"""Makes the two most alike cards less alike.

It starts from `cyclic_sets` where there are more cards than items. A local search then lowers a
ceiling on the items that any two cards share, one level at a time.
Its only move trades an item between two cards, which keeps use even. It stops after a fixed
amount of work, never by the clock, so a seed always gives the same cards.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.core.cards.cyclic_sets import cyclic_sets, swap_costs
from games.core.cards.repair import Repair
from games.core.cards.rules import Pool, Values
from games.core.cards.seeds import generator
from games.core.cards.sets import count_sets, deal_sets, relabel

MOST_CARDS_SEARCHED = 2_000
# Rotations are tried for lists up to this long, where there are so many sets for each card.
_MOST_ITEMS_TURNED, _ROOM_TO_TURN = 256, 4
_MOST_ITEMS_MULTIPLIED = 256

# Work is counted in array cells touched, plus a flat charge for each step.
_WORK = 80_000_000
_WORK_A_STEP = 100_000
_STEPS_WITHOUT_GAIN = 60
_STEPS_FOR_A_PACE, _EXCESS_LEFT_TO_LUCK = 40, 20
_ITEMS_TRIED = 64
_TRADES_TRIED = 12
_PARTNERS_TRIED = 48


def varied_sets(pool: Pool, count: int, rng: np.random.Generator, effort: float = 1) -> Values:
    """Returns different sets that use the items evenly, and of which no two share much."""
    if not 2 < count <= min(MOST_CARDS_SEARCHED, count_sets([pool]) - 1):
        return deal_sets([pool], count, rng)
    design = _design(len(pool.values), pool.squares, count, effort)
    return relabel(rng.permutation(design), [pool], rng)


@lru_cache(maxsize=256)
def _design(items: int, squares: int, count: int, effort: float) -> Values:
    """A good design depends only on the sizes, so a worker finds each once. Orders rename it."""
    rng, pools = generator("", "variety"), [Pool(range(1, items + 1), squares)]
    if items <= min(count, _MOST_ITEMS_TURNED) and _ROOM_TO_TURN * count <= count_sets(pools):
        sets, goal = cyclic_sets(items, squares, count, rng, effort)
        Repair(sets, pools).run()
    else:
        sets, goal = deal_sets(pools, count, rng), 0
    search = _Search(sets, items, rng, effort)
    while search.most_shared > max(goal, search.floor) and search.lower_ceiling():
        sets = (np.nonzero(search.holders.T)[1] + 1).astype(np.int16).reshape(sets.shape)
    return sets


def _overlaps(sets: Values, holders: NDArray[np.float32]) -> NDArray[np.int8]:
    """Counts the items that each two cards share. A product is faster unless the list is long."""
    if len(holders) <= _MOST_ITEMS_MULTIPLIED:
        return (holders.T @ holders).astype(np.int8)
    compact = holders.astype(np.int8)
    return np.array([compact[row - 1].sum(axis=0, dtype=np.int8) for row in sets])


def _is_hopeless(progress: list[tuple[int, int]]) -> bool:
    """Takes the excess and the work left at each step. A level counts only if it is reached.

    The excess falls ever more slowly, so its recent pace overstates what the work left can do.
    """
    if len(progress) <= _STEPS_FOR_A_PACE:
        return False
    (earlier, work_then), (excess, work_left) = progress[-1 - _STEPS_FOR_A_PACE], progress[-1]
    return (earlier - excess) * work_left < (excess - _EXCESS_LEFT_TO_LUCK) * (
        work_then - work_left
    )


class _Search:
    def __init__(self, sets: Values, items: int, rng: np.random.Generator, effort: float) -> None:
        cards = len(sets)
        # Floats multiply fast, and sums of small integers stay exact on every machine.
        self.holders = np.zeros((items, cards), dtype=np.float32)
        self.holders[sets.T - 1, np.arange(cards)] = 1
        self._shared = _overlaps(sets, self.holders)
        np.fill_diagonal(self._shared, -1)
        # Trades leave the average overlap as it is, and the largest cannot be below that.
        self.floor = math.ceil((int(self._shared.sum()) + cards) / (cards * (cards - 1)))
        self._rng = rng
        self._work_left = int(_WORK * effort)

    @property
    def most_shared(self) -> int:
        return int(self._shared.max())

    def lower_ceiling(self) -> bool:
        """Trades until every pair shares less than the worst does now, or returns False."""
        ceiling = self.most_shared - 1
        excess = np.maximum(self._shared - ceiling, 0).sum(axis=1)
        total = least_excess = int(excess.sum())
        stalled, progress = 0, list[tuple[int, int]]()
        while len(offenders := excess.nonzero()[0]):
            progress.append((total, self._work_left))
            if self._work_left < 0 or stalled > _STEPS_WITHOUT_GAIN or _is_hopeless(progress):
                return False
            card = int(offenders[self._rng.integers(len(offenders))])
            if trade := self._best_trade(card, ceiling):
                partner, out, into = trade
                self._replace(card, out, into, ceiling, excess)
                self._replace(partner, into, out, ceiling, excess)
            stalled += 1
            if (total := int(excess.sum())) < least_excess:
                least_excess, stalled = total, 0
        return True

    def _best_trade(self, card: int, ceiling: int) -> tuple[int, int, int] | None:
        """Returns a partner, the item that `card` gives it and the item that it gives back."""
        holders, rng = self.holders, self._rng
        has = holders[:, card] == 1
        held, missing = has.nonzero()[0], (~has).nonzero()[0]
        rng.shuffle(missing)
        missing = missing[:_ITEMS_TRIED]

        # Work out what each swap of a held item for a missing one does to this card's excess.
        overlaps = self._shared[card]
        close = (overlaps >= ceiling).nonzero()[0]
        with_held, with_missing = (holders.take(each, 0).take(close, 1) for each in (held, missing))
        own = swap_costs(with_held, with_missing, overlaps[close] > ceiling)
        ranks = (rng.random(own.shape) + own).ravel()
        swaps = ranks.argpartition(min(_TRADES_TRIED, len(ranks) - 1))[:_TRADES_TRIED]
        swaps = swaps[ranks[swaps].argsort()]
        out, into = held[swaps // len(missing)], missing[swaps % len(missing)]

        # Work out what the reverse of the best swaps does to each partner that can make it.
        partners = rng.permutation(len(overlaps))[:_PARTNERS_TRIED]
        gains = (holders.take(out, 0) - holders.take(into, 0)).T
        shared = self._shared.take(partners, 0)
        is_close = (shared >= ceiling).astype(np.float32)
        change = is_close.dot(np.maximum(gains, 0))
        change += (shared > ceiling).astype(np.float32).dot(np.minimum(gains, 0))
        change += own.take(swaps)
        # The two traders share as much after as before, though both sums counted a rise.
        change -= 2 * is_close[:, card, None]
        change[gains.take(partners, 0) >= 0] = np.inf

        self._work_left -= _WORK_A_STEP + 4 * shared.size + 8 * with_missing.size + 50 * len(has)
        partner, swap = divmod(int(change.argmin()), len(swaps))
        if change[partner, swap] > 0:
            return None
        return int(partners[partner]), int(out[swap]), int(into[swap])

    def _replace(
        self, card: int, out: int, into: int, ceiling: int, excess: NDArray[np.int64]
    ) -> None:
        before = self._shared[card]
        after = before + (self.holders[into] - self.holders[out]).astype(np.int8)
        after[card] = -1
        change = np.maximum(after, ceiling) - np.maximum(before, ceiling)
        excess += change
        excess[card] += change.sum()
        self._shared[card] = self._shared[:, card] = after
        self.holders[out, card], self.holders[into, card] = 0, 1
