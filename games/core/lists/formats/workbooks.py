"""Reads Excel and OpenDocument spreadsheets as their cells show.

Sheets are streamed, so that a cell in a far corner cannot make a reader allocate the whole grid.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, pairwise
from typing import Any

from lxml import etree

from games.core.language import gettext as _
from games.core.lists.formats.archives import Parts, pack
from games.core.lists.formats.cell_formats import as_shown
from games.core.lists.formats.open_document import read_sheets
from games.core.lists.formats.raised_text import shifted
from games.core.lists.limits import check_cells, check_rows
from games.core.lists.report import Notes, quote, quote_some
from games.core.lists.table import Table, filled
from games.core.refusal import Refusal

Sheets = dict[str, Callable[[], Iterable[list[str]]]]

_MOST_ROWS, _FIRST_ROWS, _LONGEST_GAP, _SMALLEST_CARD = 2**20, 200, 20, 8
_NEVER_CALCULATED = re.compile(rb'(?<!t="str")><f>[^<]*+</f>(<v ?/>|<v></v>)?</c>')
_HIDDEN = re.compile(
    rb'<(?:\w++:)?(?:table-)?row [^<>]*?(hidden="(1|true)"|visibility="(collapse|filter)")'
)
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")
_ABOUT_THE_FILE = re.compile(
    r"(?i).*read.?me.*|instructions?.*|how to.*|notes?|about|info|cover|help|summary|overview"
    r"|zusammenfassung|übersicht|anleitung|resumen|instrucciones|résumé"
)
# Strict Open XML differs from the usual kind in its namespaces, which openpyxl does not know.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


def read_workbook(parts: Parts, chosen: str, reading: Notes) -> Table:
    if any(_HIDDEN.search(part) for part in parts.values()):
        _note_hidden_rows(reading)
    if b"opendocument.spreadsheet" in parts.get("mimetype", b""):
        found = read_sheets(parts["content.xml"])
        return _choose({name: partial(iter, rows) for name, rows in found.items()}, chosen, reading)
    if any(_NEVER_CALCULATED.search(part) for part in parts.values()):
        reading.note(_("Skipped formulas that have no saved result. Open and save the file."))
    return _choose(_xlsx_sheets(parts), chosen, reading)


def read_xls(data: bytes, chosen: str, reading: Notes) -> Table:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    positions = [{1: "sup", 2: "sub"}.get(font.escapement) for font in book.font_list]

    def shown(cell: Any, runs: list[tuple[int, int]] | None) -> str:
        value = cell.value
        if runs:
            spans = pairwise([(0, 0), *runs, (len(value), 0)])
            value = "".join(shifted(value[a:b], positions[font]) for (a, font), (b, _) in spans)
        elif cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return as_shown(value, getattr(number_format, "format_str", None) or "General")

    def rows(sheet: Any) -> Iterator[list[str]]:
        if any(row.hidden for row in sheet.rowinfo_map.values()):
            _note_hidden_rows(reading)
        for r, row in enumerate(sheet.get_rows()):
            yield [
                shown(cell, sheet.rich_text_runlist_map.get((r, c))) for c, cell in enumerate(row)
            ]

    sheets: Sheets = {s.name: partial(rows, s) for s in book.sheets() if not s.visibility}
    return _choose(sheets, chosen, reading)


def _note_hidden_rows(reading: Notes) -> None:
    reading.note(_("The file has hidden rows, which are read too. Delete any that are not wanted."))


def _choose(sheets: Sheets, chosen: str, reading: Notes) -> Table:
    """Takes the first sheet that could fill a card and is no read-me, or else the fullest."""
    reading.sheets = list(sheets)
    names = [name for name in sheets if not chosen or name.casefold() == chosen.casefold()]
    if chosen and not names:
        message = _(
            "There is no sheet {name}. Choose from {sheets}.",
            name=quote(chosen),
            sheets=quote_some(reading.sheets),
        )
        raise Refusal("sheet", message)
    rows: list[list[str]] = []
    most = 0
    names.sort(key=lambda name: bool(_ABOUT_THE_FILE.fullmatch(name)))
    for name in names:
        if most >= _SMALLEST_CARD or (most and _ABOUT_THE_FILE.fullmatch(name)):
            break
        candidate = _bounded(sheets[name]())
        if (cells := sum(len(filled(row)) for row in candidate)) > most:
            most, rows, reading.sheet = cells, candidate, name
    others = [name for name in names if name != reading.sheet]
    if rows and (others := [n for n in others if any(map(any, islice(sheets[n](), _FIRST_ROWS)))]):
        note = _(
            "Used the sheet {name}, not {others}.",
            name=quote(reading.sheet),
            others=quote_some(others),
        )
        reading.note(note, sheet=others[0])
    if errors := [cell for row in rows for cell in row if _ERROR.fullmatch(cell)]:
        reading.note(_("Some cells show an error, such as {error}.", error=quote(errors[0])))
    return Table(rows, from_spreadsheet=True)


def _bounded(rows: Iterable[list[str]]) -> list[list[str]]:
    """Empty rows stay where something follows them, so that rows keep their numbers."""
    kept: list[list[str]] = []
    cells = count = blanks = 0
    for row in islice(rows, _MOST_ROWS):
        # A blank costs far less than a filled cell, and an address book is mostly blanks.
        cells += max(len(filled(row)), len(row) // 4)
        count += any(row)
        check_rows(count)
        check_cells(cells if any(row) else cells // 3)
        if any(row):
            kept += [*[[]] * min(blanks, _LONGEST_GAP), row]
        blanks = 0 if any(row) else blanks + 1
    return kept


def _xlsx_sheets(parts: Parts) -> Sheets:
    import openpyxl

    def shown(cell: Any) -> str:
        if isinstance(cell.value, str):
            # Excel writes a carriage return as _x000D_.
            return re.sub("_x00([01][0-9A-F])_", " ", cell.value).strip()
        return as_shown(cell.value, cell.number_format or "General")

    def rows(sheet: Any) -> Iterator[list[str]]:
        # The size that a sheet states may be wrong, which would drop rows or pad them.
        sheet.reset_dimensions()
        return ([shown(cell) for cell in row] for row in sheet.iter_rows())

    file = pack({name: _readable(part) for name, part in parts.items()})
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    return {s.title: partial(rows, s) for s in book.worksheets if s.sheet_state == "visible"}


def _readable(part: bytes) -> bytes:
    """While it streams, openpyxl drops the formatting of a cell's own runs, even with rich_text."""
    for strict, usual in _STRICT.items():
        part = part.replace(strict, usual)
    if b"vertAlign" not in part or b"rPr>" not in part:
        return part
    root = etree.fromstring(part, etree.XMLParser(resolve_entities=False))
    for run in root.iter("{*}r"):
        align, text = run.find("{*}rPr/{*}vertAlign"), run.find("{*}t")
        if align is not None and text is not None:
            text.text = shifted(text.text or "", align.get("val"))
    return etree.tostring(root)
