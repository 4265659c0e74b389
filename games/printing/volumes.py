"""Decides in what order cards fall on the pages, and the pages into files.

Cards come in runs, such as a round or a player's book. Each run starts on a new page.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.cards.manifest import Cards
from games.cards.rules import Rules
from games.printing.design import Design
from games.printing.sheets import cards_a_page

_PAGES_A_VOLUME = 2_000


class Volume(NamedTuple):
    """A volume is one PDF of an order's cards."""

    # This ends the name of a command's file, before ".pdf".
    suffix: str
    # This slices the cards in printing order.
    cards: slice
    runs: list[int]
    pages: int


def in_printing_order(cards: Cards, design: Design) -> Cards:
    if not design.per_book:
        return cards
    return cards[np.lexsort((cards.places, cards.rounds, cards.places // design.per_book))]


def runs_of(cards: int, rounds: int, rules: Rules, design: Design) -> list[int]:
    """Returns the length of each run, for so many cards in each round."""
    if not design.per_book:
        return [cards] * rounds
    if design.cut_and_stack:
        return [cards * rounds]
    book = design.per_book * rounds
    return _pieces(cards * rounds, book * max(1, cards_a_page(rules, design) // book))


def split_into_volumes(runs: Sequence[int], rules: Rules, design: Design) -> list[Volume]:
    """A run is split only if it is longer than a volume."""
    per_page = cards_a_page(rules, design)
    groups: list[list[int]] = []
    pages: list[int] = []
    for run in (piece for whole in runs for piece in _pieces(whole, _PAGES_A_VOLUME * per_page)):
        needed = -(-run // per_page)
        if not groups or pages[-1] + needed > _PAGES_A_VOLUME:
            groups.append([])
            pages.append(0)
        groups[-1].append(run)
        pages[-1] += needed
    volumes, start = [], 0
    for number, (group, length) in enumerate(zip(groups, pages, strict=True), 1):
        suffix = f"-{number:02}" if len(groups) > 1 else ""
        volumes.append(Volume(suffix, slice(start, start := start + sum(group)), group, length))
    return volumes


def paginate(runs: Sequence[int], rules: Rules, design: Design) -> list[list[int]]:
    """Returns the indices of each page's cards.

    Cut and stack runs each place on the page through all the pages of a run, so that the cut piles,
    laid one under another, are in sequence. A strip that fits on a page stays whole.
    """
    per_page = cards_a_page(rules, design)
    together = per_page
    if design.cut_and_stack:
        together = rules.strip if rules.strip and per_page >= rules.strip else 1
    pages: list[list[int]] = []
    start = 0
    for run in runs:
        placed: list[list[int]] = [[] for _ in range(-(-run // per_page))]
        for card in range(run):
            placed[card // together % len(placed)].append(start + card)
        pages += placed
        start += run
    return pages


def _pieces(total: int, size: int) -> list[int]:
    return [min(size, total - start) for start in range(0, total, size)]
