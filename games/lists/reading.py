"""The one reader behind the paste box, uploads, the API and the commands."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from games.language import gettext as _
from games.language import gettext_noop
from games.lists.cleaning import keep_distinct, tidy_all
from games.lists.decoding import decode
from games.lists.json_lists import looks_like_json, read_json
from games.lists.limits import check_rows, check_size
from games.lists.markers import remove_markers
from games.lists.options import SEPARATORS, Options
from games.lists.report import Reading, quote
from games.lists.rows import Table
from games.lists.splitting import split_lines, split_text
from games.lists.tables import choose_entries
from games.lists.workbooks import is_workbook, read_workbook
from games.lists.wrappings import markdown_table, unwrap
from games.refusal import Refusal
from games.spreadsheets import restore

# The first line of an export whose items would otherwise be taken for something else.
EXACT_MARK, KEEP_CASE_MARK = "Bingo Press list", "Bingo Press list with case kept"

_OTHER_FORMATS = {
    r"%PDF-": gettext_noop("This file is a PDF."),
    r"\{\\rtf": gettext_noop("This file is a rich-text document."),
    r"(?i)<(!doctype html|html|\?xml|table)\b": gettext_noop("This file is a web page or XML."),
}
_DEFAULTS = Options()


def read_file(name: str, data: bytes, options: Options = _DEFAULTS) -> Reading:
    """The contents decide the format. The name only settles doubts."""
    check_size(len(data))
    reading, suffix = Reading(), PurePath(name).suffix.lower()
    if is_workbook(data):
        return _finish(read_workbook(data, options.sheet, reading), options, reading)
    _refuse_other_formats(data[:200].decode("latin-1").removeprefix("ï»¿").lstrip())
    return _read(decode(data, options.encoding, reading), suffix, options, reading)


def read_text(text: str, options: Options = _DEFAULTS) -> Reading:
    check_size(len(text.encode(errors="replace")))
    return _read(text, "", options, Reading())


def read_items(items: Iterable[str], keep_case: bool = False) -> Reading:
    """For items that are apart already: nothing in them is taken for anything else."""
    return _finish(list(items), Options(keep_case=keep_case), Reading())


def _refuse_other_formats(start: str) -> None:
    for pattern, cause in _OTHER_FORMATS.items():
        if re.match(pattern, start):
            remedy = _("Copy its list and paste it, or save it as .txt.")
            raise Refusal("items", f"{_(cause)} {remedy}")


def _read(text: str, suffix: str, options: Options, reading: Reading) -> Reading:
    if options.separator not in SEPARATORS:
        raise Refusal(
            "separator",
            _(
                "There is no separator {name}. Choose from {choices}.",
                name=quote(options.separator),
                choices=", ".join(SEPARATORS),
            ),
        )
    text, spreadsheet = text.removeprefix("\ufeff"), suffix in (".csv", ".tsv")
    first_line = split_lines(text[:100])[0]
    if options.separator == "exact":
        return _finish(_lines(text), options, reading)
    if first_line.strip('"') in (EXACT_MARK, KEEP_CASE_MARK):
        lines = _lines(text)[1:]
        if spreadsheet or first_line.startswith('"'):
            lines = [restore(_unquoted(line)) for line in lines]
        reading.keep_case = first_line.strip('"') == KEEP_CASE_MARK
        return _finish(lines, options, reading)
    if not re.search(r"\w", text) and re.search(r"[.?!]", text) and len(_lines(text.strip())) > 2:
        # Punctuation bingo, where a comma is an item.
        return _finish(_lines(text), options, reading)
    if options.separator == "auto":
        text = unwrap(text, reading)
        if text.strip() and (suffix == ".json" or looks_like_json(text)):
            return _finish(read_json(text, reading), options, reading)
        if table := markdown_table(text, reading):
            return _finish(table, options, reading)
    rows = split_text(text, options, reading)
    if spreadsheet:
        rows = [[restore(cell) for cell in row] for row in rows]
    return _finish(Table(rows, from_spreadsheet=spreadsheet), options, reading)


def _lines(text: str) -> list[str]:
    text = re.sub(r"[\r\n]\s*+", "\n", text)
    check_rows(sum(map(text.count, "\n\v\f\x85\u2028\u2029")))
    return split_lines(text)


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch('".*"', cell) else cell


def _finish(found: Table | list[str], options: Options, reading: Reading) -> Reading:
    if isinstance(found, Table):
        entries = tidy_all(choose_entries(found, options, reading), reading)
        guessing = options.header is not False and not reading.columns and not found.has_header
        items = remove_markers(entries, reading, headings_too=guessing)
        items = tidy_all(items, reading) if items != entries else items
    else:
        items = tidy_all(found, reading)
    reading.keep_case |= options.keep_case
    keep_distinct(items, reading.keep_case, reading)
    return reading
