"""Builds a stacked fraction as one symbol, so that no line breaks it. Lengths are in 1/1000 em."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from games.core.printing.text.fonts import Font
from games.core.printing.text.symbols import Ink, Symbol

# A date such as 3/4/2026 and a quotient of decimals such as 1.5/2 are left as they are.
_FRACTION = re.compile(
    r"(?<![0-9/⁄])(?<![0-9][.,])[0-9]{1,4}[/⁄][0-9]{1,4}(?![0-9/⁄]|[.,][0-9])|[¼-¾⅐-⅞]"
)
_SCALE, _BAR, _CLEARANCE, _SIDE = 0.78, 56, 110, 70


def fractions_in(text: str) -> Iterator[range]:
    return (range(*found.span()) for found in _FRACTION.finditer(text))


def parts_of(fraction: str) -> list[str]:
    """Returns the numerator and the denominator."""
    return re.split("[/⁄]", unicodedata.normalize("NFKC", fraction))


@lru_cache(maxsize=2_000)
def stacked(text: str, font: Font) -> Symbol:
    (above, above_width), (below, below_width) = (_row(digits, font) for digits in parts_of(text))
    width = round(max(above_width, below_width) * _SCALE) + 4 * _SIDE
    bar = Ink(_SIDE, font.midline - _BAR // 2, width - _SIDE, font.midline + _BAR // 2)
    extents = [font.harfbuzz.get_glyph_extents(glyph) for glyph, _ in (*above, *below)]
    top, bottom = max(e.y_bearing for e in extents), min(e.y_bearing + e.height for e in extents)
    rows = (
        (above, above_width, (bar.top + _CLEARANCE) / _SCALE - bottom),
        (below, below_width, (bar.bottom - _CLEARANCE) / _SCALE - top),
    )
    glyphs = tuple(
        (glyph, round((width / _SCALE - row_width) / 2) + x, round(y))
        for row, row_width, y in rows
        for glyph, x in row
    )
    reach = _CLEARANCE + round((top - bottom) * _SCALE) + 1
    ink = Ink(0, bar.bottom - reach, width, bar.top + reach)
    return Symbol(font, glyphs, text, width, ink, _SCALE, bar)


def _row(digits: str, font: Font) -> tuple[list[tuple[int, int]], int]:
    """Returns each glyph with its distance from the left, and the width of them all."""
    buffer = font.shape([*map(ord, digits)], range(len(digits)), False, "und")
    glyphs, x = [], 0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((info.codepoint, x))
        x += position.x_advance
    return glyphs, x
