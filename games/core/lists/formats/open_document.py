"""Reads OpenDocument spreadsheets, which store each cell's text just as it shows.

The libraries for this format expand repeated cells without limit, or give the raw values.
"""

from typing import Any

from lxml import etree

from games.core.lists.formats.raised_text import shifted
from games.core.lists.limits import check_cells

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_LONGEST_GAP = 20
_SPACES = {f"{_TEXT}{name}" for name in ("p", "s", "tab", "line-break")}


def read_sheets(content: bytes) -> dict[str, list[list[str]]]:
    # A cell has two elements: itself and its paragraph.
    check_cells((content.count(b"<") - content.count(b"</")) // 2)
    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    styles = {
        style.get(f"{_STYLE}name"): {k: v for part in style for k, v in part.attrib.items()}
        for style in root.iter(f"{_STYLE}style")
    }
    sheets, cells = {}, 0
    for sheet in root.iter(f"{_TABLE}table"):
        rows: list[list[str]] = []
        for row in sheet.iter(f"{_TABLE}table-row"):
            texts = _row(row, styles)
            # Files repeat blank rows to the sheet's edge.
            repeats = max(1, int(row.get(f"{_TABLE}number-rows-repeated", 1)))
            repeats = repeats if texts else min(repeats, _LONGEST_GAP)
            check_cells(cells := cells + len(texts) * repeats)
            rows += [texts] * repeats
        if styles.get(sheet.get(f"{_TABLE}style-name"), {}).get(f"{_TABLE}display") != "false":
            sheets[sheet.get(f"{_TABLE}name", "")] = rows
    return sheets


def _row(row: Any, styles: dict[Any, dict[Any, Any]]) -> list[str]:
    """Blanks are only counted until something follows them."""
    texts: list[str] = []
    blanks = 0
    for cell in row:
        repeats = max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        if text := _text(cell, styles).strip():
            check_cells(len(texts) + blanks + repeats)
            texts += [""] * blanks + [text] * repeats
            blanks = 0
        else:
            blanks += repeats
    return texts


def _text(element: Any, styles: dict[Any, dict[Any, Any]]) -> str:
    """Comments and drawings are in other namespaces, and hold text that is not the cell's."""
    text = (element.text or "") + "".join(
        (_text(child, styles) if str(child.tag).startswith(_TEXT) else "") + (child.tail or "")
        for child in element
    )
    # A position is "super", "sub", or a percentage above the line.
    height = styles.get(element.get(f"{_TEXT}style-name"), {}).get(f"{_STYLE}text-position", "0")
    position = None if height[0] == "0" else "sub" if height.startswith(("sub", "-")) else "sup"
    return " " * (element.tag in _SPACES) + shifted(text, position)
