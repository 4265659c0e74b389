"""Sets a round's prizes: for each a picture of its pattern, the pattern's label and its name."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, Colour
from games.core.printing.looks import ShownPrize
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.text.fonts import EM
from games.core.printing.text.items import refuse_unprintable
from games.core.printing.text.shaping import Paragraph, han_language, shape
from games.core.printing.text.typesetting import Block, fit

Prizes = tuple[ShownPrize, ...]

SMALLEST_PRIZE = 5
_MOST_COLUMNS = 4
_GROWTH = (1.25, 1.1, 1)
# These are in ems.
_PICTURE, _TICKET_PICTURE, _GAP, _ROW_GAP, _LINE = 2.5, 1.9, 0.6, 0.5, 1.2
_WIDEST_PICTURE, _LEAST_TEXT, _WIDEST_SPACING = 3.2, 4, 2.5
# Text that is broken between words fills about this much of its lines.
_FILLED = 0.8


class SetPrize(NamedTuple):
    pattern: tuple[str, ...]
    picture: Box
    # These are the label and any name.
    texts: list[tuple[Block, Box]]


@lru_cache(maxsize=2_048)
def _paragraphs(prize: ShownPrize) -> list[Paragraph]:
    with refuse_unprintable("prizes", prize.name or prize.label):
        texts = filter(None, [prize.label, " ".join(prize.name.split())])
        return [shape(text, not n, han_language(text, False)) for n, text in enumerate(texts)]


def height_of(prizes: Prizes, width: float, size: float) -> float:
    """Estimates the height without breaking lines, since many layouts are tried."""
    return _arranged(prizes, width / size)[0] * size


def set_prizes(prizes: Prizes, box: Box, size: float, beside: bool = False) -> list[SetPrize]:
    """Fits the prizes in reading order, in the middle of the box."""
    total, columns, heights = _arranged(prizes, box.width / size)
    # Beside a grid there is height to spare, so one column of larger type is tried first.
    for larger in (size * growth for growth in _GROWTH if beside):
        if (single := _arranged(prizes, box.width / larger, 1))[0] * larger <= box.height:
            size, (total, columns, heights) = larger, single
            break
    spacing = min(2 * _ROW_GAP * size, max(0, box.height - total * size) / len(heights))
    rest = box.centred(box.width, total * size + spacing * (len(heights) - 1))
    cells: list[Box] = []
    for height in heights:
        row, rest = rest.split_top(height * size)
        _, rest = rest.split_top(_ROW_GAP * size + spacing)
        cells += row._replace(width=row.width + _GAP * size).cells(columns)
    placed = [
        _set(prize, cell._replace(width=cell.width - _GAP * size), size)
        for prize, cell in zip(prizes, cells, strict=False)
    ]
    return _gathered(placed, columns, box, size)


def draw_prizes(
    drawing: Drawing, prizes: Sequence[SetPrize], accent: Colour, saves_ink: bool
) -> None:
    for pattern, picture, texts in prizes:
        side = picture.height / len(pattern)
        squares = picture.cells(len(pattern[0]), len(pattern))
        for mark, square in zip("".join(pattern), squares, strict=True):
            if mark == "1":
                drawing.fill(square.inset(side * 0.09), accent)
            elif saves_ink:
                drawing.outline(square.inset(side * 0.1), accent.tint(0.5), 0.2)
            else:
                drawing.fill(square.inset(side * 0.09), accent.tint(0.22))
        for (block, box), colour in zip(texts, (accent, BLACK), strict=False):
            drawing.text(block, box, colour, "left")


def _picture_size(prize: ShownPrize) -> tuple[float, float]:
    rows, columns = len(prize.picture), len(prize.picture[0])
    # A wide picture is lower, and no wider than a ticket's, to leave its words room.
    height = _PICTURE if rows >= columns else min(_TICKET_PICTURE, _WIDEST_PICTURE * rows / columns)
    return height * columns / rows, height


def _text_heights(prize: ShownPrize, width: float) -> Iterator[float]:
    for paragraph in _paragraphs(prize):
        length = (paragraph.offsets[-1] + 2 * paragraph.overhang) / EM
        lines = 1 if length <= width else math.ceil(length / (width * _FILLED))
        yield lines * max(_LINE, (paragraph.ascent + paragraph.descent + 100) / EM)


@lru_cache(maxsize=4_096)
def _arranged(
    prizes: Prizes, width: float, most_columns: int = _MOST_COLUMNS
) -> tuple[float, int, list[float]]:
    """Returns the least height, the columns that give it and each row's height, all in ems."""
    across, down = _picture_size(prizes[0])
    choices: list[tuple[float, int, list[float]]] = []
    for columns in range(1, min(len(prizes), most_columns) + 1):
        text = (width + _GAP) / columns - across - 2 * _GAP
        if text < _LEAST_TEXT and choices:
            break
        own = [max(down, sum(_text_heights(prize, max(text, 1)))) for prize in prizes]
        rows = [max(own[start : start + columns]) for start in range(0, len(own), columns)]
        choices.append((sum(rows) + _ROW_GAP * (len(rows) - 1), columns, rows))
    return min(choices)


def _set(prize: ShownPrize, cell: Box, size: float) -> SetPrize:
    across, down = (ems * size for ems in _picture_size(prize))
    picture, rest = cell.split_left(across)
    _, rest = rest.split_left(_GAP * size)
    shares = list(_text_heights(prize, max(rest.width / size, 1)))
    with refuse_unprintable("prizes", prize.name or prize.label):
        blocks = [
            fit(paragraph, rest.width, rest.height * share / sum(shares), size, SMALLEST_PRIZE, 1)
            for paragraph, share in zip(_paragraphs(prize), shares, strict=True)
        ]
    # Pictures in a row stand level, however many lines their names take.
    picture, _ = picture.split_top(down)
    height = sum(block.line_height for block in blocks)
    _, rest = rest.split_top(max(0, down - height) / 2)
    texts = []
    for block in blocks:
        line, rest = rest.split_top(block.line_height)
        texts.append((block, line))
    return SetPrize(prize.picture, picture, texts)


def _gathered(prizes: list[SetPrize], columns: int, box: Box, size: float) -> list[SetPrize]:
    """Moves the columns to be evenly spaced about the middle of the box."""

    def width_of(prize: SetPrize) -> float:
        return max(
            line.x - prize.picture.x + max(map(block.width_of, block.lines)) * block.size / EM
            for block, line in prize.texts
        )

    widths = [max(map(width_of, prizes[column::columns])) for column in range(columns)]
    spare = box.width - sum(widths)
    spacing = min(_WIDEST_SPACING * size, spare / max(1, columns - 1))
    left = box.x + (spare - spacing * (columns - 1)) / 2
    moved = []
    for index, (pattern, picture, texts) in enumerate(prizes):
        x = left + sum(widths[: index % columns]) + spacing * (index % columns)
        lines = [(block, line._replace(x=line.x + x - picture.x)) for block, line in texts]
        moved.append(SetPrize(pattern, picture._replace(x=x), lines))
    return moved
