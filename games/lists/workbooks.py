"""Excel and OpenDocument spreadsheets to rows of text, as their cells show.

Sheets are streamed, so that a cell in a far corner cannot make a reader allocate the whole grid.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from games.language import gettext as _
from games.lists.cell_formats import as_shown
from games.lists.limits import MAX_UNPACKED_BYTES, TooLarge, check_cells, check_rows
from games.lists.report import Reading, quote, quote_some
from games.lists.rows import Table
from games.refusal import Refusal

Sheets = dict[str, Callable[[], Iterable[list[str]]]]

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_ROWS = 2**20
_NEVER_CALCULATED = re.compile(rb'(?<!t="str")><f>[^<]*+</f>(<v ?/>|<v></v>)?</c>')
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(data: bytes, sheet: str, reading: Reading) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _choose_sheet(_open(data, reading), sheet, reading)
    except Refusal:
        raise
    except Exception as error:
        # Each library has errors of its own for a broken file, and lets others through.
        raise Refusal(
            "items",
            _(
                "This file is damaged, has a password, or is no spreadsheet. "
                "Save it again as .xlsx or .csv, or paste its items."
            ),
        ) from error


def _open(data: bytes, reading: Reading) -> Sheets:
    if data.startswith(_OLE):
        return _xls_sheets(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    # zipfile unpacks no more than an entry declares, so the declared sizes can be trusted.
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise TooLarge(
            _("This workbook unpacks to over {most} MB.", most=MAX_UNPACKED_BYTES // 2**20)
        )
    names = archive.namelist()
    # Parsed, a tag takes far more memory than its few bytes. A cell has up to six.
    check_cells(sum(archive.read(name).count(b"<") for name in names if "media/" not in name) // 6)
    kind = archive.read("mimetype") if "mimetype" in names else b""
    if "word/document.xml" in names or b"opendocument.text" in kind:
        raise Refusal(
            "items", _("This is a text document. Copy its list and paste it, or save it as .txt.")
        )
    if b"opendocument.spreadsheet" in kind:
        from games.lists.open_document import read_sheets

        return {name: partial(iter, rows) for name, rows in read_sheets(archive).items()}
    if any(_NEVER_CALCULATED.search(archive.read(n)) for n in names if "worksheets/" in n):
        reading.notes.append(
            _("Skipped formulas that have no saved result. Open and save the file.")
        )
    return _xlsx_sheets(data)


def _choose_sheet(sheets: Sheets, chosen: str, reading: Reading) -> Table:
    reading.sheets = list(sheets)
    names = [name for name in sheets if name.casefold() == chosen.casefold()] if chosen else sheets
    if chosen and not names:
        raise Refusal(
            "sheet",
            _(
                "There is no sheet {name}. Choose from {sheets}.",
                name=quote(chosen),
                sheets=quote_some(reading.sheets),
            ),
        )
    for name in names:
        if rows := _bounded(sheets[name]()):
            if others := [other for other in sheets if other != name and not chosen]:
                reading.notes.append(
                    _(
                        "Used the sheet {name}, not {others}.",
                        name=quote(name),
                        others=quote_some(others),
                    )
                )
            if errors := [cell for row in rows for cell in row if _ERROR.fullmatch(cell)]:
                reading.notes.append(
                    _("Some cells show an error, such as {error}.", error=quote(errors[0]))
                )
            return Table(rows, from_spreadsheet=True)
    return Table([])


def _bounded(rows: Iterable[list[str]]) -> list[list[str]]:
    """Keeps one empty row for each run of them."""
    kept: list[list[str]] = []
    cells = filled = 0
    for number, row in enumerate(rows):
        if number > _MOST_ROWS:
            break
        cells += len(row)
        filled += any(row)
        check_rows(filled)
        check_cells(cells if any(row) else cells // 10)
        if any(row) or (kept and any(kept[-1])):
            kept.append(row)
    return kept


def _xlsx_sheets(data: bytes) -> Sheets:
    import openpyxl

    def rows(sheet: Any) -> Iterator[list[str]]:
        # The size that a sheet states may be wrong, which would drop rows or pad them.
        sheet.reset_dimensions()
        for row in sheet.iter_rows():
            yield [_xlsx_cell(cell) for cell in row]

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    return {s.title: partial(rows, s) for s in book.worksheets if s.sheet_state == "visible"}


def _xlsx_cell(cell: Any) -> str:
    if isinstance(cell.value, str):
        # Excel writes a carriage return as _x000D_.
        return re.sub("_x00([01][0-9A-F])_", " ", cell.value).strip()
    return as_shown(cell.value, cell.number_format or "General")


def _xls_sheets(data: bytes) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def shown(cell: Any) -> str:
        value = cell.value
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return as_shown(value, getattr(number_format, "format_str", None) or "General")

    def rows(sheet: Any) -> Iterator[list[str]]:
        return ([shown(cell) for cell in row] for row in sheet.get_rows())

    return {sheet.name: partial(rows, sheet) for sheet in book.sheets() if not sheet.visibility}
