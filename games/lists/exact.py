"""Text that is read with no guess: a saved list being edited, and an export under its mark."""

import re
from dataclasses import replace

from games.language import gettext as _
from games.lists.limits import check_rows
from games.lists.options import EACH_COLUMN, Options
from games.lists.report import Reading, quote, quote_some
from games.lists.rows import Table, filled
from games.lists.splitting import split_lines, split_strictly
from games.spreadsheets import restore

PLAIN = Options(separator="exact")
WITH_CLUES = Options(separator="exact", column="1", clue_column="2")
IN_COLUMNS = Options(separator="exact", column=EACH_COLUMN)

# These are parts of a file format, and so are never translated.
CLUE_HEADER = ("Answer", "Clue")
_MARKS = {
    PLAIN: "Bingo Press list",
    WITH_CLUES: "Bingo Press clue list",
    IN_COLUMNS: "Bingo Press column list",
}
_CASE_KEPT = " with case kept"
# A spreadsheet that saves the file again pads the mark's row, and so shows its separator.
_MARK_LINE = re.compile(
    rf'(?P<quote>"?)(?P<mark>{"|".join(_MARKS.values())})(?P<case>{_CASE_KEPT})?"?'
    r"(?P<separator>[,;\t])*"
)


def mark_line(kind: Options, keep_case: bool) -> str:
    """The first line of an export that would otherwise be taken for something else."""
    return _MARKS[kind] + (_CASE_KEPT if keep_case else "")


def lines(text: str) -> list[str]:
    text = re.sub(r"[\r\n]\s*+", "\n", text)
    check_rows(sum(map(text.count, "\n\v\f\x85\u2028\u2029")))
    return split_lines(text)


def table(text: str, options: Options, reading: Reading, separator: str = ",") -> Table:
    rows = split_strictly(text, separator, reading)
    if options.clue_column and rows:
        rows = _within_header(rows, separator, reading)
    rows = [[cell.strip() for cell in row] for row in rows]
    if options.clue_column and rows and tuple(rows[0]) != CLUE_HEADER:
        # Someone may have deleted the header, or typed above it.
        header = quote(", ".join(filled(rows[0])))
        reading.notes.append(_("Took {row} as the header row.", row=header))
    return Table(rows, has_header=True, exact=True)


def read_export(
    text: str, spreadsheet: bool, options: Options, reading: Reading
) -> tuple[Table | list[str], Options] | None:
    """What stands under a mark line, and the options to read it with. None if there is no mark."""
    marked = _MARK_LINE.fullmatch(split_lines(text[:100])[0])
    if not marked:
        return None
    kind = next(kind for kind, mark in _MARKS.items() if mark == marked["mark"])
    if kind == PLAIN and marked["separator"]:
        # Columns were added to a plain export, which makes it a table like any other.
        return None
    below, defused = text[marked.end() :], spreadsheet or marked["quote"]
    reading.keep_case = bool(marked["case"])
    if kind == PLAIN:
        return [restore(_unquoted(line)) if defused else line for line in lines(below)], options
    found = table(below, kind, reading, marked["separator"] or ",")
    if defused:
        found = replace(found, rows=[[restore(cell) for cell in row] for row in found.rows])
    if not options.column and not options.clue_column:
        options = replace(options, column=kind.column, clue_column=kind.clue_column)
    return found, options


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch('".*"', cell) else cell


def _within_header(rows: list[list[str]], separator: str, reading: Reading) -> list[list[str]]:
    """For `perro,dog, a pet`, typed without quotes: the last column takes the rest of the line."""
    last = len(rows[0]) - 1
    if not last:
        return rows
    mended, joined = [], []
    for row in rows:
        if "".join(row[last + 1 :]).strip():
            row = [*row[:last], separator.join(row[last:])]
            joined.append(row[last])
        mended.append(row)
    if joined:
        reading.notes.append(
            _(
                "Kept the rest of the line in the last column: {cells}. "
                "Put quotes around any other cell that holds a comma.",
                cells=quote_some(joined),
            )
        )
    return mended
