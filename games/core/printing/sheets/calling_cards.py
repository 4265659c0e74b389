"""Prints calling cards: every call on a card of its own, to cut out and draw from a hat."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import IO, Literal, NamedTuple

from games.core.language import gettext as _
from games.core.language import translated
from games.core.printing.boxes import Box
from games.core.printing.colours import DARK_GREY
from games.core.printing.pages.marks import draw_marks
from games.core.printing.pages.tiling import Sheet
from games.core.printing.papers import MM, paper_size
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.sheets.calling_card_faces import CallingCardFaces
from games.core.printing.sheets.calling_decks import CallingDeck
from games.core.printing.text.shaping import shape
from games.core.printing.text.typesetting import fit
from games.core.refusal import Refusal

CallingCardSize = Literal["small", "flashcard"]

# Cards come as near to these widths and heights, in millimetres, as the paper divides.
_NUMBER, _WORDS, _PICTURE, _FLASHCARD = (38, 45), (64, 45), (64, 67), (195, 135)
# A deck with a text too long for its cards is tried on cards so many times as large.
_GROWTH = (1, 1.4, 2, 3)
# The margin clears what office printers cannot reach. The note stands under the cards.
_MARGIN, _NOTE_HEIGHT, _NOTE_SIZE, _SMALLEST_NOTE = 20, 24, 7.5, 4
_MARKS_OVERSHOOT = 4


class _Layout(NamedTuple):
    page: Box
    # The cards are all of one size, so that a hand in the hat cannot tell them apart.
    tiles: list[Box]


def print_calling_cards(
    decks: Sequence[CallingDeck],
    title: str,
    size: CallingCardSize,
    pictures: Mapping[str, bytes],
    file: IO[bytes],
) -> None:
    """Each deck starts a page, on the paper of its own game."""
    page = Box(0, 0, *paper_size(decks[0].look.design.paper))
    language = decks[0].look.design.language
    whole_title = translated(_("{title}: calling cards", title=title), language)
    document, pages = Document(whole_title, language, page, pictures), 0
    for deck in decks:
        name = next(iter(deck.names), translated(_("Calling cards"), language))
        document.add_bookmark(name, pages)
        pages += _add_deck(document, deck, size)
    document.save(file)


def _add_deck(document: Document, deck: CallingDeck, size: CallingCardSize) -> int:
    """Returns the number of pages that it took."""
    calls = deck.calls()
    (page, tiles), faces = _typeset(deck, calls, size)
    blank = f"Blank{deck.rounds[0]}"
    document.add_form(blank, str(faces.blank(document)), tiles[0]._replace(x=0, y=0))
    sheet = replace(deck.sheet, page=page, bleed=0)
    pages = [calls[start : start + len(tiles)] for start in range(0, len(calls), len(tiles))]
    for on_page in pages:
        drawing = Drawing(document.fonts)
        for tile, call in zip(tiles, on_page, strict=False):
            drawing.add(f"q {sheet.entering(tile)} /{blank} Do")
            faces.draw(drawing, document, *call)
            drawing.add("Q")
        # Only the last page can have fewer cards, and so other lines.
        if not document.has_form(marks := f"Marks{deck.rounds[0]}x{len(on_page)}"):
            lines = Drawing(document.fonts)
            _draw_cut_lines(lines, sheet, tiles[: len(on_page)], deck)
            _write_note(lines, page, deck.look.design.language)
            document.add_form(marks, str(lines), page)
        drawing.add(f"/{marks} Do")
        document.add_page(str(drawing), page)
    return len(pages)


def _typeset(
    deck: CallingDeck, calls: Sequence[tuple[int, str]], size: CallingCardSize
) -> tuple[_Layout, CallingCardFaces]:
    """Takes the smallest cards that hold every call whole."""

    def on(layout: _Layout) -> tuple[_Layout, CallingCardFaces]:
        return layout, CallingCardFaces(deck, calls, layout.tiles[0]._replace(x=0, y=0))

    *smaller, largest = _layouts(deck, size)
    for layout in smaller:
        with suppress(Refusal):
            return on(layout)
    return on(largest)


def _layouts(deck: CallingDeck, size: CallingCardSize) -> Iterator[_Layout]:
    rules, paper = deck.look.rules, deck.look.design.paper
    small = _NUMBER if rules.has_numbers else _PICTURE if rules.pictures else _WORDS
    width, height = _FLASHCARD if size == "flashcard" else small
    for growth in _GROWTH if size == "small" else [1]:
        yield _divide(paper, width * growth * MM, height * growth * MM)
    # Bingo cards can be on paper too small for a long clue, which they do not print.
    yield _divide("a4", *paper_size("a4"))


def _divide(paper: str, width: float, height: float) -> _Layout:
    """Turns and divides the paper so that its cards come nearest to this size."""

    def divided(page: Box) -> _Layout:
        area = page.inset(_MARGIN)
        area = area.split_top(area.height - _NOTE_HEIGHT)[0]
        columns, rows = (max(1, round(n)) for n in (area.width / width, area.height / height))
        return _Layout(page, area.cells(columns, rows))

    def misfit(layout: _Layout) -> float:
        tile = layout.tiles[0]
        return abs(math.log(tile.width / width)) + abs(math.log(tile.height / height))

    sides = paper_size(paper)
    return min(divided(Box(0, 0, *sides)), divided(Box(0, 0, *sides[::-1])), key=misfit)


def _draw_cut_lines(drawing: Drawing, sheet: Sheet, tiles: list[Box], deck: CallingDeck) -> None:
    """The lines are dashed whatever the design's marks, since these are cut with scissors."""
    left, bottom, right, top = tiles[0].x, tiles[-1].y, max(t.right for t in tiles), tiles[0].top
    # Marks go between tiles, so the margins count as tiles too.
    margins = [Box(0, 0, left, bottom), Box(right, top, _MARGIN, _MARGIN)]
    design = replace(deck.look.design, cut_marks="dashed", background="")
    with drawing.clipped(Box(left, bottom, right - left, top - bottom).inset(-_MARKS_OVERSHOOT)):
        draw_marks(drawing, sheet, design, [*tiles, *margins])


def _write_note(drawing: Drawing, page: Box, language: str) -> None:
    box = page.inset(_MARGIN)._replace(height=_NOTE_HEIGHT - _MARKS_OVERSHOOT)
    note = _(
        "Drawing from a hat replaces the prepared calling order. Check a claim against the cards "
        "drawn, not against the caller’s sheet. Prizes can tie."
    )
    block = fit(
        shape(translated(note, language)), box.width, box.height, _NOTE_SIZE, _SMALLEST_NOTE
    )
    drawing.text(block, box, DARK_GREY)
