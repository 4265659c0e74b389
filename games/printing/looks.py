"""Holds what the press needs to know of each round."""

from dataclasses import dataclass
from typing import NamedTuple

from games.cards.rounds import Banner
from games.cards.rules import Rules
from games.printing.design import Design


class ShownPrize(NamedTuple):
    # This is the pattern's label, such as "Corners", and what it wins, if that has been named.
    label: str
    name: str
    # This is one way to win, as rows of 0 and 1.
    picture: tuple[str, ...]


@dataclass(frozen=True)
class RoundLook:
    rules: Rules
    design: Design
    banner: Banner
    prizes: tuple[ShownPrize, ...] = ()
