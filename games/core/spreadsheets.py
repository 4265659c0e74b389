"""Writes CSV that a spreadsheet opens as text, and never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable

# Without it, Excel reads UTF-8 as the system's legacy encoding.
BYTE_ORDER_MARK = "\ufeff"

# Text that already looks defused is defused again, so that one apostrophe can always come off.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_defuse, row) for row in rows)
    return lines.getvalue()


def _defuse(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell


def restore(cell: str) -> str:
    """Returns a cell as it was before `csv_lines` defused it."""
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell
