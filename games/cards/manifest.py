"""The record of what an order printed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from games.cards.kinds import rules_of
from games.cards.rules import Rules, Setup, Values


@dataclass(frozen=True, eq=False)
class Cards:
    """A run of cards, as parallel arrays. `squares` is indexed by card, row and column."""

    numbers: NDArray[np.int32]
    codes: NDArray[np.str_]
    squares: Values

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, part: slice) -> "Cards":
        return Cards(self.numbers[part], self.codes[part], self.squares[part])


@dataclass(frozen=True, eq=False)
class Round:
    calls: Values
    cards: Cards


@dataclass(frozen=True, eq=False)
class Manifest:
    setup: Setup
    seed: str
    rounds: tuple[Round, ...]
    warnings: tuple[str, ...] = ()
    # What the checker found true, in plain words.
    verified: tuple[str, ...] = ()

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.setup)
