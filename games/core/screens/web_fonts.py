"""Cuts fonts down to what a browser needs, since a hall's network is shared by every phone."""

import hashlib
import io
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from games.core.printing.text.fonts import Font
from games.core.printing.text.typefaces import TYPEFACES
from games.core.refusal import Refusal

# A browser fetches a part only if the page has one of its characters, and uses its own fonts for
# any that neither part has.
PARTS = {
    "latin": ((0x20, 0x17F), (0x2010, 0x203A), (0x20AC, 0x20AC), (0x2212, 0x2212)),
    "extended": ((0x180, 0x52F), (0x1E00, 0x1FFF)),
}
# These entries of the name table hold the licence.
_LICENCE = (13, 14)


def unicode_range(part: str) -> str:
    return ",".join(f"U+{first:X}-{last:X}" for first, last in PARTS[part])


@cache
def version_of(typeface: str, bold: bool) -> str:
    """Returns a digest of all that the typeface's web fonts are made from."""
    source = TYPEFACES[typeface].path(bold).read_bytes()
    return hashlib.sha256(source + repr((TYPEFACES[typeface], PARTS)).encode()).hexdigest()[:12]


@cache
def typeface_woff(typeface: str, bold: bool, part: str) -> bytes:
    chosen = TYPEFACES[typeface]
    codepoints = (code for first, last in PARTS[part] for code in range(first, last + 1))
    face = hb.Face(chosen.path(bold).read_bytes())
    return as_woff(subset(face, codepoints, chosen.weights[bold]))


def own_font_woff(data: bytes, text: str) -> bytes:
    """Keeps the letters of the text that the press would take from this font, and no others."""
    font, shown = Font(data, 400), []
    for character in set(text):
        with suppress(Refusal):
            if font.shows(character):
                shown.append(ord(character))
    return as_woff(subset(hb.Face(data), shown))


def subset(face: hb.Face, codepoints: Iterable[int], weight: int | None = None) -> TTFont:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(set(codepoints))
    # A letter that the device has no font for then shows as a box, and not as an empty square.
    wanted.flags |= hb.SubsetFlags.NOTDEF_OUTLINE
    # The Open Font License reserves some fonts' names for whole copies, so the names are left out.
    wanted.name_id_set.clear()
    wanted.name_id_set.update({0, *_LICENCE})
    wanted.layout_feature_tag_set.add(int.from_bytes(b"lnum"))
    if weight and face.has_var_data:
        wanted.pin_all_axes_to_default(face)
        wanted.pin_axis_location(face, "wght", weight)
    return TTFont(io.BytesIO(hb.subset(face, wanted).blob.data), recalcTimestamp=False)


def as_woff(font: TTFont) -> bytes:
    file = io.BytesIO()
    font.flavor = "woff"
    font.save(file)
    return file.getvalue()
