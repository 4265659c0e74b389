"""Cuts fonts down to what a browser needs, since a hall's network is shared by every phone."""

import hashlib
import io
import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import uharfbuzz as hb
from fontTools.ttLib import TTFont, newTable

from games.core.printing.text.fonts import Font
from games.core.printing.text.typefaces import TYPEFACES
from games.core.refusal import Refusal

logger = logging.getLogger(__name__)

# A browser fetches a part only if the page has one of its characters, and uses its own fonts for
# any that neither part has.
PARTS = {
    "latin": ((0x20, 0x17F), (0x2010, 0x203A), (0x20AC, 0x20AC), (0x2212, 0x2212)),
    "extended": ((0x180, 0x52F), (0x1E00, 0x1FFF)),
}
# These entries of the name table hold the licence.
_LICENCE = (13, 14)
_FAMILY, _STYLE, _UNIQUE_NAME, _FULL_NAME, _POSTSCRIPT_NAME = 1, 2, 3, 4, 6
_WINDOWS_ENGLISH = (3, 1, 0x409)


def unicode_range(part: str) -> str:
    return ",".join(f"U+{first:X}-{last:X}" for first, last in PARTS[part])


@cache
def version_of(typeface: str, bold: bool) -> str:
    """Returns a digest of all that the typeface's web fonts are made from, this code too."""
    source = TYPEFACES[typeface].path(bold).read_bytes() + Path(__file__).read_bytes()
    return hashlib.sha256(source + repr(TYPEFACES[typeface]).encode()).hexdigest()[:12]


@cache
def typeface_woff(typeface: str, bold: bool, part: str) -> bytes:
    chosen = TYPEFACES[typeface]
    codepoints = (code for first, last in PARTS[part] for code in range(first, last + 1))
    face = hb.Face(chosen.path(bold).read_bytes())
    return as_woff(subset(face, codepoints, chosen.weights[bold]))


def own_font_woff(data: bytes, text: str) -> bytes | None:
    """Keeps the letters of the text that the press would take from this font, and no others.

    Returns None if the font cannot be cut. That reads tables which printing never does.
    """
    font, shown = Font(data, 400), []
    for character in set(text):
        with suppress(Refusal):
            if font.shows(character):
                shown.append(ord(character))
    try:
        return as_woff(subset(hb.Face(data), shown))
    except Exception:
        # HarfBuzz and fontTools raise errors of many kinds for a broken file.
        logger.warning("An uploaded font could not be cut for screens.", exc_info=True)
        return None


def subset(face: hb.Face, codepoints: Iterable[int], weight: int | None = None) -> TTFont:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(set(codepoints))
    # A letter that the device has no font for then shows as a box, and not as an empty square.
    wanted.flags |= hb.SubsetFlags.NOTDEF_OUTLINE
    # Unless it is told of them, Apple's renderer may leave holes where strokes overlap.
    wanted.flags |= hb.SubsetFlags.SET_OVERLAPS_FLAG
    # The Open Font License reserves some fonts' names for whole copies, so the names are left out.
    wanted.name_id_set.clear()
    wanted.name_id_set.update({0, *_LICENCE})
    wanted.layout_feature_tag_set.add(int.from_bytes(b"lnum"))
    if weight and face.has_var_data:
        wanted.pin_all_axes_to_default(face)
        wanted.pin_axis_location(face, "wght", weight)
    cut = hb.subset(face, wanted).blob.data
    font = TTFont(io.BytesIO(cut), recalcTimestamp=False)
    _give_name(font, f"Card-{hashlib.sha256(cut).hexdigest()[:12]}")
    return font


def _give_name(font: TTFont, name: str) -> None:
    """Apple's renderer knows a font by its PostScript name, so each cut needs one of its own."""
    if "name" not in font:
        font["name"] = newTable("name")
        font["name"].names = []
    names = dict.fromkeys((_FAMILY, _UNIQUE_NAME, _FULL_NAME, _POSTSCRIPT_NAME), name)
    for entry, text in (names | {_STYLE: "Regular"}).items():
        font["name"].removeNames(nameID=entry)
        font["name"].setName(text, entry, *_WINDOWS_ENGLISH)


def as_woff(font: TTFont) -> bytes:
    file = io.BytesIO()
    font.flavor = "woff"
    font.save(file)
    return file.getvalue()
