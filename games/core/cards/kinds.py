"""Lists the kinds of game. A new kind is a module beside this one and a line in `KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.core.cards import balls
from games.core.cards.grids import count_grids, deal_grids
from games.core.cards.history import DealHistory
from games.core.cards.ninety import count_tickets, deal_tickets, rules_90
from games.core.cards.rules import Rules, Setup, Values
from games.core.cards.words import word_rules
from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.refusal import Refusal


@dataclass(frozen=True)
class Kind:
    name: str
    rules: Callable[[Setup], Rules]
    deal: Callable[[Rules, int, np.random.Generator, DealHistory], Values] = deal_grids
    count_sets: Callable[[Rules], int] = count_grids
    # The kind reads these fields of a Setup, and ignores the others.
    choices: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return _(self.name)

    @property
    def in_strips(self) -> bool:
        return "items" not in self.choices and bool(self.rules(Setup()).strip)


KINDS = {
    "words": Kind(gettext_noop("Words"), word_rules, choices=("items", "grid", "free")),
    "75": Kind(gettext_noop("75-ball"), balls.rules_75, choices=("free",)),
    "90": Kind(
        gettext_noop("90-ball"), rules_90, deal_tickets, count_tickets, choices=("first_column",)
    ),
    "80": Kind(gettext_noop("80-ball"), balls.rules_80),
    "30": Kind(gettext_noop("30-ball"), balls.rules_30),
}


def kind_of(setup: Setup) -> Kind:
    if setup.game not in KINDS:
        raise Refusal(
            "game",
            _(
                "There is no game “{name}”. Choose from {known}.",
                name=setup.game,
                known=", ".join(KINDS),
            ),
        )
    return KINDS[setup.game]


@lru_cache(maxsize=32)
def rules_of(setup: Setup) -> Rules:
    return kind_of(setup).rules(setup)
