"""Prints an event's results, and its treasurer's report."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from games.core.language import current_language
from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, GREY, LIGHT_GREY, Colour
from games.core.printing.pages.tiling import MARGIN
from games.core.printing.papers import paper_size
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.text.shaping import Unprintable, han_language, has_kana, shape
from games.core.printing.text.typesetting import Block, fit

_ANY_HEIGHT, _FIGURES_WIDTH = 10_000, 130
# So many lines move to the next page together: a round, its start, a prize and a winner.
_LINES_WITH_A_HEADING = 4


class Line(NamedTuple):
    text: str
    size: float = 11
    space_above: float = 0
    is_heading: bool = False
    is_quiet: bool = False
    colour: str = ""
    # This stands at the right, as in a column of accounts.
    figure: str = ""
    # The next line explains this one, and stays on its page.
    has_a_sequel: bool = False


def print_results(title: str, lines: Sequence[Line], paper: str) -> bytes:
    """The lines are in the current language."""
    page, file = Box(0, 0, *paper_size(paper)), io.BytesIO()
    document = Document(title, current_language(), page, {})
    drawing, room = Drawing(document.fonts), page.inset(MARGIN)
    pages = [drawing]
    blocks = [_typeset(line, room.width - _FIGURES_WIDTH * bool(line.figure)) for line in lines]
    figures = {n: _typeset(n._replace(text=n.figure), _FIGURES_WIDTH) for n in lines if n.figure}
    heights = [max(b.height + 2, 1.4 * line.size) for line, b in zip(lines, blocks, strict=True)]
    taken = [line.space_above + height for line, height in zip(lines, heights, strict=True)]
    for index, (line, block, height) in enumerate(zip(lines, blocks, heights, strict=True)):
        kept_together = _LINES_WITH_A_HEADING if line.is_heading else 1 + line.has_a_sequel
        if sum(taken[index : index + kept_together]) > room.height:
            pages.append(drawing := Drawing(document.fonts))
            room = page.inset(MARGIN)
        box, room = room.split_top(line.space_above)[1].split_top(height)
        colour = Colour.from_hex(line.colour).legible_on_white() if line.colour else BLACK
        drawing.text(block, box, GREY if line.is_quiet else colour, "left")
        if line.figure:
            drawing.text(figures[line], box, BLACK, "right")
            drawing.line(box._replace(y=box.top + line.space_above / 2, height=0), LIGHT_GREY, 0.3)
    foot = Box(MARGIN, MARGIN / 2, page.width - 2 * MARGIN, 12)
    numbers = [_typeset(Line(f"{n + 1} / {len(pages)}", 9), foot.width) for n in range(len(pages))]
    for drawing, number in zip(pages, numbers, strict=True):
        if len(pages) > 1:
            drawing.text(number, foot, GREY, "right")
        document.add_page(str(drawing))
    document.save(file)
    return file.getvalue()


def _typeset(line: Line, width: float) -> Block:
    try:
        paragraph = shape(line.text, line.is_heading, han_language(line.text, has_kana(line.text)))
    except Unprintable:
        # An event can be renamed after its cards are printed, to anything at all.
        paragraph = shape(line.text.encode("ascii", "replace").decode(), line.is_heading)
    return fit(paragraph, width, _ANY_HEIGHT, line.size, 2)
