"""Makes the fonts that a PDF embeds, from just the symbols that it shows.

They are Type 3 fonts in which one character is one shaped cluster. That works for any source
font, colour emoji too, and maps each character back to its exact text for search and copying.
Each holds the symbols of one typeface, and has its name.
"""

import hashlib
import string
from functools import lru_cache
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFDocument

from games.core.printing.pdf.objects import RawObject, added, compressed_stream, stream
from games.core.printing.text.fonts import EM, outline
from games.core.printing.text.symbols import Symbol
from games.core.text import has_rtl

# Code 0 is a blank of half an em, from which some readers judge the size of the type.
_BLANK = stream(b"", b"%d 0 0 0 0 0 d1" % (EM // 2))
# A font could hold 255, but veraPDF takes a Type 3 font's codes above 127 for negative numbers.
_SYMBOLS_A_FONT = 127


class LaidOutText(NamedTuple):
    # It is kept here so that no other block takes its id.
    block: object
    # These have a place for each origin, which is measured from the corner of the text's box.
    operators: str
    origins: list[tuple[float, float]]


class EmbeddedFonts:
    def __init__(self) -> None:
        self._codes: dict[Symbol, tuple[str, str]] = {}
        # Pages name each font by a key. Each typeface has one font that is still being filled.
        self._symbols: dict[str, list[Symbol]] = {}
        self._open_keys: dict[str, str] = {}
        # Laid-out text names these fonts' codes, so it holds for one file only.
        self.laid_out: dict[object, LaidOutText] = {}

    def encode(self, symbol: Symbol) -> tuple[str, str]:
        """Returns the key of the symbol's font, and its code in hex."""
        if not (known := self._codes.get(symbol)):
            key = self._open_keys.get(symbol.font.name)
            if not key or len(self._symbols[key]) == _SYMBOLS_A_FONT:
                key = self._open_keys[symbol.font.name] = f"F{len(self._symbols)}"
            (symbols := self._symbols.setdefault(key, [])).append(symbol)
            known = self._codes[symbol] = key, f"{len(symbols):02x}"
        return known

    @property
    def use_openmoji(self) -> bool:
        return any(symbol.font.is_openmoji for symbol in self._codes)

    def embed(self, document: PDFDocument) -> dict[str, dict[str, Any]]:
        """Returns the entries of each font's dictionary, by the font's key."""
        return {key: self._font(document, symbols) for key, symbols in self._symbols.items()}

    def _font(self, document: PDFDocument, symbols: list[Symbol]) -> dict[str, Any]:
        streams = [_BLANK, *map(_glyph_stream, symbols)]
        glyphs = {b"/g%d" % code: added(document, RawObject(s)) for code, s in enumerate(streams)}
        widths = [EM // 2, *(symbol.width for symbol in symbols)]
        lefts, bottoms, rights, tops = zip(*(symbol.ink for symbol in symbols), strict=True)
        bounds = PDFArray([min(lefts), min(bottoms), max(rights), max(tops)])
        alphas = {
            layer.alpha for s in symbols for g, _, _ in s.glyphs for layer in s.font.layers(g)
        }
        states = {f"A{alpha}": f"<</ca {alpha / 255:.3f}>>" for alpha in alphas - {255}}
        name = f"/{_subset_tag(streams)}+{symbols[0].font.name}"
        unicode_map = compressed_stream(b"", _unicode_map(symbols).encode())
        descriptor = {"Type": "/FontDescriptor", "FontName": name, "Flags": 4, "ItalicAngle": 0}
        return {
            "Type": "/Font",
            "Subtype": "/Type3",
            "Name": name,
            # A Type 3 font need not have this, but it is where some programs look.
            "BaseFont": name,
            "FontDescriptor": document.Reference(PDFDictionary(descriptor | {"FontBBox": bounds})),
            "FontBBox": bounds,
            "FontMatrix": f"[{1 / EM} 0 0 {1 / EM} 0 0]",
            "CharProcs": b"<<%s>>" % b"".join(b"%s %s" % glyph for glyph in glyphs.items()),
            "Encoding": b"<</Differences[0%s]>>" % b"".join(glyphs),
            "FirstChar": 0,
            "LastChar": len(symbols),
            "Widths": f"[{' '.join(map(str, widths))}]",
            "Resources": PDFDictionary({"ExtGState": PDFDictionary(states)}),
            "ToUnicode": document.Reference(RawObject(unicode_map)),
        }


def _subset_tag(glyphs: list[bytes]) -> str:
    """Six capitals mark a part of a typeface, so that a shop's software never merges two parts."""
    digest = hashlib.sha256(b"".join(glyphs)).digest()
    return "".join(string.ascii_uppercase[byte % 26] for byte in digest[:6])


@lru_cache(maxsize=2_000)
def _glyph_stream(symbol: Symbol) -> bytes:
    """It is cached, since every file shows much the same letters."""
    parts, coloured = [], False
    for glyph, x, y in symbol.glyphs:
        for layer in symbol.font.layers(glyph):
            paint = f"/A{layer.alpha} gs" if layer.alpha < 255 else ""
            if layer.colour:
                coloured = True
                paint += f" {layer.colour.operator()}"
            if path := outline(symbol.font, layer.glyph):
                parts.append(f"q {paint} 1 0 0 1 {x} {y} cm {path} f Q")
    if symbol.bar:
        left, bottom, right, top = symbol.bar
        bar = f"{left} {bottom} {right - left} {top - bottom} re f"
        parts = [bar, f"{symbol.scale} 0 0 {symbol.scale} 0 0 cm", *parts]
    metrics = "d0" if coloured else "{} {} {} {} d1".format(*symbol.ink)
    return compressed_stream(b"", "\n".join([f"{symbol.width} 0 {metrics}", *parts]).encode())


def _unicode_map(symbols: list[Symbol]) -> str:
    # Readers reverse right-to-left text a character at a time, so a cluster's is stored reversed.
    texts = (s.text[::-1] if has_rtl(s.text) else s.text for s in symbols)
    pairs = [
        f"<{code:02x}> <{text.encode('utf-16-be').hex()}>" for code, text in enumerate(texts, 1)
    ]
    # The format allows a hundred pairs a section.
    sections = [pairs[start : start + 100] for start in range(0, len(pairs), 100)]
    return "\n".join(
        [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <00> <ff> endcodespacerange",
            *("\n".join([f"{len(lines)} beginbfchar", *lines, "endbfchar"]) for lines in sections),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    )
