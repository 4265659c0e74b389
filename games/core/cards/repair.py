"""Swaps values on cards until no set repeats and use is even."""

from collections import deque
from collections.abc import Container, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from games.core.cards.rules import Pool, Values


class Repair:
    """Changes `sets` in place, and holds each set as a bit mask of its values.

    Other cards may bar some sets, and may have used the values already.
    """

    def __init__(
        self,
        sets: Values,
        pools: Sequence[Pool],
        barred: Container[bytes] = (),
        used: NDArray[np.int64] | int = 0,
    ) -> None:
        self._sets, self._pools, self._barred = sets, pools, barred
        bits = [1 << value for value in range(pools[-1].values.stop)]
        self._masks = [sum(map(bits.__getitem__, row.tolist())) for row in sets]
        self._taken = set(self._masks)
        self._uses = (used + np.bincount(sets.ravel(), minlength=pools[-1].values.stop)).tolist()
        self._last_swapped = 0

    def run(self) -> None:
        seen = set()
        for card, mask in enumerate(self._masks):
            if mask in seen or self._sets[card].tobytes() in self._barred:
                self._assign(card, self._nearest_free_set(mask))
            seen.add(mask)
        for pool in self._pools:
            while any(self._swap(*pair) for pair in self._uneven_pairs(pool)):
                pass

    def _is_free(self, mask: int) -> bool:
        if mask in self._taken:
            return False
        return not self._barred or np.array(_values(mask), np.int16).tobytes() not in self._barred

    def _nearest_free_set(self, start: int) -> int:
        # Only taken sets are queued, each once, so the search is bounded by the cards.
        queue, visited = deque([start]), {start}
        while True:
            for mask in self._one_swap_from(queue.popleft()):
                if self._is_free(mask):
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

    def _uneven_pairs(self, pool: Pool) -> Iterator[tuple[int, int]]:
        """Yields pairs of values whose uses differ by two or more, the extremes first."""
        by_use = sorted(pool.values, key=self._uses.__getitem__)
        for most in reversed(by_use):
            for least in by_use:
                if self._uses[most] - self._uses[least] <= 1:
                    break
                yield most, least

    def _swap(self, most: int, least: int) -> bool:
        """Replaces `most` with `least` on one card, and returns whether any card allowed it.

        With no barred sets or earlier uses this cannot fail: more cards hold `most` without
        `least` than the reverse, so one of them can swap without turning into another card's set.
        """
        swap, count = 1 << most | 1 << least, len(self._masks)
        for step in range(count):
            card = (self._last_swapped + step) % count
            mask = self._masks[card]
            if mask & swap == 1 << most and self._is_free(mask ^ swap):
                self._taken.remove(mask)
                self._assign(card, mask ^ swap)
                self._last_swapped = card
                return True
        return False

    def _assign(self, card: int, mask: int) -> None:
        values = _values(mask)
        for out, into in zip(self._sets[card].tolist(), values, strict=True):
            self._uses[out] -= 1
            self._uses[into] += 1
        self._sets[card] = values
        self._masks[card] = mask
        self._taken.add(mask)


def _values(mask: int) -> list[int]:
    return [value for value in range(mask.bit_length()) if mask >> value & 1]
