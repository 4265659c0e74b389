"""A manifest records what an order printed, with its top-ups."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.core.cards.programme import PrintOptions, Prize, Programme, RoundGame
from games.core.cards.rounds import Banner
from games.core.cards.rules import BLANK, Rules, Setup, Values
from games.core.cards.seeds import number_from
from games.core.language import gettext as _
from games.core.language import in_english, message_from_json, message_to_json
from games.core.refusal import Refusal

Counts = NDArray[np.int32]
# This has an element for each card of a manifest, in order of number.
CardMask = NDArray[np.bool_]
# This gives the name and the group of whoever holds a place. A stored manifest has no names.
Names = Mapping[int, tuple[str, str]]
NO_NAMES: Names = MappingProxyType({})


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

    def at(self, places: Sequence[int]) -> "Cards":
        return self[np.isin(self.places, places)]

    def numbers_at(self, places: Sequence[int]) -> list[int]:
        return list(self.numbers[np.isin(self.places, places)].tolist())

    def cut_to(self, rules: Rules) -> "Cards":
        """Returns cards of one game without the padding that larger games gave them."""
        return replace(self, squares=self.squares[:, : rules.rows, : rules.columns])

    @classmethod
    def joined(cls, runs: Sequence["Cards"]) -> "Cards":
        squares = padded([run.squares for run in runs])
        runs = [replace(run, squares=each) for run, each in zip(runs, squares, strict=True)]
        return cls(*map(np.concatenate, zip(*(run.arrays().values() for run in runs), strict=True)))


@dataclass(frozen=True, eq=False)
class Round:
    """Holds one round as it was dealt."""

    game: RoundGame
    calls: Values
    cards: Cards
    # Its calls come from this draw of a calling order, counted from 1.
    draw: int
    # A sealed round has this, and no calls.
    commitment: str = ""

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def banner(self) -> Banner:
        return self.game.banner


@dataclass(frozen=True, eq=False)
class Manifest:
    """Where rounds differ in size, `cards.squares` and `calls` are padded with blanks."""

    programme: Programme
    seed: str
    # They are in order of number.
    cards: Cards
    # Each round has a row.
    calls: Values
    # These say whether the calls were screened for ties, and whether each prize has one winner.
    screened: bool = False
    one_winner: bool = False
    # This says whether even use had to give way to distinct sets.
    uneven: bool = False
    top_up_seeds: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    # This is what the checker found true, in plain words. A promise of one winner comes last.
    verified: tuple[str, ...] = ()
    options: PrintOptions = field(default_factory=PrintOptions)
    # Once the calls have been drawn again, this gives each round's draw.
    draws: tuple[int, ...] = ()
    # This counts the cards that were screened, if they were not all in play.
    screened_cards: int = 0
    # This counts the cards of earlier events whose sets were kept out.
    avoided: int = 0
    # This is "sets" or "cards" if the list was too short to keep those of earlier events out.
    repeats: str = ""
    # Each correction raises this.
    edition: int = 1
    # This pairs each label that a correction has replaced with the label that stands for it now.
    renamed: tuple[tuple[str, str], ...] = ()
    # A sealed draw has a commitment for each called round, and a seal over them all.
    commitments: tuple[str, ...] = ()
    seal: str = ""
    # Only a manifest that was read from JSON has these. The site keeps names apart from cards.
    names: Names = field(default_factory=dict)

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(
            Round(
                game,
                calls[calls != BLANK],
                self.cards[self.cards.rounds == index].cut_to(game.rules),
                self.draws[index] if self.draws else 1,
                self.commitments[index] if self.commitments else "",
            )
            for index, (game, calls) in enumerate(zip(self.programme, self.calls, strict=True))
        )

    @property
    def banners(self) -> tuple[Banner, ...]:
        return tuple(game.banner for game in self.programme)

    @property
    def title(self) -> str:
        return self.options.name or str(self.programme[0].design.get("title", ""))

    @property
    def draw(self) -> int:
        return max(self.draws, default=1)

    @property
    def promises(self) -> tuple[str, ...]:
        return self.verified[-1:] if self.one_winner else ()

    @property
    def per_book(self) -> int:
        return int(self.programme[0].design.get("per_book", 0))

    def books_of(self, numbers: Sequence[int]) -> dict[int, int]:
        """Returns the book that holds each of these cards, or nothing if there are no books."""
        if not (self.per_book and numbers):
            return {}
        books = self.numbered(numbers).places // self.per_book + 1
        return dict(zip(numbers, books.tolist(), strict=True))

    def round_of(self, card: Cards) -> Round:
        return self.rounds[int(card.rounds[0])]

    def clue(self, value: int, round_index: int) -> str:
        """The seed picks a value's clue in its list's first round, and each later takes the next.

        The choice is not stored, so changing this would part the screen from printed sheets.
        """
        rules = self.programme[round_index].rules
        clues = rules.clues[value - 1] if rules.clues else ()
        if len(clues) < 2:
            return "".join(clues)
        turn = self._turns_of_lists[round_index]
        return clues[(number_from(self.seed, f"clue {value}") + turn) % len(clues)]

    @cached_property
    def _turns_of_lists(self) -> list[int]:
        lists = [game.rules.labels for game in self.programme]
        return [lists[:index].count(labels) for index, labels in enumerate(lists)]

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
        """Returns all but the cards and calls, as plain data. The game is the first round's."""
        first = self.programme[0]
        header = {
            "setup": first.setup.to_dict(),
            "seed": self.seed,
            "banners": [asdict(banner) for banner in self.banners],
            "prizes": first.patterns,
            "design": first.design,
        }
        header |= {name: getattr(self, name) for name in _USUAL_FIELDS}
        # Programs read the English sentences. What they say is kept too, for other languages.
        said = {name: [*map(message_to_json, getattr(self, name))] for name in _MESSAGE_FIELDS}
        header |= {name: in_english(getattr(self, name)) for name in _MESSAGE_FIELDS}
        if any(said[name] != header[name] for name in said):
            header["messages"] = said
        header |= {name: value for name in _RARE_FIELDS if (value := getattr(self, name))}
        header |= self.options.to_header()
        if self._has_own_rounds:
            header["programme"] = [self._stored_round(n) for n in range(len(self.programme))]
        return header

    @classmethod
    def from_header(cls, header: dict[str, Any], cards: Cards, calls: Values) -> "Manifest":
        known = {name: header[name] for name in (*_USUAL_FIELDS, *_RARE_FIELDS) if name in header}
        for name in header.get("messages", {}).keys() & _MESSAGE_FIELDS:
            known[name] = [*map(message_from_json, header["messages"][name])]
        known |= {name: tuple(value) for name, value in known.items() if isinstance(value, list)}
        known["renamed"] = tuple((str(old), str(new)) for old, new in known.get("renamed", ()))
        known["edition"] = int(known.get("edition", 1))
        options = PrintOptions.from_header(header)
        first = RoundGame(Setup.from_dict(header["setup"]), design=header.get("design", {}))
        banners, programme = header["banners"], list[RoundGame]()
        for banner, own in zip(banners, header.get("programme", [{}] * len(banners)), strict=True):
            like = programme[own["like_round"] - 1] if "like_round" in own else first
            patterns = own.get("prizes", header.get("prizes", ()))
            programme.append(
                RoundGame(
                    Setup.from_dict(own["setup"]) if "setup" in own else like.setup,
                    Banner(**banner),
                    tuple(map(Prize, patterns, own.get("prize_names", [""] * len(patterns)))),
                    tuple(own.get("skipped_columns", ())),
                    own.get("design", like.design),
                )
            )
        return cls(tuple(programme), header["seed"], cards, calls, options=options, **known)

    @property
    def _has_own_rounds(self) -> bool:
        first = self.programme[0]
        plain = replace(first, prizes=tuple(map(Prize, first.patterns)), skipped_columns=())
        alike = all(replace(game, banner=first.banner) == plain for game in self.programme)
        return bool(self.options.name) or not alike

    def _stored_round(self, index: int) -> dict[str, Any]:
        """A set-up can be megabytes long, so a round names an earlier one that has the same."""
        game = self.programme[index]
        like = next(n for n, other in enumerate(self.programme) if other.setup == game.setup)
        return ({"like_round": like + 1} if like < index else {"setup": game.setup.to_dict()}) | {
            "design": game.design,
            "prizes": game.patterns,
            "prize_names": [prize.name for prize in game.prizes],
            "skipped_columns": game.skipped_columns,
        }


_USUAL_FIELDS = (
    *("edition", "screened", "one_winner", "uneven"),
    *("top_up_seeds", "warnings", "verified"),
)
_MESSAGE_FIELDS = ("warnings", "verified")
# Each of these is written only where it applies.
_RARE_FIELDS = ("draws", "screened_cards", "avoided", "repeats", "renamed", "commitments", "seal")


def padded(arrays: Sequence[Values]) -> list[Values]:
    """Fills arrays out with blanks to one size, along every axis but the first."""
    sizes = np.max([array.shape[1:] for array in arrays], axis=0)
    return [np.pad(a, [(0, 0), *((0, n) for n in sizes - a.shape[1:])]) for a in arrays]


def stacked_calls(calls: Sequence[Values]) -> Values:
    return np.concatenate(padded([np.asarray(row, np.int16)[None] for row in calls]))
