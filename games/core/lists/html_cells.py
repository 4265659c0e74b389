"""Takes the HTML out of cells, as flashcard programs and web pages leave it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from games.core.language import gettext as _
from games.core.lists.formats.raised_text import shifted
from games.core.lists.limits import MAX_ITEM_LENGTH, check_cells
from games.core.lists.report import Reading, quote
from games.core.lists.table import Row, Table

_BLOCKS = ("br", "div", "p", "li", "tr", "td")
_SIGN_OF_HTML = re.compile(r"</[a-zA-Z]\w{0,9}>|<(br ?/?>|img )|&(nbsp|amp|quot|#\d{2,5});")


def html_text(element: Any, leaving_out: Iterable[str] = ()) -> str:
    """Returns the text as a browser would show it, with a line for each block."""
    parts = [element.text or ""]
    for child in element:
        if isinstance(child.tag, str) and child.tag not in ("script", "style", *leaving_out):
            text = shifted(html_text(child, leaving_out), child.tag if len(child.tag) == 3 else "")
            parts.append(f"\n{text}\n" if child.tag in _BLOCKS else text)
        parts.append(child.tail or "")
    return "".join(parts)


def without_html(rows: Sequence[Row]) -> list[list[str]]:
    from lxml import etree

    marked = {cell for row in rows for cell in row if "<" in cell or "&" in cell}
    check_cells(sum(2 * cell.count("<") + 5 for cell in marked))
    pages = (
        (cell, etree.HTML(f"<body>{cell}".encode(errors="replace").decode())) for cell in marked
    )
    plain = {cell: html_text(page).strip() for cell, page in pages}
    return [[plain.get(cell, cell) for cell in row] for row in rows]


def as_asked(table: Table, strips: bool | None, reading: Reading) -> Table:
    """Unasked, tags are the user's text, unless they make most rows too long for a square."""
    marked = [cell for row in table.rows[:200] for cell in row[:50] if _SIGN_OF_HTML.search(cell)]
    if not (marked or strips):
        return table
    reading.has_html = True
    if strips is None and 2 * sum(len(cell) > MAX_ITEM_LENGTH for cell in marked) >= len(marked):
        strips = True
    if not strips:
        note = _("Kept the HTML in cells such as {cell}.", cell=quote(marked[0]))
        reading.note(note, strip_html=True)
        return table
    reading.is_html_stripped = True
    if marked:
        reading.note(_("Removed the HTML from cells such as {cell}.", cell=quote(marked[0])))
    return replace(table, rows=without_html(table.rows))
