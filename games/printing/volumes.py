"""Decides in what order cards fall on the pages, and the pages into files.

Cards come in runs, such as a round or a player's book. Each run starts on a new page.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.cards.manifest import Cards
from games.printing.looks import RoundLook
from games.printing.sheets import Sheet

_PAGES_A_VOLUME = 2_000


class Run(NamedTuple):
    cards: int
    per_page: int
    # So many cards stay together on a page before the next page gets its turn.
    together: int

    @property
    def pages(self) -> int:
        return -(-self.cards // self.per_page)


class Volume(NamedTuple):
    """A volume is one PDF of an order's cards."""

    # This ends the name of a command's file, before ".pdf".
    suffix: str
    # This slices the cards in printing order.
    cards: slice
    runs: list[Run]

    @property
    def size(self) -> int:
        return sum(run.cards for run in self.runs)

    @property
    def pages(self) -> int:
        return sum(run.pages for run in self.runs)


def in_books(cards: Cards, per_book: int) -> Cards:
    return cards[np.lexsort((cards.places, cards.rounds, cards.places // per_book))]


def run_of(cards: int, look: RoundLook, sheet: Sheet) -> Run:
    """Cut and stack runs each place on the page through all the pages of a run.

    The cut piles, laid one under another, are then in sequence. A strip that fits stays whole.
    """
    per_page, strip = len(sheet.tiles), look.rules.strip
    if not look.design.cut_and_stack:
        return Run(cards, per_page, per_page)
    return Run(cards, per_page, strip if strip and per_page >= strip else 1)


def runs_of_books(books: int, book: int, look: RoundLook, sheet: Sheet) -> list[Run]:
    """Takes the number of books and the cards in each."""
    a_run = books if look.design.cut_and_stack else max(1, len(sheet.tiles) // book)
    return [run_of(cards, look, sheet) for cards in _pieces(books * book, a_run * book)]


def split_into_volumes(runs: Sequence[Run]) -> list[Volume]:
    """A run is split only if it is longer than a volume."""
    groups: list[list[Run]] = []
    pages = 0
    for whole in runs:
        for cards in _pieces(whole.cards, _PAGES_A_VOLUME * whole.per_page):
            run = whole._replace(cards=cards)
            if not groups or pages + run.pages > _PAGES_A_VOLUME:
                groups.append([])
                pages = 0
            groups[-1].append(run)
            pages += run.pages
    volumes, start = [], 0
    for number, group in enumerate(groups, 1):
        suffix, size = f"-{number:02}" if len(groups) > 1 else "", sum(r.cards for r in group)
        volumes.append(Volume(suffix, slice(start, start := start + size), group))
    return volumes


def paginate(runs: Sequence[Run]) -> list[list[int]]:
    """Returns the indices of each page's cards."""
    pages: list[list[int]] = []
    start = 0
    for run in runs:
        placed: list[list[int]] = [[] for _ in range(run.pages)]
        for card in range(run.cards):
            placed[card // run.together % len(placed)].append(start + card)
        pages += placed
        start += run.cards
    return pages


def _pieces(total: int, size: int) -> list[int]:
    return [min(size, total - start) for start in range(0, total, size)]
