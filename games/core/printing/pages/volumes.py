"""Decides in what order cards fall on the pages, and the pages into files.

Cards come in runs, such as a round or a player's book. Each run starts on a new page.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.core.cards.manifest import Cards
from games.core.printing.looks import RoundLook
from games.core.printing.pages.tiling import Sheet, host_of, leaf_of_pad

_PAGES_A_VOLUME = 2_000


class Book(NamedTuple):
    """Says how each book of a programme lies on its tiles."""

    # Each tile has the place in the book of its card, or None.
    tiles: tuple[int | None, ...]
    cards: int
    # The cover has so many of the first tiles: none, one, or all that lie uncut beside it.
    cover_tiles: int
    # So many tiles are never cut apart.
    leaf: int
    # Each leaf is then on a sheet of its own, beside the same leaf of other books.
    in_pads: bool = False

    @property
    def leaves(self) -> int:
        return len(self.tiles) // self.leaf

    def first(self, tiles: int) -> "Book":
        kept = self.tiles[:tiles]
        return self._replace(tiles=kept, cards=len(kept) - kept.count(None))


class CoverTile(NamedTuple):
    """Stands on a page for the cover of the book that starts with this card."""

    card: int


# Each tile of a page holds a card's index, a cover or nothing.
Page = list[int | CoverTile | None]


class Run(NamedTuple):
    cards: int
    per_page: int
    # So many cards stay together on a page before the next page gets its turn.
    together: int
    # Without this, cards follow each other with no cover and no gaps.
    book: Book | None = None

    @property
    def pages(self) -> int:
        if self.book and self.book.in_pads:
            # A pad is a pile for cut and stack that is exactly one book deep.
            books, abreast = self.cards // self.book.cards, self.per_page // self.book.leaf
            return -(-books // abreast) * self.book.leaves
        tiles = self.cards // self.book.cards * len(self.book.tiles) if self.book else self.cards
        return -(-tiles // self.per_page)

    def tiles(self, start: int) -> Sequence[int | CoverTile | None]:
        """Takes the index of the run's first card, and returns what its tiles hold in sequence."""
        if not (book := self.book):
            return range(start, start + self.cards)
        held: Page = []
        for first in range(start, start + self.cards, book.cards):
            held += [None if place is None else first + place for place in book.tiles]
            if book.cover_tiles:
                held[-len(book.tiles)] = CoverTile(first)
        return held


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


def lay_out_book(looks: Sequence[RoundLook], per_page: int, has_cover: bool) -> Book:
    """Leaves tiles empty where that saves a player from turning the page during a round."""
    host = host_of(looks)
    per_book, strip = host.design.per_book, host.rules.strip
    if host.design.pads:
        leaf, cards = leaf_of_pad(per_book, per_page, strip), per_book * len(looks)
        cover = [None] * leaf * has_cover
        return Book((*cover, *range(cards)), cards, len(cover), leaf, in_pads=True)
    leaf = min(per_page, strip or per_page)
    if host.design.cut_and_stack and not (leaf == strip and per_book % leaf == 0):
        leaf = 1
    tiles: list[int | None] = [None] * has_cover
    for start in range(0, per_book * len(looks), per_book):
        if len(tiles) % leaf > -per_book % leaf:
            tiles += [None] * (-len(tiles) % leaf)
        tiles += range(start, start + per_book)
    return Book(tuple(tiles), per_book * len(looks), tiles.index(0), leaf)


def runs_of_laid_books(books: int, book: Book, per_page: int, cut_and_stack: bool) -> list[Run]:
    """No run is longer than a volume, so no book and no pad is split between two."""
    if book.in_pads:
        pads = _PAGES_A_VOLUME // book.leaves if cut_and_stack else 1
        sizes = _pieces(books, pads * (per_page // book.leaf))
        return [Run(n * book.cards, per_page, book.leaf, book) for n in sizes]
    pages = _PAGES_A_VOLUME if cut_and_stack else 1
    a_run = max(1, pages * per_page // len(book.tiles))
    together = book.leaf if cut_and_stack else per_page
    return [Run(n * book.cards, per_page, together, book) for n in _pieces(books, a_run)]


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


def paginate(runs: Sequence[Run]) -> list[Page]:
    pages: list[Page] = []
    start = 0
    for run in runs:
        placed: list[Page] = [[] for _ in range(run.pages)]
        for tile, held in enumerate(run.tiles(start)):
            placed[tile // run.together % len(placed)].append(held)
        pages += placed
        start += run.cards
    return pages


def _pieces(total: int, size: int) -> list[int]:
    return [min(size, total - start) for start in range(0, total, size)]
