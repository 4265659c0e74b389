"""Turns text into glyphs, by direction, font fallback and shaping. Lengths are in 1/1000 em."""

import re
import string
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby, pairwise, repeat
from operator import gt, lt, sub
from typing import Any

import uharfbuzz as hb

from games.core.language import gettext as _
from games.core.printing.text.fonts import MIDLINE, Font, font_for, main_font
from games.core.printing.text.fractions import fractions_in, stacked
from games.core.printing.text.segments import graphemes
from games.core.printing.text.symbols import Ink, Symbol

# Marks that stand above their letter have this combining class in Unicode.
_ABOVE = 230
# These are Unicode's categories Cc, Cs, Zl and Zp.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]")
_KANA = re.compile("[\u3041-\u30fa]")


class Unprintable(Exception):
    """The message completes a sentence that starts with the text."""


_NO_INK = Ink(0, 0, 0, 0)
# Each is a glyph's id, x and y.
_Glyphs = tuple[tuple[int, int, int], ...]


@dataclass(frozen=True, slots=True, eq=False)
class Paragraph:
    """Holds shaped text on one endless line, in reading order."""

    text: str
    symbols: tuple[Symbol, ...]
    # These give each symbol's first character and distance from the start, and then the end's.
    starts: "array[int]"
    offsets: "array[int]"
    # Symbols with an odd embedding level run right to left.
    levels: bytes
    # Ink reaches this far beyond a symbol's own width, below the baseline, and above it.
    overhang: int
    descent: int
    ascent: int
    midline: int
    # This ends a line on which a word is broken.
    hyphen: Symbol


def shape(
    text: str,
    bold: bool = False,
    language: str = "und",
    chosen: Font | None = None,
    stack_fractions: bool = False,
) -> Paragraph:
    """Whatever the chosen font lacks is set in ours."""
    if odd := _CONTROL.search(text):
        raise Unprintable(_("holds the control character U+{n:04X}. Remove it", n=ord(odd[0])))
    codepoints, levels = [*map(ord, text)], _levels(text)
    starts: list[int] = []
    symbols: list[Symbol] = []
    advances: list[int] = []
    for run, font in _runs(text, levels, bold, chosen):
        backwards = levels[run.start] % 2 == 1
        firsts, glyphs, widths = _clusters(font.shape(codepoints, run, backwards, language))
        texts: Iterable[str] = text[run.start : run.stop]
        if len(firsts) < len(run):
            texts = [text[start:end] for start, end in pairwise([*firsts, run.stop])]
        starts += firsts
        symbols += map(_symbol, repeat(font), glyphs, texts)
        advances += widths
    for span in fractions_in(text) if stack_fractions else ():
        # A font's own ligature may reach beyond the fraction, which then stays as the font has it.
        if {span.start, span.stop} <= {*starts, len(text)}:
            first, stop = bisect_left(starts, span.start), bisect_left(starts, span.stop)
            font = chosen if chosen and _has_all(chosen, string.digits) else main_font(bold)
            fraction = stacked(text[span.start : span.stop], font)
            starts[first:stop], symbols[first:stop] = [span.start], [fraction]
            advances[first:stop] = [fraction.width]
    if chosen and not any(each.font is chosen and each.text.isalnum() for each in symbols):
        chosen = None
    lefts, bottoms, rights, tops = zip(
        *[symbol.ink for symbol in symbols] or [_NO_INK], strict=True
    )
    if not any(map(gt, rights, lefts)):
        raise Unprintable(_("shows nothing when printed. Replace it"))
    return Paragraph(
        text,
        tuple(symbols),
        starts=array("i", [*starts, len(text)]),
        offsets=array("i", accumulate(advances, initial=0)),
        levels=bytes(map(levels.__getitem__, starts)),
        overhang=max(0, -min(lefts), max(map(sub, rights, advances))),
        descent=-min(bottoms),
        ascent=max(tops),
        midline=chosen.midline if chosen else MIDLINE,
        hyphen=_hyphen(chosen),
    )


@lru_cache(maxsize=40)
def _hyphen(chosen: Font | None) -> Symbol:
    font = chosen if chosen and chosen.shows("-") else main_font(False)
    _firsts, glyphs, _widths = _clusters(font.shape([ord("-")], range(1), False, "und"))
    return _symbol(font, glyphs[0], "-")


def _has_all(chosen: Font, characters: str) -> bool:
    return all(font_for(each, False, None, chosen) is chosen for each in set(characters))


def has_kana(text: str) -> bool:
    return bool(_KANA.search(text))


def han_language(text: str, among_kana: bool) -> str:
    """Japanese and the two Chinese scripts draw some shared characters differently.

    A text without kana is still Japanese if its list has kana and Japan's character set holds it.
    """
    if text.isascii() or not any("\u3000" <= character <= "\u9fff" for character in text):
        return "und"
    if has_kana(text) or (among_kana and _han_fits(text, "cp932")):
        return "ja"
    return "zh-Hans" if _han_fits(text, "gb2312") or not _han_fits(text, "big5") else "zh-Hant"


def _han_fits(text: str, encoding: str) -> bool:
    return all(han.encode(encoding, "ignore") for han in re.findall("[\u4e00-\u9fff]", text))


def _levels(text: str) -> list[int]:
    """Returns each character's embedding level, by Unicode's bidirectional algorithm."""
    if text.isascii() or {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, set(text))):
        return [0] * len(text)
    # It is imported late, so that left-to-right text does not wait for it to load.
    from icu import Bidi, UnicodeString

    bidi = Bidi()
    bidi.setPara(UnicodeString(text), Bidi.DEFAULT_LTR)
    # ICU counts UTF-16 units, of which an emoji takes two.
    units = accumulate((1 + (ord(c) > 0xFFFF) for c in text[:-1]), initial=0)
    return [bidi.getLevelAt(unit) for unit in units]


def _runs(
    text: str, levels: list[int], bold: bool, chosen: Font | None
) -> Iterator[tuple[range, Font]]:
    """Yields stretches of one direction, script and font."""
    if text and text.isascii() and (not chosen or _has_all(chosen, text)):
        yield range(len(text)), chosen or main_font(bold)
        return
    start = 0
    for (_level, _script, font), alike in groupby(
        _classify(text, levels, bold, chosen), lambda each: each[1]
    ):
        length = sum(len(grapheme) for grapheme, _ in alike)
        yield range(start, start + length), font
        start += length


def _classify(
    text: str, levels: list[int], bold: bool, chosen: Font | None
) -> Iterator[tuple[str, tuple[int, str | None, Font]]]:
    position, script = 0, None
    font: Font | None = None
    for grapheme in graphemes(text):
        # Spaces and punctuation have no script, and stay in the font of the text before them.
        own_script = _script(grapheme)
        before = None if own_script or grapheme.isalnum() or font is chosen else font
        font = font_for(grapheme, bold, before, chosen)
        if font is None:
            named = ", ".join(f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in grapheme)
            raise Unprintable(
                _(
                    "holds a character that no installed font has ({named}). "
                    "Replace the character, or have a font for it added",
                    named=named,
                )
            )
        script = own_script or script
        yield grapheme, (levels[position], script, font)
        position += len(grapheme)


@lru_cache(maxsize=20_000)
def _script(grapheme: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(grapheme)
    buffer.guess_segment_properties()
    return str(buffer.script) if buffer.script else None


def _clusters(buffer: Any) -> tuple[Sequence[int], Sequence[_Glyphs], Sequence[int]]:
    """Returns the clusters' first characters, their glyphs and their advances, in reading order."""
    infos, places = buffer.glyph_infos, buffer.glyph_positions
    firsts, advances = [info.cluster for info in infos], [place.x_advance for place in places]
    placed = zip(infos, places, strict=True)
    glyphs = [((info.codepoint, place.x_offset, place.y_offset),) for info, place in placed]
    # Most text runs from left to right, with one glyph to a cluster.
    if all(map(lt, firsts, firsts[1:])):
        return firsts, glyphs, advances
    joined: dict[int, _Glyphs] = dict.fromkeys(sorted(firsts), ())
    widths = dict.fromkeys(joined, 0)
    for first, ((glyph, x, y),), advance in zip(firsts, glyphs, advances, strict=True):
        joined[first] += ((glyph, widths[first] + x, y),)
        widths[first] += advance
    return list(joined), list(joined.values()), list(widths.values())


@lru_cache(maxsize=20_000)
def _symbol(font: Font, glyphs: _Glyphs, text: str) -> Symbol:
    if len(glyphs) == 2 and text[0].isdigit() and unicodedata.combining(text[-1]) == _ABOVE:
        glyphs = (glyphs[0], _centred_above(font, glyphs[0][0], glyphs[1][0]))
    xs, ys = [], []
    for glyph, x, y in glyphs:
        if (extents := font.harfbuzz.get_glyph_extents(glyph)) and extents.width:
            xs += [x + extents.x_bearing, x + extents.x_bearing + extents.width]
            ys += [y + extents.y_bearing, y + extents.y_bearing + extents.height]
    ink = Ink(min(xs), min(ys), max(xs), max(ys)) if xs else _NO_INK
    width = max(x + font.harfbuzz.get_glyph_h_advance(glyph) for glyph, x, _ in glyphs)
    return Symbol(font, glyphs, text, width, ink)


def _centred_above(font: Font, digit: int, mark: int) -> tuple[int, int, int]:
    """Places the dot or bar of a recurring decimal, since fonts place marks only on letters."""
    below, above = font.harfbuzz.get_glyph_extents(digit), font.harfbuzz.get_glyph_extents(mark)
    x = below.x_bearing + below.width // 2 - above.x_bearing - above.width // 2
    return mark, x, below.y_bearing + 80 - above.y_bearing - above.height
