"""Holds what the press needs to know of each round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.core.cards.rounds import Banner
from games.core.cards.rules import Rules
from games.core.printing.design import Design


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


def rounds_by_game(looks: Sequence[RoundLook]) -> dict[tuple[Rules, Design], list[int]]:
    """Groups the indices of the rounds that differ only in their banners and prizes."""
    rounds: dict[tuple[Rules, Design], list[int]] = {}
    for index, look in enumerate(looks):
        rounds.setdefault((look.rules, look.design), []).append(index)
    return rounds
