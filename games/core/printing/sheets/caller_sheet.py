"""Prints the caller's sheet: each round's calls with tick boxes, then an index to check claims."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import IO

from games.core.cards.manifest import Manifest, Round
from games.core.cards.ranges import as_ranges
from games.core.cards.sorting import alphabetical
from games.core.language import gettext as _
from games.core.language import joined, ngettext
from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, DARK_GREY, GREY, Colour
from games.core.printing.design import Design
from games.core.printing.looks import RoundLook
from games.core.printing.pages.card_text import CardText
from games.core.printing.pages.headings import heading_by_value, headings_of
from games.core.printing.pages.palette import accent_of
from games.core.printing.pages.prizes import (
    SMALLEST_PRIZE,
    Prizes,
    draw_prizes,
    height_of,
    set_prizes,
)
from games.core.printing.pages.tiling import MARGIN
from games.core.printing.papers import paper_size
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Align, Drawing
from games.core.printing.sheets.flow import Entry, Flow, Part, Table
from games.core.printing.text.fonts import EM
from games.core.printing.text.shaping import shape
from games.core.printing.text.typesetting import Block, single_line_block
from games.core.printing.themes.catalogue import THEMES

_TICK_BOX, _GAP, _THUMBNAIL = 9, 6, 34
_CALL_SIZE, _NUMBER_CALL_SIZE, _INDEX_SIZE, _TURN_SIZE = 11, 13, 9, 8
_SECOND_LINE_SHARE = 0.82
_PRIZE_SIZE, _NOTE_SIZE, _DRAW_SIZE = 10, 10, 10


def print_caller_sheet(
    manifest: Manifest,
    title: str,
    looks: Sequence[RoundLook],
    card_texts: Sequence[CardText],
    pictures: Mapping[str, bytes],
    file: IO[bytes],
) -> None:
    """Takes a look and a text for each round. Rounds of one game share their text."""
    page = Box(0, 0, *paper_size(looks[0].design.paper))
    whole_title = _("{title}: caller’s sheet", title=title)
    document = Document(whole_title, looks[0].design.language, page, pictures)
    games: dict[CardText, _GamePages] = {}
    pages, foot = 0, Box(0, 16, page.width, 16)
    for index, (look, card_text) in enumerate(zip(looks, card_texts, strict=True)):
        if not look.design.is_called:
            continue
        if card_text not in games:
            rounds = [n for n, other in enumerate(card_texts) if other is card_text]
            games[card_text] = _GamePages(manifest, rounds, look.design, card_text, document, page)
        drawings = games[card_text].draw(index, look.prizes)
        document.add_bookmark(look.banner.label or _("Calls"), pages)
        for number, drawing in enumerate(drawings, 1):
            if len(drawings) > 1:
                text = _("Page {n} of {last}", n=number, last=len(drawings))
                _label(drawing, " · ".join(filter(None, [look.banner.label, text])), foot)
            if manifest.options.marks_first_draw or manifest.draw > 1:
                _mark_draw(drawing, manifest.draw, page)
            document.add_page(str(drawing))
        pages += len(drawings)
    document.save(file)


class _GamePages:
    """Draws the pages of the rounds that play one game."""

    def __init__(
        self,
        manifest: Manifest,
        rounds: Sequence[int],
        design: Design,
        card_text: CardText,
        document: Document,
        page: Box,
    ) -> None:
        self._manifest, self._design, self._card_text = manifest, design, card_text
        self._document, self._page = document, page
        rules = self._rules = manifest.programme[rounds[0]].rules
        names = self._names()
        self._by_name = [value - 1 for value in alphabetical(rules.labels)]
        self._turn_width = _TURN_SIZE * 0.6 * len(str(len(names))) + 5
        self._thumbnail = _THUMBNAIL if rules.pictures else 0
        size = _NUMBER_CALL_SIZE if rules.has_numbers else _CALL_SIZE
        beside = _TICK_BOX + self._turn_width + _GAP + self._thumbnail
        # A value has a row for each of its clues that some round uses, and each is set only once.
        self._rows = list(
            dict.fromkeys(
                (value, manifest.clue(value, index))
                for value in rules.values
                for index in (rounds if rules.clues else rounds[:1])
            )
        )
        self._row_of = {row: place for place, row in enumerate(self._rows)}
        clues = card_text.clues
        calls = [
            [Part(clues[clue]), *names[value - 1]] if clue else names[value - 1]
            for value, clue in self._rows
        ]
        self._calls = Table(calls, self._page, size, beside, self._thumbnail)
        self._index = Table(names, self._page, _INDEX_SIZE, self._turn_width, 0)

    def _names(self) -> list[Entry]:
        """Returns each value's call: an item as it is, or a number with its column's letter."""
        rules = self._rules
        letters = heading_by_value(rules, self._design) if rules.has_numbers else {}
        lettered = [[shape(f"{letter}-{value}", bold=True)] for value, letter in letters.items()]
        return [
            [Part(name), *(Part(second, _SECOND_LINE_SHARE) for second in under)]
            for name, *under in lettered or self._card_text.names
        ]

    def draw(self, round_index: int, prizes: Prizes) -> list[Drawing]:
        round_ = self._manifest.rounds[round_index]
        accent = accent_of(self._design, round_.banner).legible_on_white()
        flow = Flow(self._document, self._page, accent)
        flow.write(self._card_text.full_titles[round_.banner], 22, accent)
        notes = [_("Caller’s sheet. Keep it from the players: it shows the coming calls.")]
        if len(self._manifest.rounds) > 1:
            notes.append(
                ngettext(
                    "Card {numbers} plays this round.",
                    "Cards {numbers} play this round.",
                    len(round_.cards),
                    numbers=as_ranges(round_.cards.numbers.tolist()),
                )
            )
        notes.append(_("This is draw {n} of the calling order.", n=self._manifest.draw))
        facts = list(self._manifest.verified)
        if round_.draw < self._manifest.draw:
            notes.append(_("This round had begun, and keeps its calls of draw {n}.", n=round_.draw))
            facts = [fact for fact in facts if fact not in self._manifest.promises]
        for note in [" ".join(notes), joined(facts)]:
            flow.write(shape(note), _NOTE_SIZE, GREY)
        if prizes:
            self._show_prizes(flow, prizes, accent)
        if round_.game.skipped_columns:
            flow.take(_GAP)
            flow.write(shape(self._skipped(round_), bold=True), _NOTE_SIZE)
        values = round_.calls.tolist()
        rows = [self._row_of[value, self._manifest.clue(value, round_index)] for value in values]
        self._list_calls(flow, rows, accent)
        self._list_index(flow, [value - 1 for value in values])
        return flow.drawings

    def _show_prizes(self, flow: Flow, prizes: Prizes, accent: Colour) -> None:
        width = self._page.inset(MARGIN + _GAP).width
        size = max(SMALLEST_PRIZE, min(_PRIZE_SIZE, width / 45))
        flow.take(_GAP)
        frame = flow.take(height_of(prizes, width, size) + 2 * _GAP)
        flow.drawing.outline(frame, accent.tint(0.5), 0.6, radius=4)
        placed = set_prizes(prizes, frame.inset(_GAP), size)
        saves_ink = THEMES[self._design.theme].saves_ink
        draw_prizes(flow.drawing, placed, accent, saves_ink)

    def _skipped(self, round_: Round) -> str:
        rules, columns = self._rules, round_.game.skipped_columns
        if rules.has_numbers:
            skipped = as_ranges(value for n in columns for value in rules.column_values[n])
        else:
            headings = headings_of(rules, self._design)
            skipped = ", ".join(_("“{text}”", text=headings[column]) for column in columns)
        return _("This round skips {skipped}, which no prize can use.", skipped=skipped)

    def _list_calls(self, flow: Flow, order: list[int], accent: Colour) -> None:
        advice = _("Read them out from the top, column by column, and tick each one.")
        if self._rules.clues:
            advice = _("Read out each clue, column by column, and tick it. Its answer is under it.")
        for turn, (index, row) in enumerate(flow.rows(_("Calls"), advice, self._calls, order), 1):
            value, clue = self._rows[index]
            tick, rest = row.split_left(_TICK_BOX)
            figure, rest = rest.split_left(self._turn_width)
            picture, name = rest.split_left(_GAP + self._thumbnail)
            flow.drawing.outline(tick.centred(_TICK_BOX, _TICK_BOX), GREY, 0.6, radius=1.5)
            _label(flow.drawing, str(turn), figure, "right")
            if pictures := self._rules.pictures:
                thumbnail = self._document.picture(pictures[value - 1])
                flow.drawing.picture(thumbnail, picture.inset(5, 2))
            colours = [BLACK, accent, accent] if clue else [BLACK, DARK_GREY]
            flow.drawing.text_column(self._calls.blocks[index], name, colours)

    def _list_index(self, flow: Flow, order: list[int]) -> None:
        advice = _("A square counts if the figure beside it is no later than your last call.")
        turn_of = {index: turn for turn, index in enumerate(order, 1)}
        called = [index for index in self._by_name if index in turn_of]
        for index, row in flow.rows(_("Index"), advice, self._index, called):
            name, figure = row.split_left(row.width - self._turn_width)
            flow.drawing.text_column(self._index.blocks[index], name, [BLACK, DARK_GREY])
            _label(flow.drawing, str(turn_of[index]), figure, "right")


def _mark_draw(drawing: Drawing, draw: int, page: Box) -> None:
    """Every page has this in its corner, so that a stray page of an old sheet can be told."""
    block = single_line_block(shape(_("Draw {n}", n=draw), bold=True), _DRAW_SIZE)
    width = block.width_of(block.lines[0]) * _DRAW_SIZE / EM + 2 * _GAP
    box = Box(page.right - MARGIN - width, page.top - MARGIN + 3, width, 1.6 * _DRAW_SIZE)
    drawing.outline(box, BLACK, 0.8, radius=3)
    drawing.text(block, box)


def _label(drawing: Drawing, text: str, box: Box, align: Align = "centre") -> None:
    drawing.text(_set_label(text), box, GREY, align)


@lru_cache(maxsize=1_024)
def _set_label(text: str) -> Block:
    return single_line_block(shape(text), _TURN_SIZE)
