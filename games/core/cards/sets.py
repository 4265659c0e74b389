"""Chooses what each card holds: different sets, with every value used equally often."""

import math
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import combinations, product

import numpy as np

from games.core.cards.repair import Repair
from games.core.cards.rules import Pool, Values


def count_sets(pools: Sequence[Pool]) -> int:
    return math.prod(math.comb(len(pool.values), pool.squares) for pool in pools)


def deal_sets(pools: Sequence[Pool], count: int, rng: np.random.Generator) -> Values:
    """Returns one ascending row a card. A set comes again only after every other has come."""
    total = count_sets(pools)
    if 2 * count <= total:
        return relabel(_distinct_sets(pools, count, rng), pools, rng)

    # All the sets together use the values evenly, so whatever an even choice leaves is even
    # too. Choosing the smaller side keeps at least half of the sets free for repairs.
    extra = count % total
    chosen_lead = 2 * extra <= total
    chosen = _distinct_sets(pools, extra if chosen_lead else total - extra, rng)
    taken = {row.tobytes() for row in chosen}
    others = rng.permutation(every_set_but(taken, pools))
    cycle = np.concatenate([chosen, others] if chosen_lead else [others, chosen])
    return relabel(cycle[np.arange(count) % total], pools, rng)


def keys_of(sets: Values) -> list[bytes]:
    """Returns each row's bytes."""
    rows = np.ascontiguousarray(sets).view(f"V{sets.shape[1] * sets.itemsize}")
    keys: list[bytes] = rows.ravel().tolist()
    return keys


def every_set_but(taken: Container[bytes], pools: Sequence[Pool]) -> Values:
    every_set = _every_set(tuple(pools))
    return every_set[[row.tobytes() not in taken for row in every_set]]


@lru_cache(maxsize=1)
def _every_set(pools: tuple[Pool, ...]) -> Values:
    choices = product(*(combinations(pool.values, pool.squares) for pool in pools))
    return np.array([sum(parts, ()) for parts in choices], dtype=np.int16)


def relabel(sets: Values, pools: Sequence[Pool], rng: np.random.Generator) -> Values:
    """Repairs break ties by value; renaming the values at random leaves none favoured."""
    names = np.concatenate([[0], *(rng.permutation(pool.values) for pool in pools)])
    return np.sort(names.astype(np.int16)[sets], axis=1)


def _distinct_sets(pools: Sequence[Pool], count: int, rng: np.random.Generator) -> Values:
    sets = np.sort(np.hstack([from_bag(pool, count, rng) for pool in pools]), axis=1)
    if len(set(keys_of(sets))) < count:
        Repair(sets, pools).run()
    return sets


def from_bag(pool: Pool, count: int, rng: np.random.Generator) -> Values:
    """Fills cards from a shuffled bag, which is refilled only once it is empty."""
    size, needed = len(pool.values), count * pool.squares
    values = np.array(pool.values, dtype=np.int16)
    bags = rng.permuted(np.tile(values, (-(-needed // size), 1)), axis=1)
    for refill in range(1, len(bags)):
        if begun := refill * size % pool.squares:
            # The card in hand spans two bags: what it already holds waits for a later card.
            held = set(bags[refill - 1, -begun:].tolist())
            head = bags[refill, : pool.squares].tolist()
            rest_of_card = [value for value in head if value not in held][: pool.squares - begun]
            reach = head.index(rest_of_card[-1]) + 1
            if reach > len(rest_of_card):
                waiting = [value for value in head[:reach] if value in held]
                bags[refill, :reach] = rest_of_card + waiting
    return bags.reshape(-1)[:needed].reshape(count, pool.squares)
