"""The one reader behind the paste box, uploads, the API and the commands."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from games.language import gettext as _
from games.language import gettext_noop
from games.lists import exact
from games.lists.cleaning import keep_distinct, tidy_all
from games.lists.clues import choose_clues, keep_clues
from games.lists.column_lists import choose_columns, keep_columns, keep_under_headings
from games.lists.decoding import decode
from games.lists.json_lists import looks_like_json, read_json
from games.lists.limits import check_size
from games.lists.markers import remove_markers
from games.lists.options import SEPARATORS, Options
from games.lists.report import Reading, quote
from games.lists.rows import Table
from games.lists.splitting import split_text
from games.lists.tables import choose_entries
from games.lists.workbooks import is_workbook, read_workbook
from games.lists.wrappings import markdown_table, unwrap
from games.refusal import Refusal
from games.spreadsheets import restore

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


def read_items(
    items: Iterable[str],
    keep_case: bool = False,
    *,
    clues: Sequence[str] = (),
    headings: Sequence[str] = (),
) -> Reading:
    """For items that are apart already: nothing in them is taken for anything else."""
    entries, reading = list(items), Reading(keep_case=keep_case)
    if clues and headings:
        raise _clues_in_columns("clues")
    if clues:
        keep_clues(entries, clues, reading)
    elif headings:
        keep_under_headings(entries, headings, reading)
    else:
        keep_distinct(tidy_all(entries, reading), keep_case, reading)
    return reading


def _clues_in_columns(field: str) -> Refusal:
    return Refusal(
        field, _("A list can have clues or a list for each column, but not both. Choose one.")
    )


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
    if options.separator == "exact":
        found = exact.table(text, options, reading) if options.needs_columns else exact.lines(text)
        return _finish(found, options, reading)
    if exported := exact.read_export(text, spreadsheet, options, reading):
        return _finish(*exported, reading)
    wordless = not options.needs_columns and not re.search(r"\w", text)
    if wordless and re.search(r"[.?!]", text) and len(exact.lines(text.strip())) > 2:
        # Punctuation bingo, where a comma is an item.
        return _finish(exact.lines(text), options, reading)
    if options.separator == "auto":
        text = unwrap(text, reading)
        if text.strip() and (suffix == ".json" or looks_like_json(text)):
            return _finish(read_json(text, options, reading), options, reading)
        if table := markdown_table(text, reading):
            return _finish(table, options, reading)
    rows = split_text(text, options, reading)
    if spreadsheet:
        rows = [[restore(cell) for cell in row] for row in rows]
    return _finish(Table(rows, from_spreadsheet=spreadsheet), options, reading)


def _finish(found: Table | list[str], options: Options, reading: Reading) -> Reading:
    reading.keep_case |= options.keep_case
    if options.clue_column and options.each_column:
        raise _clues_in_columns("clue_column")
    if not options.needs_columns:
        keep_distinct(_plain_items(found, options, reading), reading.keep_case, reading)
        return reading
    table = found if isinstance(found, Table) else Table([[entry] for entry in found])
    if options.each_column:
        keep_columns(choose_columns(table, options, reading), "column", reading)
    else:
        keep_clues(*choose_clues(table, options, reading), reading)
    # Each column reports its own tidying, often in the same words.
    reading.notes = list(dict.fromkeys(reading.notes))
    return reading


def _plain_items(found: Table | list[str], options: Options, reading: Reading) -> list[str]:
    if not isinstance(found, Table):
        return tidy_all(found, reading)
    entries = tidy_all(choose_entries(found, options, reading), reading)
    if found.exact:
        return entries
    guessing = options.header is not False and not reading.columns and not found.has_header
    items = remove_markers(entries, reading, headings_too=guessing)
    return tidy_all(items, reading) if items != entries else items
