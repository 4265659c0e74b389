"""A symbol is the smallest thing that is typeset. Lengths are in 1/1000 em."""

from typing import NamedTuple

from games.core.printing.text.fonts import Font


class Ink(NamedTuple):
    left: int
    bottom: int
    right: int
    top: int


class Symbol(NamedTuple):
    """Holds glyphs that belong together, such as a syllable, and the text that they stand for."""

    font: Font
    # Each is a glyph's id, x and y.
    glyphs: tuple[tuple[int, int, int], ...]
    text: str
    width: int
    ink: Ink
    # A stacked fraction has smaller glyphs, and a bar between them.
    scale: float = 1
    bar: Ink | None = None

    @property
    def is_emoji(self) -> bool:
        return self.font.has_colours and bool(self.font.layers(self.glyphs[0][0])[0].colour)
