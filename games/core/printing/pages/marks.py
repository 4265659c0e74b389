"""Draws the marks that show where to cut a page."""

from collections.abc import Sequence

from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, GREY, WHITE
from games.core.printing.design import Design
from games.core.printing.pages.tiling import Sheet
from games.core.printing.papers import margin_for
from games.core.printing.pdf.drawing import Drawing

# A tick starts this far from the paper's edge. Office printers leave up to 18 points of it white,
# so they may print little of a short tick.
_FROM_EDGE, _LENGTHS = 10, {"short": 10, "long": 26}
_THICKNESS, _DASH = 0.3, 3


def draw_marks(drawing: Drawing, sheet: Sheet, design: Design, pieces: Sequence[Box]) -> None:
    """A page that is cut into no pieces is at most trimmed."""
    page = sheet.page
    xs, ys = sorted({piece.x for piece in pieces})[1:], sorted({piece.y for piece in pieces})[1:]
    if sheet.bleed:
        # A print shop cuts by marks outside the page, so that none is left on a card.
        margin = margin_for(sheet.bleed)
        xs, ys = [0, *xs, page.right], [0, *ys, page.top]
        marks = _ticks(page, xs, ys, -margin, margin - sheet.bleed - 1)
    elif design.cut_marks == "dashed":
        marks = [Box(x, 0, 0, page.height) for x in xs] + [Box(0, y, page.width, 0) for y in ys]
    elif design.cut_marks == "none":
        marks = []
    else:
        marks = _ticks(page, xs, ys, _FROM_EDGE, _LENGTHS[design.cut_marks])
        for crossing in (Box(x, y, 0, 0) for x in xs for y in ys):
            marks += [crossing.inset(-3, 0), crossing.inset(0, -3)]
    is_dashed = design.cut_marks == "dashed" and not sheet.bleed
    for mark in marks if design.background and not sheet.bleed else ():
        drawing.line(mark, WHITE, 4 * _THICKNESS, _DASH * is_dashed)
    for mark in marks:
        drawing.line(mark, GREY if is_dashed else BLACK, _THICKNESS, _DASH * is_dashed)


def _ticks(page: Box, xs: list[float], ys: list[float], inset: float, length: float) -> list[Box]:
    far = inset + length
    upright = [Box(x, y, 0, length) for x in xs for y in (inset, page.top - far)]
    return upright + [Box(x, y, length, 0) for y in ys for x in (inset, page.right - far)]
