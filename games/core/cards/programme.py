"""A programme says what each round of an event plays."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from games.core.cards.kinds import rules_of
from games.core.cards.marking import CALLED
from games.core.cards.rounds import Banner, is_usual_label
from games.core.cards.rules import Rules, Setup
from games.core.language import gettext as _
from games.core.language import joined
from games.core.refusal import Refusal

LONGEST_PRIZE_NAME = 60


class Prize(NamedTuple):
    pattern: str
    # This is what the pattern wins, such as "A spa day".
    name: str = ""


@dataclass(frozen=True)
class PrintOptions:
    """Says how the rounds print as a whole. Each round's design says the rest."""

    # Files, covers and screens bear this. Left blank, they take the first round's title.
    name: str = ""
    # This is written as 2026-12-31, or blank.
    date: str = ""
    logo: str = ""
    has_cover: bool = False
    shows_prizes: bool = False
    # A book then leaves gaps that keep each round on one page, and has room for a cover.
    fits_books: bool = False
    # A caller's sheet always says which draw it holds, from the second on.
    marks_first_draw: bool = False

    @classmethod
    def of_programme(
        cls, name: str, date: str = "", logo: str = "", has_cover: bool = False
    ) -> Self:
        return cls(name, date, logo, has_cover, **dict.fromkeys(_SWITCHES, True))

    def to_header(self) -> dict[str, Any]:
        occasion = asdict(self)
        header = {"print_options": {name: occasion.pop(name) for name in _SWITCHES}}
        return header | ({"occasion": occasion} if self.name else {})

    @classmethod
    def from_header(cls, header: Mapping[str, Any]) -> Self:
        """In a manifest without `print_options`, an occasion switched them all on."""
        implied = cls.of_programme(**header["occasion"]) if "occasion" in header else cls()
        return replace(implied, **header.get("print_options", {}))


_SWITCHES = ("shows_prizes", "fits_books", "marks_first_draw")


@dataclass(frozen=True)
class RoundGame:
    setup: Setup
    banner: Banner = field(default_factory=Banner)
    prizes: tuple[Prize, ...] = ()
    # Nothing in these columns is called, since no prize can use them.
    skipped_columns: tuple[int, ...] = ()
    # This is how the cards looked, so that top-ups and reprints can match them.
    design: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.setup)

    @property
    def patterns(self) -> tuple[str, ...]:
        return tuple(prize.pattern for prize in self.prizes)

    @property
    def marking(self) -> str:
        return str(self.design.get("marking", CALLED))

    @property
    def is_called(self) -> bool:
        return self.marking == CALLED

    @cached_property
    def called_values(self) -> list[int]:
        skipped = [self.rules.column_values[column] for column in self.skipped_columns]
        return [value for value in self.rules.values if not any(value in s for s in skipped)]


Programme = tuple[RoundGame, ...]


def decks_of(programme: Sequence[RoundGame]) -> list[list[int]]:
    """Groups the rounds that could deal the same card, and so must be dealt together."""
    decks: dict[Rules, list[int]] = {}
    for index, game in enumerate(programme):
        cards = replace(game.rules, letters=(), clues=(), pictures=(), second_lines=())
        decks.setdefault(cards, []).append(index)
    return list(decks.values())


def said_of_rounds(text: str, programme: Sequence[RoundGame], rounds: Sequence[int]) -> str:
    """Names the rounds before a sentence, unless it is about all of them."""
    if len(rounds) == len(programme):
        return text
    labels = [programme[index].banner.label for index in rounds]
    return joined([", ".join(labels if len(labels) <= 4 else [*labels[:3], "…"]), text], ": ")


@contextmanager
def blamed_on_round(index: int, label: str, wanted: bool = True) -> Iterator[None]:
    """Makes a refusal say which round of a programme it concerns."""
    try:
        yield
    except Refusal as refusal:
        if wanted and refusal.round is None:
            name = _("Round {n}", n=index + 1)
            if label and not is_usual_label(label, index):
                name = _("Round {n} (“{label}”)", n=index + 1, label=label)
            refusal.round, refusal.message = index + 1, joined([name, refusal.message], ": ")
        raise
