"""Writes shapes and text as PDF operators."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Literal

from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, Colour
from games.core.printing.pdf.fonts import EmbeddedFonts, LaidOutText
from games.core.printing.pdf.pictures import Picture
from games.core.printing.text.fonts import EM, MIDLINE
from games.core.printing.text.item_style import split_for_caption
from games.core.printing.text.shaping import shape
from games.core.printing.text.symbols import Symbol
from games.core.printing.text.typesetting import Block, Stack
from games.core.text import has_rtl

Align = Literal["left", "centre", "right"]
_SHARE_ON_THE_LEFT = {"left": 0, "centre": 0.5, "right": 1}

# A rounded box is four lines and four curves. ReportLab's own takes ten times as long to write.
_ROUNDED = f"P m {'P l P P P c ' * 4}h".replace("P", "%.4f %.4f")
_CORNER_HANDLE = 0.4472

# A placed symbol has an x and a y, in 1/1000 em from the box's corner.
_Placed = tuple[Symbol, int, int]


class Drawing:
    def __init__(self, fonts: EmbeddedFonts) -> None:
        self._fonts = fonts
        self._operators: list[str] = []

    def __str__(self) -> str:
        return "\n".join(self._operators)

    def add(self, operators: str) -> None:
        self._operators.append(operators)

    @contextmanager
    def clipped(self, box: Box, radius: float = 0) -> Iterator[None]:
        self._operators.append(f"q {_path(box, radius)} W n")
        yield
        self._operators.append("Q")

    @contextmanager
    def translucent(self, opacity: int) -> Iterator[None]:
        """What is filled meanwhile hides this percentage of what lies under it."""
        self._operators.append(f"q /O{opacity} gs" if opacity < 100 else "q")
        yield
        self._operators.append("Q")

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        self._operators.append(f"{colour.operator()} {_path(box, radius)} f")

    def outline(self, box: Box, colour: Colour, width: float, radius: float = 0) -> None:
        self._stroke(_path(box, radius), colour, width)

    def line(self, box: Box, colour: Colour, width: float, dash: float = 0) -> None:
        """Draws a line from one corner of the box to the other."""
        self._operators.append(f"q [{dash or ''}] 0 d")
        self._stroke(f"{box.x:.2f} {box.y:.2f} m {box.right:.2f} {box.top:.2f} l", colour, width)
        self._operators.append("Q")

    def text(self, block: Block, box: Box, colour: Colour = BLACK, align: Align = "centre") -> None:
        self._operators.append(colour.operator())
        # A caller's sheet shows the same text in every round, so each is laid out once a file.
        key = id(block), box.width, box.height, align
        if not (known := self._fonts.laid_out.get(key)):
            known = self._fonts.laid_out[key] = self._lay_out(block, box, align)
        origins = (n for x, y in known.origins for n in (box.x + x, box.y + y))
        self._operators.append(known.operators % tuple(origins))

    def text_column(self, blocks: Sequence[Block], box: Box, colours: Iterable[Colour]) -> None:
        """Writes the blocks one under another, from the left, in the middle of the box's height."""
        lines = box.stacked([block.line_height for block in blocks])
        for block, line, colour in zip(blocks, lines, colours, strict=False):
            self.text(block, line, colour, "left")

    def item(self, stack: Stack, box: Box, colour: Colour, second_line_colour: Colour) -> None:
        if stack.emoji:
            picture, box = split_for_caption(box, stack.caption_height)
            self.text(stack.emoji, picture)
        colours = colour, second_line_colour
        for (block, place), each in zip(stack.placed_in(box), colours, strict=False):
            self.text(block, place, each)

    def picture(self, picture: Picture, box: Box, align: Align = "centre") -> float:
        """Draws the whole picture as large as fits, and returns the width left over."""
        scale = min(box.width / picture.width, box.height / picture.height)
        _, y, width, height = box.centred(picture.width * scale, picture.height * scale)
        x = box.x + (box.width - width) * _SHARE_ON_THE_LEFT[align]
        self._operators.append(
            f"q {width:.2f} 0 0 {height:.2f} {x:.2f} {y:.2f} cm /{picture.name} Do Q"
        )
        return box.width - width

    def cover_with(self, picture: Picture, box: Box) -> None:
        """Draws the picture just large enough to fill the box, and cuts off what is left over."""
        scale = max(box.width / picture.width, box.height / picture.height)
        with self.clipped(box):
            self.picture(picture, box.centred(picture.width * scale, picture.height * scale))

    def _stroke(self, path: str, colour: Colour, width: float) -> None:
        self._operators.append(f"{colour.operator(stroke=True)} {width:.2f} w {path} S")

    def _lay_out(self, block: Block, box: Box, align: Align) -> LaidOutText:
        spans, origins = [], list[tuple[float, float]]()
        for text, symbols in _spans(block, _place(block, box, align)):
            runs = list(self._runs(symbols, block.size))
            origins += (origin for _operators, origin in runs)
            shown = f"BT {' '.join(operators for operators, _origin in runs)} ET"
            if not has_rtl(text):
                # Search and copying then see the text whole, wherever its lines were broken.
                shown = f"/Span<</ActualText<feff{text.encode('utf-16-be').hex()}>>>BDC {shown} EMC"
            spans.append(shown)
        return LaidOutText(block, "\n".join(spans), origins)

    def _runs(
        self, symbols: list[_Placed], size: float
    ) -> Iterator[tuple[str, tuple[float, float]]]:
        coded = [(*self._fonts.encode(symbol), symbol.width, x, y) for symbol, x, y in symbols]
        for y, group in groupby(coded, itemgetter(4)):
            run = list(group)
            font, start = run[0][0], run[0][3]
            shown, pen = f"/{font} {size:.2f} Tf 1 0 0 1 %.2f %.2f Tm [<", start
            for its_font, code, width, x, _ in run:
                if its_font != font:
                    # The pen goes on from where it is, since a new origin would be rounded.
                    font = its_font
                    shown += f">]TJ /{font} {size:.2f} Tf [<"
                shown += code if x == pen else f">{pen - x}<{code}"
                pen = x + width
            yield f"{shown}>]TJ", (start * size / EM, y * size / EM)


class Stamp:
    """Writes short lines that differ on every card, such as its number, without shaping each."""

    def __init__(
        self, fonts: EmbeddedFonts, alphabet: str, size: float, colour: Colour, bold: bool = False
    ) -> None:
        symbols = {c: shape(f"{c}.", bold).symbols[0] for c in sorted(set(alphabet))}
        coded = {character: fonts.encode(symbol) for character, symbol in symbols.items()}
        # Make a stamp before other text is drawn, so that its symbols share a font.
        (self.font,) = {font for font, _ in coded.values()}
        # Each code is one byte, and text is translated fastest a character for a character.
        self._codes = str.maketrans({c: int(code, 16) for c, (_, code) in coded.items()})
        self._widths = {c: symbol.width * size / EM for c, symbol in symbols.items()}
        self._start = f"{colour.operator()} BT /{self.font} {size:.2f} Tf"
        self._drop = MIDLINE * size / EM

    def __call__(self, text: str, box: Box, align: Align) -> str:
        spare = box.width - sum(map(self._widths.__getitem__, text))
        x, y = box.x + spare * _SHARE_ON_THE_LEFT[align], box.y + box.height / 2 - self._drop
        codes = text.translate(self._codes).encode("latin-1").hex()
        return f"{self._start} {x:.2f} {y:.2f} Td <{codes}>Tj ET"


def _path(box: Box, radius: float) -> str:
    if not radius:
        return "{:.2f} {:.2f} {:.2f} {:.2f} re".format(*box)
    left, bottom, right, top, handle = box.x, box.y, box.right, box.top, _CORNER_HANDLE * radius
    return _ROUNDED % (
        *(left + radius, bottom, right - radius, bottom),
        *(right - handle, bottom, right, bottom + handle, right, bottom + radius),
        *(right, top - radius, right, top - handle, right - handle, top, right - radius, top),
        *(left + radius, top, left + handle, top, left, top - handle, left, top - radius),
        *(
            left,
            bottom + radius,
            left,
            bottom + handle,
            left + handle,
            bottom,
            left + radius,
            bottom,
        ),
    )


def _place(block: Block, box: Box, align: Align) -> dict[int, _Placed]:
    """Returns each symbol's position by its index. Added hyphens have negative indices."""
    paragraph, to_em, placed = block.paragraph, EM / block.size, {}
    y = (box.height + (len(block.lines) - 1) * block.leading) / 2 * to_em - paragraph.midline
    for line in block.lines:
        spare = box.width * to_em - block.width_of(line)
        x = round(spare * _SHARE_ON_THE_LEFT[align])
        baseline, offsets = round(y), paragraph.offsets
        for index in block.left_to_right(line):
            placed[index] = (paragraph.symbols[index], x, baseline)
            x += offsets[index + 1] - offsets[index]
        if block.ends_in_hyphen(line):
            placed[-line.stop] = (paragraph.hyphen, x, baseline)
        y -= block.leading * to_em
    return placed


def _spans(block: Block, placed: dict[int, _Placed]) -> Iterator[tuple[str, list[_Placed]]]:
    """Yields the whole text or, if any of it runs right to left, its words in reading order.

    Readers work out the order of such text from where it stands, so it cannot be given whole.
    """
    paragraph = block.paragraph
    if not has_rtl(paragraph.text):
        yield paragraph.text, list(placed.values())
        return
    for line in block.lines:
        for _, indices in groupby(line, lambda index: paragraph.symbols[index].text.isspace()):
            members = list(indices)
            word = [placed[index] for index in members]
            hyphen = placed.get(-members[-1] - 1)
            text = "".join(symbol.text for symbol, _, _ in word)
            yield text, sorted([*word, hyphen] if hyphen else word, key=lambda each: each[1])
