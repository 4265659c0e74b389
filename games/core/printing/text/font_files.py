"""Checks an organiser's own font, and reads it back by the name that a design gives it."""

import io
from collections.abc import Callable
from pathlib import Path

from games.core.language import gettext as _
from games.core.refusal import Refusal

MAX_FONT_BYTES = 25 * 2**20
# These tables decide which shape prints for a letter, and where. A fault in others does no harm.
_ESSENTIAL, _OUTLINES = ("cmap", "hmtx"), ("glyf", "CFF ", "CFF2")
_CHECKED = (*_ESSENTIAL, *_OUTLINES, "loca", "GSUB", "GPOS", "gvar")
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")

_read_stored: Callable[[str], bytes] | None = None


def read_stored_with(read: Callable[[str], bytes]) -> None:
    """The site says here how to fetch a font from its storage."""
    global _read_stored
    _read_stored = read


def read_font(name: str) -> bytes:
    """The command names a font by its whole path, and the site by its name in storage."""
    path = Path(name)
    if _read_stored and not path.is_absolute():
        return _read_stored(name)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FONT_BYTES + 1)
    except OSError as error:
        message = _(
            "Cannot read the font {path} ({why}). Name it with --font, "
            "or for the title with --title-font.",
            path=name,
            why=error.strerror,
        )
        raise Refusal("font", message) from None
    check_font_file(path.name, data)
    return data


def check_font_file(name: str, data: bytes) -> None:
    """Refuses all but a whole TrueType or OpenType file. Nothing in it is unpacked or run."""
    if len(data) > MAX_FONT_BYTES:
        message = _(
            "A font may take up {most} MB, and “{name}” is larger. Choose a smaller one.",
            most=MAX_FONT_BYTES // 2**20,
            name=name,
        )
        raise Refusal("font", message)
    if data.startswith((b"wOFF", b"wOF2")):
        message = _(
            "“{name}” is a font packed for web pages (WOFF). Use its .ttf or .otf file, "
            "which is often called the desktop font.",
            name=name,
        )
        raise Refusal("font", message)
    if not data.startswith(_SIGNATURES):
        message = _(
            "“{name}” is not a TrueType or OpenType font. Use the font’s .ttf or .otf file, "
            "unpacked if it came in a .zip.",
            name=name,
        )
        raise Refusal("font", message)
    # It is imported late, since few orders have a font of their own.
    from fontTools.ttLib.sfnt import SFNTReader, calcChecksum

    try:
        reader = SFNTReader(io.BytesIO(data), fontNumber=0)
        tables = reader.tables
        is_whole = all(table.offset + table.length <= len(data) for table in tables.values())
        is_sound = is_whole and all(
            calcChecksum(reader[tag]) == tables[tag].checkSum for tag in _CHECKED if tag in tables
        )
    except Exception as error:
        # The reader raises errors of many kinds for a broken file.
        raise damaged_font(name) from error
    if not is_sound or not all(tag in tables for tag in _ESSENTIAL):
        raise damaged_font(name)
    if not any(tag in tables for tag in _OUTLINES):
        message = _(
            "The font “{name}” holds pictures and no outlines, so it cannot be printed sharply. "
            "Choose another.",
            name=name,
        )
        raise Refusal("font", message)


def damaged_font(name: str) -> Refusal:
    message = _(
        "The font “{name}” is damaged or cut short. Download it again, or choose another.",
        name=name,
    )
    return Refusal("font", message)
