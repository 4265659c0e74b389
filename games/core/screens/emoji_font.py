"""Gives screens the emoji that the paper cards have, whatever the device's own look like."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path

from fontTools.otlLib.builder import buildLigatureSubstSubtable
from fontTools.ttLib import TTFont

from games.core.printing.text.fonts import Font, font_for
from games.core.printing.text.segments import graphemes
from games.core.screens import web_fonts

# The font is offered as two families, which look.css puts before and after those for text.
# Keycaps need "#" and the digits, which are blank here, so plain text must never reach them.
FAMILIES = {"card-emoji": "U+200D-10FFFF", "card-keycaps": "U+23-AE,U+20E3,U+FE0F"}
_JOINER, _SELECTOR = "\u200d", "\ufe0f"


def emoji_in(texts: Iterable[str]) -> str:
    """Returns each of the texts' emoji that the press draws with its own art."""
    art, wide = _openmoji(), "\n".join(text for text in texts if not text.isascii())
    found = (
        grapheme
        for grapheme in sorted(set(graphemes(wide)))
        if not grapheme.isascii() and ord(grapheme[0]) in art.codepoints
    )
    return "".join(grapheme for grapheme in found if font_for(grapheme, False) is art)


def version_of(emoji: str) -> str:
    """Returns a digest of all that the font is made from, since browsers keep it."""
    return hashlib.sha256(_art_and_code() + emoji.encode()).hexdigest()[:12]


def woff(emoji: str) -> bytes:
    # A name or a prize may join the same characters in another way.
    font = web_fonts.subset(_openmoji().harfbuzz.face, map(ord, emoji + _JOINER + _SELECTOR))
    _make_selectors_optional(font)
    return web_fonts.as_woff(font)


def _make_selectors_optional(font: TTFont) -> None:
    """Chromium drops U+FE0F before it looks for ligatures, and all of OpenMoji's spell it out."""
    selector = font.getBestCmap()[ord(_SELECTOR)]
    for lookup in font["GSUB"].table.LookupList.Lookup:
        pictures = {
            spelling: ligature.LigGlyph
            for table in lookup.SubTable
            for first, ligatures in table.ligatures.items()
            for ligature in ligatures
            for spelling in _spellings([first, *ligature.Component], selector)
        }
        lookup.SubTable = [buildLigatureSubstSubtable(pictures)]


def _spellings(glyphs: Sequence[str], optional: str) -> Iterator[tuple[str, ...]]:
    choices = [(glyph, "") if glyph == optional else (glyph,) for glyph in glyphs]
    return (tuple(filter(None, chosen)) for chosen in product(*choices))


@cache
def _art_and_code() -> bytes:
    code = b"".join(Path(file).read_bytes() for file in (__file__, web_fonts.__file__))
    return hashlib.sha256(_openmoji().harfbuzz.face.blob.data + code).digest()


def _openmoji() -> Font:
    font = font_for("\N{ROOSTER}", False)
    assert font
    return font
