"""A programme says what each round of an event plays."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from games.cards.kinds import rules_of
from games.cards.rounds import Banner, is_usual_label
from games.cards.rules import Rules, Setup
from games.language import gettext as _
from games.language import joined
from games.refusal import Refusal

LONGEST_PRIZE_NAME = 60


class Prize(NamedTuple):
    pattern: str
    # This is what the pattern wins, such as "A spa day".
    name: str = ""


@dataclass(frozen=True)
class Occasion:
    """An event with a programme of its own has this, and its cards then show their prizes."""

    name: str
    # This is written as 2026-12-31, or blank.
    date: str = ""
    logo: str = ""
    has_cover: bool = False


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
