"""Reads text with no guess: because that was asked for, or since it is an export under its mark."""

import re
from dataclasses import replace

from games.core.language import gettext as _
from games.core.lists.formats.delimited import lines_of
from games.core.lists.formats.separators import parse_csv
from games.core.lists.options import BY_HEADING, EACH_COLUMN, Options
from games.core.lists.report import Notes, quote, quote_some
from games.core.lists.table import Table, exact_column, filled
from games.core.spreadsheets import restore

# These are parts of a file format, and so are never translated.
PLAIN, WITH_CLUES = "Bingo Press list", "Bingo Press clue list"
IN_COLUMNS, TWO_LINES = "Bingo Press column list", "Bingo Press two-line list"
CASE_KEPT = " with case kept"
CLUE_HEADER = ("Answer", "Clue")
TWO_LINE_HEADER = ("Square", "Second line")

# A spreadsheet that saves the file again pads the mark's row, and so shows its separator.
_MARK_LINE = re.compile(
    rf'(?P<quote>"?)(?P<mark>{PLAIN}|{WITH_CLUES}|{IN_COLUMNS}|{TWO_LINES})(?P<case>{CASE_KEPT})?"?'
    r"(?P<separator>[,;\t])*(\n|\Z)"
)


def read_exactly(text: str, options: Options, reading: Notes, separator: str = ",") -> Table:
    lines = lines_of(text)
    if not options.needs_columns:
        return exact_column(lines)
    rows = [row for row in parse_csv("\n".join(lines), separator) if "".join(row).strip()]
    if options.clue_column not in ("", BY_HEADING) and rows:
        rows = _within_header(rows, separator, reading)
        if tuple(rows[0][:2]) not in (CLUE_HEADER, TWO_LINE_HEADER):
            reading.note(_("Took {row} as the header row.", row=quote(", ".join(filled(rows[0])))))
    return Table([[cell.strip() for cell in row] for row in rows], has_header=True, exact=True)


def read_export(
    text: str, is_csv: bool, options: Options, reading: Notes
) -> tuple[Table, Options] | None:
    """Returns what stands under a mark line and the options to read it with, if there is a mark."""
    marked = _MARK_LINE.match(text)
    # A plain export to which columns were added is a table like any other.
    if not marked or (marked["mark"] == PLAIN and marked["separator"]):
        return None
    below, defused = text[marked.end() :], is_csv or marked["quote"]
    own = {
        PLAIN: Options(),
        WITH_CLUES: Options(column="1", clue_column="2"),
        IN_COLUMNS: Options(column=EACH_COLUMN),
        TWO_LINES: Options(
            column="1", second_line_column="2", clue_column="3" if re.match(".*Clue", below) else ""
        ),
    }[marked["mark"]]
    table = read_exactly(below, own, reading, marked["separator"] or ",")
    if defused:
        rows = parse_csv(below, "\0") if marked["mark"] == PLAIN else table.rows
        table = replace(table, rows=[[restore(cell) for cell in row] for row in rows])
    if not options.column and options.clue_column in ("", BY_HEADING):
        second_line = options.second_line_column.removeprefix(BY_HEADING)
        options = replace(options, column=own.column, clue_column=own.clue_column)
        options = replace(options, second_line_column=second_line or own.second_line_column)
    return table, replace(options, keep_case=options.keep_case or bool(marked["case"]))


def _within_header(rows: list[list[str]], separator: str, reading: Notes) -> list[list[str]]:
    """In `perro,dog, a pet`, typed without quotes, the last column takes the rest of the line."""
    last = len(rows[0]) - 1
    long = [row for row in rows if last and "".join(row[last + 1 :]).strip()]
    for row in long:
        row[last:] = [separator.join(row[last:])]
    if long:
        reading.note(
            _(
                "Kept the rest of the line in the last column: {cells}. "
                "Put quotes around any other cell that holds a comma.",
                cells=quote_some([row[last] for row in long]),
            )
        )
    return rows
