"""Fills pages from the top down, with lines of text and tables in columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, GREY, LIGHT_GREY, Colour
from games.core.printing.pages.tiling import MARGIN
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.text.fonts import EM
from games.core.printing.text.shaping import Paragraph, Unprintable, shape
from games.core.printing.text.typesetting import Block, fit

_GUTTER, _MOST_COLUMNS = 16, 5
_ANY_HEIGHT, _HEADING_HEIGHT = 10_000, 50


class Part(NamedTuple):
    paragraph: Paragraph
    # It has this share of the table's type size.
    scale: float = 1


# An entry is one row of a table, whose parts stand one under another.
Entry = Sequence[Part]


class Table:
    """A table has as many columns as leave most entries on one line and every word whole."""

    def __init__(
        self, entries: Sequence[Entry], page: Box, size: float, beside: float, least_height: float
    ) -> None:
        self.columns, self.blocks = _set_in_columns(entries, page.inset(MARGIN), size, beside)
        self.heights = [
            max(least_height, 0.35 * size + sum(block.line_height for block in blocks))
            for blocks in self.blocks
        ]


class Flow:
    _room: Box

    def __init__(self, document: Document, page: Box, accent: Colour) -> None:
        self._document, self._page, self._accent = document, page, accent
        self.drawings: list[Drawing] = []
        self._tables = 0
        self._new_page()

    @property
    def drawing(self) -> Drawing:
        return self.drawings[-1]

    def write(self, paragraph: Paragraph, size: float, colour: Colour = BLACK) -> None:
        block = fit(paragraph, self._room.width, _ANY_HEIGHT, size, 2)
        line, self._room = self._room.split_top(max(block.height + 2, 1.4 * size))
        self.drawing.text(block, line, colour, "left")

    def take(self, height: float) -> Box:
        """Returns room under what has been written, for the caller to draw in."""
        taken, self._room = self._room.split_top(height)
        return taken

    def rows(
        self, name: str, advice: str, table: Table, order: Sequence[int]
    ) -> Iterator[tuple[int, Box]]:
        """Yields each entry's index and box, which is on `drawing` until the next is asked for."""
        heights = [table.heights[index] for index in order]
        # The first table starts under the title. A later one that would not fit starts afresh.
        fitting = sum(_rows_per_column(heights, table.columns, self._room.height - _HEADING_HEIGHT))
        if self._tables and fitting < len(heights):
            self._new_page()
        self._tables += 1
        self._heading(name, advice)
        done = 0
        while True:
            stacks = _rows_per_column(heights[done:], table.columns, self._room.height)
            boxes = self._room.inset(-_GUTTER / 2, 0).cells(table.columns)
            for column, count in zip(boxes, stacks, strict=True):
                rest = column.inset(_GUTTER / 2, 0)
                for place in range(done, done + count):
                    row, rest = rest.split_top(heights[place])
                    self.drawing.line(row._replace(height=0), LIGHT_GREY, 0.3)
                    yield order[place], row
                done += count
                self._room = self._room._replace(height=min(self._room.height, rest.height))
            if done == len(heights):
                return
            self._new_page()

    def _heading(self, name: str, advice: str) -> None:
        _, self._room = self._room.split_top(12)
        self.write(shape(name, bold=True), 13, self._accent)
        self.write(shape(advice), 9, GREY)
        _, self._room = self._room.split_top(4)

    def _new_page(self) -> None:
        self.drawings.append(Drawing(self._document.fonts))
        self._room = self._page.inset(MARGIN)


def _set_in_columns(
    entries: Sequence[Entry], page: Box, size: float, beside: float
) -> tuple[int, list[list[Block]]]:
    def at(width: float, height: float, smallest: float) -> list[list[Block]]:
        return [
            [fit(each, width, height, size * scale, smallest * scale) for each, scale in entry]
            for entry in entries
        ]

    widths = sorted(
        max(each.offsets[-1] * scale for each, scale in entry) * size / EM for entry in entries
    )
    wanted = widths[int(len(widths) * 0.85)] + beside + _GUTTER
    for columns in range(int(min(_MOST_COLUMNS, (page.width + _GUTTER) // wanted)), 1, -1):
        with suppress(Unprintable):
            rows = at((page.width + _GUTTER) / columns - _GUTTER - beside, 12 * size, size * 0.8)
            if not any(block.breaks_a_word for blocks in rows for block in blocks):
                return columns, rows
    # The longest text that a list may hold fits here, so the sheet never fails an order.
    return 1, at(page.width - beside, page.height / max(3, 1 + max(map(len, entries))), 4)


def _rows_per_column(heights: Sequence[float], columns: int, room: float) -> list[int]:
    """Returns how many rows each column takes, levelling the columns if all the rows fit."""
    tops = [0, *accumulate(heights)]

    def fill(limit: float) -> list[int]:
        ends = [0]
        for _ in range(columns):
            ends.append(bisect_right(tops, tops[ends[-1]] + limit) - 1)
        return [end - start for start, end in pairwise(ends)]

    room = max(room, 0)
    limits = range(int(room) + 1)
    least = bisect_left(limits, True, key=lambda limit: sum(fill(limit)) == len(heights))
    return fill(min(least, room))
