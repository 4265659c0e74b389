"""The kinds of game. A new kind is a module beside this one and a line in `KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from games.cards.balls import rules_30, rules_75, rules_80
from games.cards.grids import count_grids, deal_grids
from games.cards.ninety import count_tickets, deal_tickets, rules_90
from games.cards.rules import Rules, Setup, Values
from games.cards.words import word_rules
from games.refusal import Refusal


@dataclass(frozen=True)
class Kind:
    label: str
    rules: Callable[[Setup], Rules]
    deal: Callable[[Rules, int, np.random.Generator], Values] = deal_grids
    count_sets: Callable[[Rules], int] = count_grids
    # The fields of a Setup that matter to this kind. It ignores the others.
    choices: tuple[str, ...] = ()

    @property
    def in_strips(self) -> bool:
        return "items" not in self.choices and bool(self.rules(Setup()).strip)


KINDS = {
    "words": Kind("Words", word_rules, choices=("items", "grid", "free")),
    "75": Kind("75-ball", rules_75, choices=("free",)),
    "90": Kind("90-ball", rules_90, deal_tickets, count_tickets, choices=("first_column",)),
    "80": Kind("80-ball", rules_80),
    "30": Kind("30-ball", rules_30),
}


def kind_of(setup: Setup) -> Kind:
    if setup.game not in KINDS:
        raise Refusal("game", f"There is no game “{setup.game}”. Choose from {', '.join(KINDS)}.")
    return KINDS[setup.game]


def rules_of(setup: Setup) -> Rules:
    return kind_of(setup).rules(setup)
