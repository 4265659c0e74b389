"""Prints the caller's sheet: each round's calls with tick boxes, then an index to check claims."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import IO

from games.cards.manifest import Manifest, Round
from games.cards.ranges import as_ranges
from games.cards.sorting import alphabetical
from games.language import gettext as _
from games.printing.artwork import accent_of
from games.printing.boxes import Box
from games.printing.colours import BLACK, GREY, Colour
from games.printing.design import Design
from games.printing.document import Document
from games.printing.drawing import Align, Drawing
from games.printing.flow import Entry, Flow, Table, line_height
from games.printing.headings import heading_by_value
from games.printing.shaping import Paragraph, shape
from games.printing.sheets import paper_size
from games.printing.typesetting import Block, one_line
from games.printing.wording import Wording

_TICK_BOX, _GAP, _THUMBNAIL = 9, 6, 34
_CALL_SIZE, _NUMBER_CALL_SIZE, _INDEX_SIZE, _TURN_SIZE = 11, 13, 9, 8


class CallerSheet:
    def __init__(
        self, manifest: Manifest, design: Design, wording: Wording, pictures: Mapping[str, bytes]
    ) -> None:
        self._manifest, self._design, self._wording = manifest, design, wording
        self._page = Box(0, 0, *paper_size(design))
        title = _("{title}: caller’s sheet", title=design.title)
        self._document = Document(title, self._page, pictures)

        rules, names = manifest.rules, self._names()
        self._by_name = [value - 1 for value in alphabetical(rules.labels)]
        self._turn_width = _TURN_SIZE * 0.6 * len(str(len(names))) + 5
        self._thumbnail = _THUMBNAIL if rules.pictures else 0
        size = _NUMBER_CALL_SIZE if rules.has_numbers else _CALL_SIZE
        beside = _TICK_BOX + self._turn_width + _GAP + self._thumbnail
        self._calls = Table(self._entries(names), self._page, size, beside, self._thumbnail)
        self._index = Table([[n] for n in names], self._page, _INDEX_SIZE, self._turn_width, 0)

    def save(self, file: IO[bytes]) -> None:
        pages, foot = 0, Box(0, 16, self._page.width, 16)
        for round_ in self._manifest.rounds:
            drawings = self._draw(round_)
            self._document.add_bookmark(round_.banner.label or _("Calls"), pages)
            for number, drawing in enumerate(drawings, 1):
                if len(drawings) > 1:
                    text = _("Page {n} of {last}", n=number, last=len(drawings))
                    _label(drawing, " · ".join(filter(None, [round_.banner.label, text])), foot)
                self._document.add_page(str(drawing))
            pages += len(drawings)
        self._document.save(file)

    def _names(self) -> list[Paragraph]:
        """Returns each value's call: an item as it is, or a number with its column's letter."""
        rules = self._manifest.rules
        letters = heading_by_value(rules, self._design) if rules.has_numbers else {}
        lettered = [shape(f"{letter}-{value}", bold=True) for value, letter in letters.items()]
        return lettered or self._wording.names

    def _entries(self, names: list[Paragraph]) -> list[Entry]:
        pairs = zip_longest(self._manifest.rules.clues, self._wording.clues, names)
        return [[clue, name] if has_clue else [name] for has_clue, clue, name in pairs]

    def _draw(self, round_: Round) -> list[Drawing]:
        accent = accent_of(self._design, round_.banner).legible_on_white()
        flow = Flow(self._document, self._page, accent)
        flow.write(self._wording.titles[round_.banner].block.paragraph, 22, accent)
        notes = [_("Caller’s sheet. Keep it from the players: it shows who will win.")]
        if len(self._manifest.rounds) > 1:
            notes.append(
                _(
                    "Cards {numbers} play this round.",
                    numbers=as_ranges(round_.cards.numbers.tolist()),
                )
            )
        for note in [" ".join(notes), " ".join(self._manifest.verified)]:
            flow.write(shape(note), 10, GREY)
        order = (round_.calls - 1).tolist()
        self._list_calls(flow, order, accent)
        self._list_index(flow, order)
        return flow.drawings

    def _list_calls(self, flow: Flow, order: list[int], accent: Colour) -> None:
        advice = _("Read them out from the top, column by column, and tick each one.")
        if self._wording.clues:
            advice = _("Read out each clue, column by column, and tick it. Its answer is under it.")
        for turn, (index, row) in enumerate(flow.rows(_("Calls"), advice, self._calls, order), 1):
            tick, rest = row.split_left(_TICK_BOX)
            figure, rest = rest.split_left(self._turn_width)
            picture, name = rest.split_left(_GAP + self._thumbnail)
            flow.drawing.outline(tick.centred(_TICK_BOX, _TICK_BOX), GREY, 0.6, radius=1.5)
            _label(flow.drawing, str(turn), figure, "right")
            if pictures := self._manifest.rules.pictures:
                flow.drawing.picture(self._document.picture(pictures[index]), picture.inset(5, 2))
            _write_stacked(flow.drawing, self._calls.blocks[index], name, [BLACK, accent])

    def _list_index(self, flow: Flow, order: list[int]) -> None:
        advice = _("A square counts if the figure beside it is no later than your last call.")
        turn_of = {index: turn for turn, index in enumerate(order, 1)}
        for index, row in flow.rows(_("Index"), advice, self._index, self._by_name):
            name, figure = row.split_left(row.width - self._turn_width)
            _write_stacked(flow.drawing, self._index.blocks[index], name, [BLACK])
            _label(flow.drawing, str(turn_of[index]), figure, "right")


def _write_stacked(
    drawing: Drawing, blocks: Sequence[Block], box: Box, colours: Sequence[Colour]
) -> None:
    rest = box.centred(box.width, sum(map(line_height, blocks)))
    for block, colour in zip(blocks, colours, strict=False):
        line, rest = rest.split_top(line_height(block))
        drawing.text(block, line, colour, "left")


def _label(drawing: Drawing, text: str, box: Box, align: Align = "centre") -> None:
    drawing.text(one_line(shape(text), _TURN_SIZE), box, GREY, align)
