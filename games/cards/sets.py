"""Choose what each card holds: different sets, with every value used equally often."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations, product

import numpy as np

from games.cards.rules import Pool, Values


def count_sets(pools: Sequence[Pool]) -> int:
    return math.prod(math.comb(len(pool.values), pool.squares) for pool in pools)


def deal_sets(pools: Sequence[Pool], count: int, rng: np.random.Generator) -> Values:
    """One ascending row a card. A set comes again only after every other has come."""
    total = count_sets(pools)
    if 2 * count <= total:
        return _relabel(_distinct_sets(pools, count, rng), pools, rng)

    # All the sets together use the values evenly, so whatever an even choice leaves is even
    # too. Choosing the smaller side keeps at least half of the sets free for repairs.
    extra = count % total
    chosen_lead = 2 * extra <= total
    chosen = _distinct_sets(pools, extra if chosen_lead else total - extra, rng)
    taken = {row.tobytes() for row in chosen}
    every_set = rng.permutation(_every_set(pools))
    others = every_set[[row.tobytes() not in taken for row in every_set]]
    cycle = np.concatenate([chosen, others] if chosen_lead else [others, chosen])
    return _relabel(cycle[np.arange(count) % total], pools, rng)


def _every_set(pools: Sequence[Pool]) -> Values:
    choices = product(*(combinations(pool.values, pool.squares) for pool in pools))
    return np.array([sum(parts, ()) for parts in choices], dtype=np.int16)


def _relabel(sets: Values, pools: Sequence[Pool], rng: np.random.Generator) -> Values:
    """Repairs break ties by value; renaming the values at random leaves none favoured."""
    names = np.concatenate([[0], *(rng.permutation(pool.values) for pool in pools)])
    return np.sort(names.astype(np.int16)[sets], axis=1)


def _distinct_sets(pools: Sequence[Pool], count: int, rng: np.random.Generator) -> Values:
    sets = np.sort(np.hstack([_from_bag(pool, count, rng) for pool in pools]), axis=1)
    if len({row.tobytes() for row in sets}) < count:
        _Repair(sets, pools).run()
    return sets


def _from_bag(pool: Pool, count: int, rng: np.random.Generator) -> Values:
    """Fill cards from a shuffled bag, which is refilled only once it is empty."""
    size, needed = len(pool.values), count * pool.squares
    values = np.array(pool.values, dtype=np.int16)
    bags = rng.permuted(np.tile(values, (-(-needed // size), 1)), axis=1)
    for refill in range(1, len(bags)):
        if begun := refill * size % pool.squares:
            # The card in hand spans two bags: what it already holds waits for a later card.
            held = set(bags[refill - 1, -begun:].tolist())
            bag = bags[refill].tolist()
            rest_of_card = [value for value in bag if value not in held][: pool.squares - begun]
            drawn = set(rest_of_card)
            bags[refill] = rest_of_card + [value for value in bag if value not in drawn]
    return bags.reshape(-1)[:needed].reshape(count, pool.squares)


class _Repair:
    """Swaps values on cards, in place, until no set repeats and use is even again.

    A set is held as a bit mask of its values.
    """

    def __init__(self, sets: Values, pools: Sequence[Pool]) -> None:
        self._sets = sets
        self._pools = pools
        self._masks = [sum(1 << value for value in row.tolist()) for row in sets]
        self._taken = set(self._masks)
        self._uses = np.bincount(sets.ravel(), minlength=pools[-1].values.stop).tolist()

    def run(self) -> None:
        seen = set()
        for card, mask in enumerate(self._masks):
            if mask in seen:
                self._assign(card, self._nearest_free_set(mask))
            seen.add(mask)
        for pool in self._pools:
            self._even_out(pool)

    def _nearest_free_set(self, start: int) -> int:
        # Only taken sets are queued, each once, so the search is bounded by the cards.
        queue, visited = deque([start]), {start}
        while True:
            for mask in self._one_swap_from(queue.popleft()):
                if mask not in self._taken:
                    return mask
                if mask not in visited:
                    visited.add(mask)
                    queue.append(mask)

    def _one_swap_from(self, mask: int) -> Iterator[int]:
        """Swaps of a much used value for a little used one come first."""
        for pool in self._pools:
            by_use = sorted(pool.values, key=self._uses.__getitem__)
            held = [value for value in reversed(by_use) if mask >> value & 1]
            missing = [value for value in by_use if not mask >> value & 1]
            for out, into in product(held, missing):
                yield mask ^ 1 << out ^ 1 << into

    def _even_out(self, pool: Pool) -> None:
        card, count = 0, len(self._masks)
        while True:
            most = max(pool.values, key=self._uses.__getitem__)
            least = min(pool.values, key=self._uses.__getitem__)
            if self._uses[most] - self._uses[least] <= 1:
                return
            # More cards hold `most` without `least` than the reverse, so at least one of them
            # can make the swap without turning into another card's set.
            swap = 1 << most | 1 << least
            card = next(
                other
                for other in ((card + step) % count for step in range(count))
                if self._masks[other] & swap == 1 << most
                and self._masks[other] ^ swap not in self._taken
            )
            self._taken.remove(self._masks[card])
            self._assign(card, self._masks[card] ^ swap)

    def _assign(self, card: int, mask: int) -> None:
        values = [value for value in range(mask.bit_length()) if mask >> value & 1]
        for out, into in zip(self._sets[card].tolist(), values, strict=True):
            self._uses[out] -= 1
            self._uses[into] += 1
        self._sets[card] = values
        self._masks[card] = mask
        self._taken.add(mask)
