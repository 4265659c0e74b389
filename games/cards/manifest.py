"""A manifest records what an order printed, with its top-ups."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.cards.chance import number_from
from games.cards.kinds import rules_of
from games.cards.rounds import ONE_ROUND, Banner
from games.cards.rules import Rules, Setup, Values
from games.language import gettext as _
from games.refusal import Refusal

Counts = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Cards:
    """Holds a run of cards as parallel arrays. `squares` is indexed by card, row and column."""

    numbers: Counts
    codes: NDArray[np.str_]
    squares: Values
    # These are each card's round and its place in that round, both from 0.
    rounds: Counts
    places: Counts
    # Strips count from 1. This is 0 in a game without strips.
    strips: Counts

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, part: slice | NDArray[Any] | list[int]) -> "Cards":
        return Cards(*(array[part] for array in self.arrays().values()))

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @classmethod
    def joined(cls, runs: Sequence["Cards"]) -> "Cards":
        return cls(*map(np.concatenate, zip(*(run.arrays().values() for run in runs), strict=True)))


@dataclass(frozen=True, eq=False)
class Round:
    banner: Banner
    calls: Values
    cards: Cards


@dataclass(frozen=True, eq=False)
class Manifest:
    setup: Setup
    seed: str
    # They are in order of number.
    cards: Cards
    # Each round has a row.
    calls: Values
    banners: tuple[Banner, ...] = ONE_ROUND
    prizes: tuple[str, ...] = ()
    # These say whether the calls were screened for ties, and whether each prize has one winner.
    screened: bool = False
    one_winner: bool = False
    # This says whether even use had to give way to distinct sets.
    uneven: bool = False
    top_up_seeds: tuple[str, ...] = ()
    # This is how the cards looked, so that top-ups and reprints can match them.
    design: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    # This is what the checker found true, in plain words.
    verified: tuple[str, ...] = ()

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.setup)

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(
            Round(banner, self.calls[index], self.cards[self.cards.rounds == index])
            for index, banner in enumerate(self.banners)
        )

    @property
    def per_book(self) -> int:
        return int(self.design.get("per_book", 0))

    def clue(self, value: int, round_index: int) -> str:
        """The seed picks a value's clue in the first round, and each later round takes the next.

        The choice is not stored, so changing this would part the screen from printed sheets.
        """
        clues = self.rules.clues[value - 1] if self.rules.clues else ()
        if len(clues) < 2:
            return "".join(clues)
        return clues[(number_from(self.seed, f"clue {value}") + round_index) % len(clues)]

    def round_index(self, number: int) -> int:
        last = len(self.banners)
        if not 1 <= number <= last:
            raise Refusal(
                "round", _("There is no round {n}. Choose 1 to {last}.", n=number, last=last)
            )
        return number - 1

    def numbered(self, numbers: Sequence[int], field: str = "card") -> Cards:
        known = self.cards.numbers
        wanted = np.array([number if 0 < number <= known[-1] else 0 for number in numbers])
        found = known.searchsorted(wanted)
        if len(absent := np.flatnonzero(known[found] != wanted)):
            message = _(
                "There is no card {number}. These cards run from {first} to {last}.",
                number=numbers[absent[0]],
                first=known[0],
                last=known[-1],
            )
            raise Refusal(field, message)
        return self.cards[found]

    def header(self) -> dict[str, Any]:
        """Returns all but the cards and calls, as plain data."""
        names = [each.name for each in fields(self) if each.name not in ("cards", "calls")]
        plain = {"setup": self.setup.to_dict(), "banners": [asdict(b) for b in self.banners]}
        return {name: getattr(self, name) for name in names} | plain

    @classmethod
    def from_header(cls, header: dict[str, Any], cards: Cards, calls: Values) -> "Manifest":
        known = {each.name: header[each.name] for each in fields(cls) if each.name in header}
        known |= {name: tuple(value) for name, value in known.items() if isinstance(value, list)}
        known["setup"] = Setup.from_dict(known["setup"])
        known["banners"] = tuple(Banner(**banner) for banner in known["banners"])
        return cls(**known, cards=cards, calls=calls)
