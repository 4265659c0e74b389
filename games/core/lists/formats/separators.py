"""Divides lines into cells, at one of the usual separators or at any text."""

import csv
import io
import re
from statistics import mode

from games.core.language import gettext as _
from games.core.lists.limits import check_cells, check_rows
from games.core.lists.options import LONGEST_SEPARATOR, SEPARATORS
from games.core.lists.report import quote
from games.core.refusal import Refusal

Rows = list[list[str]]

# They stand in the order that wins a tie.
SEPARATOR_MARKS = {"tab": "\t", "semicolon": ";；؛", "comma": ",，、､،", "pipe": "|"}
_NAMES = {marks[0]: name for name, marks in SEPARATOR_MARKS.items()}
_NAMES |= {"\\t": "tab", "\\n": "lines", "\n": "lines", "space": " ", "colon": ":", "dash": "-"}
# People put these between a word and its meaning. A sum such as "7 - 3" has no word before it.
_TYPED = re.compile(
    r"[^\W\d][\w.?!)]{0,3}(?: \d{1,3})?( ?(?:::|=>|->|→|[=~]) ?| [-–—]{1,2} |: )(?=\S)"
)
_DIVIDER = "\ufdd1"


def name_of(separator: str) -> str:
    """A separator that has a name is the same however it is written."""
    return _NAMES.get(separator, separator or "auto")


def likely_separator(text: str) -> str | None:
    """Finds a mark that is none of the usual ones, but divides most lines."""
    lines = [line[:400] for line in text[:20_000].split("\n") if line.strip()]
    marks = [found[1] for line in lines if (found := _TYPED.search(line))]
    mark = mode(marks or [""])
    return mark if 2 * sum(mark in line for line in lines) > len(lines) and mark else None


def split_at(text: str, separator: str) -> Rows:
    """A line with " - " is divided only there, so that its hyphens stay."""
    mark = separator.strip() or separator
    if len(separator) > LONGEST_SEPARATOR or mark not in text:
        message = _(
            "The list holds no separator {name}. Give the text that stands between its cells, "
            "or one of {choices}.",
            name=quote(separator),
            choices=", ".join(SEPARATORS),
        )
        raise Refusal("separator", message)
    spaced = f" {mark} "
    lines = (
        line.replace(spaced if spaced in line else separator, _DIVIDER) for line in text.split("\n")
    )
    rows = parse_csv("\n".join(lines), _DIVIDER)
    check_rows(max(map(len, rows), default=0))
    return [[cell.replace(_DIVIDER, separator).strip() for cell in row] for row in rows]


def parse_csv(text: str, delimiter: str) -> Rows:
    """A line that is not CSV, such as `"Weird Al" Yankovic`, keeps its quotation marks."""
    # A blank costs far less than a filled cell, and an address book is mostly blanks.
    cells = text.count(delimiter)
    blanks = 2 * text.count(2 * delimiter) + text.count(f'{delimiter}""')
    check_cells(max(cells // 4, (cells - blanks) // 2))

    def parse(part: str) -> Rows:
        spaced = f'{delimiter} "' in part or part.startswith(' "')
        lines = io.StringIO(part)
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced, strict=True))

    def parse_line(line: str) -> list[str]:
        try:
            return parse(line.rstrip(" ") + "\n")[0]
        except csv.Error:
            return line.split(delimiter)

    try:
        return parse(text)
    except csv.Error:
        return [parse_line(line) for line in text.split("\n")]
