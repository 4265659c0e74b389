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


def swap_costs(
    with_held: NDArray[np.float32], with_missing: NDArray[np.float32], is_over: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """Works out what each swap of a held item for a missing one does to a card's excess.

    Rows are items. Columns are the other cards that share with it as much as the ceiling, or more.
    """
    over = is_over.astype(np.float32)
    costs: NDArray[np.float32] = (1 - with_held * (1 - over)).dot(with_missing.T)
    costs -= with_held.dot(over)[:, None]
    return costs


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
    shared, itself = holds @ cards.T, (each, each * items)
    for step in range(steps):
        shared[itself] = -1
        if (most := float(shared.max())) <= ceiling:
            best, ceiling, least_excess = holds.copy(), most - 1, np.inf
        excess = np.maximum(shared - ceiling, 0).sum(axis=1)
        if (total := float(excess.sum())) < least_excess:
            least_excess, last_gain = total, step
            # Of the sets that reach one level, the best have the fewest pairs at it.
            best = holds.copy() if most <= ceiling + 1 else best
        if step - last_gain > _STEPS_WITHOUT_GAIN:
            break
        offenders = excess.nonzero()[0]
        base = int(offenders[rng.integers(len(offenders))])
        held, missing = holds[base].nonzero()[0], (holds[base] == 0).nonzero()[0]
        close = (shared[base] >= ceiling).nonzero()[0]
        near, is_over = cards.take(close, 0).T, shared[base].take(close) > ceiling
        change = swap_costs(near.take(held, 0), near.take(missing, 0), is_over)
        resting = items * (rests_until[base] > step)
        ranks = change + rng.random(change.shape) + resting[held, None] + resting[missing]
        out, into = divmod(int(ranks.argmin()), len(missing))
        for item, is_held in ((held[out], 0), (missing[into], 1)):
            holds[base, item], rests_until[base, item] = is_held, step + _RESTING_STEPS
        rotations = slice(base * items, (base + 1) * items)
        cards[rotations] = holds[base].take(turns)
        # Only this set's overlaps have changed.
        shared[base], shared[:, rotations] = cards.dot(holds[base]), holds.dot(cards[rotations].T)
    return best, int(ceiling) + 1
