"""The kinds of game. A new kind is a module beside this one and a line in `KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from games.cards.grids import count_grids, deal_grids
from games.cards.rules import Rules, Setup, Values
from games.cards.words import word_rules
from games.refusal import Refusal


@dataclass(frozen=True)
class Kind:
    label: str
    rules: Callable[[Setup], Rules]
    deal: Callable[[Rules, int, np.random.Generator], Values] = deal_grids
    count: Callable[[Rules], tuple[int, int]] = count_grids
    needs_list: bool = False


KINDS = {
    "words": Kind("Words", word_rules, needs_list=True),
}


def kind_of(setup: Setup) -> Kind:
    if setup.game not in KINDS:
        raise Refusal("game", f"There is no game “{setup.game}”. Choose from {', '.join(KINDS)}.")
    return KINDS[setup.game]


def rules_of(setup: Setup) -> Rules:
    return kind_of(setup).rules(setup)
