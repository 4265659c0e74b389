"""The row editor's value travels as one JSON field, since a list has thousands of cells."""

from itertools import groupby, zip_longest

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError

from games.core.clips import Clip
from games.core.language import joined
from games.core.lists.contents import Contents, Entry, ListKind
from games.core.lists.limits import check_cells, check_size
from games.core.lists.merging import MOST_COLUMNS, check_headings_differ
from games.core.lists.reading import read_entries
from games.core.lists.report import Reading, quote
from games.core.lists.table import cell_at, filled
from games.core.refusal import Refusal


class Rows(BaseModel):
    """A row is a square, a clue, a second line and any clip, or has a cell under each heading."""

    headings: list[str] | None = Field(None, max_length=MOST_COLUMNS, fail_fast=True)
    rows: list[list[str]] = Field(fail_fast=True)


def needs_rows(contents: Contents) -> bool:
    return contents.kind != ListKind.WORDS or any(e.second_line or e.clip for e in contents.entries)


def rows_of(contents: Contents) -> Rows:
    """An answer with several clues takes a row for each."""
    if contents.kind == ListKind.COLUMNS:
        groups = groupby(contents.entries, lambda entry: entry.heading)
        columns = {heading: [entry.text for entry in under] for heading, under in groups}
        rows = [list(row) for row in zip_longest(*columns.values(), fillvalue="")]
        return Rows(headings=list(columns), rows=rows)
    rows = [
        [e.text, clue, e.second_line, *(e.clip.cells if e.clip else ())]
        for e in contents.entries
        for clue in e.clues or [""]
    ]
    return Rows(headings=None, rows=rows)


def as_rows(contents: Contents) -> str:
    return rows_of(contents).model_dump_json()


def parse_rows(sent: str) -> Rows:
    check_size(len(sent))
    check_cells(sent.count('",') + sent.count("],"))
    try:
        return Rows.model_validate_json(sent)
    except ValidationError:
        raise Refusal("items", _("The rows arrived damaged. Reload the page.")) from None


def _clip_in(row: list[str]) -> Clip | None:
    try:
        return Clip.typed(*(cell_at(row, index) for index in (3, 4, 5)))
    except Refusal as refusal:
        raise Refusal("clips", joined([quote(row[0]), refusal.message], ": ")) from None


def read_rows(sent: str, keep_case: bool) -> Reading:
    table = parse_rows(sent)
    if table.headings is None:
        entries = [
            Entry(cell_at(row, 0), cell_at(row, 1), second_line=cell_at(row, 2), clip=_clip_in(row))
            for row in table.rows
        ]
        kind = ListKind.CLUES if any(entry.clue.strip() for entry in entries) else ListKind.WORDS
        return read_entries(kind, entries, keep_case)
    columns = [
        (heading.strip() or str(index + 1), cells)
        for index, heading in enumerate(table.headings)
        if (cells := filled([cell_at(row, index).strip() for row in table.rows]))
    ]
    check_headings_differ([heading for heading, _cells in columns], keep_case)
    entries = [Entry(cell, heading=heading) for heading, cells in columns for cell in cells]
    return read_entries(ListKind.COLUMNS, entries, keep_case)
