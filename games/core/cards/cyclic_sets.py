"""Finds a few sets whose rotations all share little, as in a cyclic code.

Put the items in a ring. Turning a set round it gives as many cards as there are items, and they use
every item equally often. Turning changes no overlap, so mending one set mends all its rotations.
"""

import numpy as np
from numpy.typing import NDArray

from games.core.cards.rules import Values

_MOST_STEPS, _STEPS_WITHOUT_GAIN = 600, 40
# An item that has just moved stays put for so many steps, so that the search does not undo itself.
_RESTING_STEPS = 3
# The cards that are left over are each chosen again so many times.
_PASSES = 3


def cyclic_sets(
    items: int, squares: int, count: int, rng: np.random.Generator, effort: float
) -> tuple[Values, int]:
    """Returns an ascending row for each card, and the most items that any two share.

    Use is only nearly even, unless the count is a multiple of the items.
    """
    bases = -(-count // items)
    # Floats multiply fast, and sums of small integers stay exact on every machine.
    holds = rng.permuted(np.tile(np.arange(items) < squares, (bases, 1)), axis=1).astype(np.float32)
    turns = (np.arange(items) - np.arange(items)[:, None]) % items
    best, most_shared = _search(holds, turns, rng, max(1, int(_MOST_STEPS * effort)))
    cards = best[:, turns].reshape(-1, items)
    kept = np.delete(cards, _evenly_spread(cards, len(cards) - count), axis=0)
    return (np.nonzero(kept)[1] + 1).astype(np.int16).reshape(-1, squares), most_shared


def _evenly_spread(cards: NDArray[np.float32], count: int) -> list[int]:
    """Picks so many of the cards, which together use the items about equally often."""
    weights, picked = np.zeros(len(cards), np.float32), list[int]()
    for turn in range(count * _PASSES):
        if turn >= count:
            weights -= cards @ cards[picked.pop(0)]
        free = weights.copy()
        free[picked] = np.inf
        picked.append(int(free.argmin()))
        weights += cards @ cards[picked[-1]]
    return picked


def _search(
    holds: NDArray[np.float32], turns: NDArray[np.int_], rng: np.random.Generator, steps: int
) -> tuple[NDArray[np.float32], int]:
    """Lowers a ceiling on the overlap, and returns the last base sets that kept under one."""
    bases, items = holds.shape
    cards, each = holds[:, turns].reshape(-1, items), np.arange(bases)
    rests_until = np.zeros((bases, items), int)
    best, ceiling, least_excess, last_gain = holds, float(items), 0.0, 0
    for step in range(steps):
        shared = holds @ cards.T
        shared[each, each * items] = -1
        if (most := float(shared.max())) <= ceiling:
            best, ceiling, least_excess = holds.copy(), most - 1, np.inf
        excess = np.maximum(shared - ceiling, 0).sum(axis=1)
        if (total := float(excess.sum())) < least_excess:
            least_excess, last_gain = total, step
            # Of the sets that reach one level, the best have the fewest pairs at it.
            best = holds.copy() if most <= ceiling + 1 else best
        if step - last_gain > _STEPS_WITHOUT_GAIN:
            break
        offenders = np.flatnonzero(excess)
        base = int(offenders[rng.integers(len(offenders))])
        held, missing = np.flatnonzero(holds[base]), np.flatnonzero(holds[base] == 0)
        # Work out what each swap of a held item for a missing one does to this set's excess.
        close = np.flatnonzero(shared[base] >= ceiling)
        over, near = (shared[base, close] > ceiling).astype(np.float32), cards[close]
        with_held, with_missing = near[:, held].T, near[:, missing]
        change = with_missing.sum(axis=0) - (with_held @ over)[:, None]
        change -= (with_held * (1 - over)) @ with_missing
        resting = items * (rests_until[base] > step)
        ranks = change + rng.random(change.shape) + resting[held, None] + resting[missing]
        out, into = divmod(int(ranks.argmin()), len(missing))
        swapped = [held[out], missing[into]]
        holds[base, swapped], rests_until[base, swapped] = (0, 1), step + _RESTING_STEPS
        cards[base * items : (base + 1) * items] = holds[base, turns]
    return best, int(ceiling) + 1
