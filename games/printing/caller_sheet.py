"""The caller's sheet: the calls in order with tick boxes, then an index for checking claims."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import IO

from games.cards.manifest import Manifest
from games.printing.artwork import accent_of
from games.printing.boxes import Box
from games.printing.colours import BLACK, GREY, LIGHT_GREY, Colour
from games.printing.design import PAPERS, Design
from games.printing.document import Document
from games.printing.drawing import Align, Drawing
from games.printing.fonts import EM
from games.printing.shaping import Paragraph, Unprintable, shape
from games.printing.sheets import MARGIN
from games.printing.typesetting import Block, fit, one_line
from games.printing.wording import Wording

_GUTTER, _TICK_BOX, _MOST_COLUMNS = 16, 9, 5
_CALL_SIZE, _NUMBER_CALL_SIZE, _INDEX_SIZE, _TURN_SIZE = 11, 13, 9, 8
_ANY_HEIGHT, _HEADING_HEIGHT = 10_000, 50

_CALLS = ("Calls", "Read them out from the top, column by column, and tick each one.")
_INDEX = ("Index", "A square counts if the figure beside it is no later than your last call.")


def print_caller_sheet(
    manifest: Manifest, design: Design, wording: Wording, file: IO[bytes]
) -> None:
    calls = manifest.rounds[0].calls.tolist()
    turn_of = {value: turn for turn, value in enumerate(calls, 1)}
    names = _names(manifest, wording)
    turn_width = _TURN_SIZE * 0.6 * len(str(len(calls))) + 5
    sheet = _Flow(design)
    sheet.write(wording.title.block.paragraph, 22, sheet.accent)
    sheet.write(shape("Caller’s sheet. Keep it from the players: it shows who will win."), 10, GREY)
    for fact in manifest.verified:
        sheet.write(shape(fact), 10, GREY)

    def draw_call(index: int, block: Block, row: Box) -> None:
        tick, rest = row.split_left(_TICK_BOX)
        turn, name = rest.split_left(turn_width)
        sheet.drawing.outline(tick.centred(_TICK_BOX, _TICK_BOX), GREY, 0.6, radius=1.5)
        _label(sheet.drawing, str(index + 1), turn, "right")
        sheet.drawing.text(block, name.split_left(6)[1], align="left")

    size = _NUMBER_CALL_SIZE if manifest.rules.has_numbers else _CALL_SIZE
    sheet.table(
        _CALLS, [names[value] for value in calls], size, _TICK_BOX + turn_width + 6, draw_call
    )

    by_name = sorted(calls, key=lambda value: _sort_key(manifest.rules.labels[value - 1]))

    def draw_entry(index: int, block: Block, row: Box) -> None:
        name, turn = row.split_left(row.width - turn_width)
        sheet.drawing.text(block, name, align="left")
        _label(sheet.drawing, str(turn_of[by_name[index]]), turn, "right")

    sheet.table(_INDEX, [names[value] for value in by_name], _INDEX_SIZE, turn_width, draw_entry)
    sheet.save(file)


def _names(manifest: Manifest, wording: Wording) -> dict[int, Paragraph]:
    """How each value is called: an item as it is, a number with its column's letter."""
    names = {value: block.paragraph for value, block in enumerate(wording.items, 1)}
    if manifest.rules.has_numbers:
        for letter, values in zip(wording.headings, manifest.rules.column_values, strict=False):
            names |= {value: shape(f"{letter}-{value}", bold=True) for value in values}
    return names


def _sort_key(label: object) -> list[str | int]:
    """Ignores case and accents, and puts 9 before 10."""
    letters = unicodedata.normalize("NFKD", str(label).casefold())
    plain = re.sub(r"^\W+(?=\w)|[\u0300-\u036f]", "", letters)
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", plain))]


class _Flow:
    """Fills pages from the top down."""

    _room: Box

    def __init__(self, design: Design) -> None:
        self._page = Box(0, 0, *PAPERS[design.paper])
        self._document = Document(f"{design.title}: caller’s sheet", self._page)
        self._drawings: list[Drawing] = []
        self._tables = 0
        self.accent = accent_of(design).dark_enough()
        self._turn_page()

    @property
    def drawing(self) -> Drawing:
        return self._drawings[-1]

    def write(self, paragraph: Paragraph, size: float, colour: Colour = BLACK) -> None:
        block = fit(paragraph, self._room.width, _ANY_HEIGHT, size, 2)
        line, self._room = self._room.split_top(max(block.height + 2, 1.4 * size))
        self.drawing.text(block, line, colour, "left")

    def _heading(self, name: str, advice: str) -> None:
        _, self._room = self._room.split_top(12)
        self._document.add_bookmark(name, len(self._drawings) - 1)
        self.write(shape(name, bold=True), 13, self.accent)
        self.write(shape(advice), 9, GREY)
        _, self._room = self._room.split_top(4)

    def table(
        self,
        heading: tuple[str, str],
        entries: Sequence[Paragraph],
        size: float,
        beside: float,
        draw: Callable[[int, Block, Box], None],
    ) -> None:
        columns, blocks = self._set_in_columns(entries, size, beside)
        heights = [max(b.height + 2, size * 1.55 + (len(b.lines) - 1) * b.leading) for b in blocks]
        # The first table starts under the title. A later one that would not fit starts afresh.
        fitting = sum(_stack(heights, columns, self._room.height - _HEADING_HEIGHT))
        if self._tables and fitting < len(blocks):
            self._turn_page()
        self._tables += 1
        self._heading(*heading)
        done = 0
        while True:
            stacks = _stack(heights[done:], columns, self._room.height)
            boxes = self._room.inset(-_GUTTER / 2, 0).cells(columns)
            for column, count in zip(boxes, stacks, strict=True):
                rest = column.inset(_GUTTER / 2, 0)
                for index in range(done, done + count):
                    row, rest = rest.split_top(heights[index])
                    self.drawing.line(row._replace(height=0), LIGHT_GREY, 0.3)
                    draw(index, blocks[index], row)
                done += count
                self._room = self._room._replace(height=min(self._room.height, rest.height))
            if done == len(blocks):
                return
            self._turn_page()

    def _set_in_columns(
        self, entries: Sequence[Paragraph], size: float, beside: float
    ) -> tuple[int, list[Block]]:
        """As many columns as leave most entries on one line and every word whole."""
        page = self._page.inset(MARGIN)
        widths = sorted(entry.offsets[-1] * size / EM for entry in entries)
        wanted = widths[int(len(widths) * 0.85)] + beside + _GUTTER
        for columns in range(int(min(_MOST_COLUMNS, (page.width + _GUTTER) // wanted)), 1, -1):
            width = (page.width + _GUTTER) / columns - _GUTTER - beside
            with suppress(Unprintable):
                blocks = [fit(entry, width, 12 * size, size, size * 0.8) for entry in entries]
                if not any(block.breaks_a_word for block in blocks):
                    return columns, blocks
        # Whatever fits a square fits here, so the sheet never fails an order that was accepted.
        return 1, [fit(entry, page.width - beside, page.height / 2, size, 5) for entry in entries]

    def save(self, file: IO[bytes]) -> None:
        drawings, foot = self._drawings, Box(0, 16, self._page.width, 16)
        for number, drawing in enumerate(drawings, 1):
            if len(drawings) > 1:
                _label(drawing, f"Page {number} of {len(drawings)}", foot, "centre")
            self._document.add_page(str(drawing))
        self._document.save(file)

    def _turn_page(self) -> None:
        self._drawings.append(Drawing(self._document.fonts))
        self._room = self._page.inset(MARGIN)


def _label(drawing: Drawing, text: str, box: Box, align: Align) -> None:
    drawing.text(one_line(shape(text), _TURN_SIZE), box, GREY, align)


def _stack(heights: Sequence[float], columns: int, room: float) -> list[int]:
    """How many rows each column takes: as many as fit, or level columns if that is all of them."""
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
