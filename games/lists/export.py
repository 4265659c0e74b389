"""A list as text to edit or as a file, either of which reads back unchanged."""

import csv
import io
from contextlib import suppress
from itertools import zip_longest

from games.lists import exact
from games.lists.column_lists import grouped
from games.lists.contents import Contents, ListKind
from games.lists.options import Options
from games.lists.reading import read_file
from games.lists.rows import Row
from games.refusal import Refusal
from games.spreadsheets import BYTE_ORDER_MARK, csv_lines


def as_text(contents: Contents) -> tuple[str, Options]:
    """Returns the text in which a list is edited, and the options that read it with no guess."""
    rows, kind = _as_rows(contents)
    return _text(rows, kind).removesuffix("\n"), kind


def export_list(contents: Contents, keep_case: bool, extension: str) -> bytes:
    """Writes "txt" or "csv". Only a list that would be misread without it gets a mark line."""
    rows, kind = _as_rows(contents)
    if kind == exact.PLAIN:
        unmarked = _file(rows, kind, extension)
        with suppress(Refusal):
            if read_file(f"list.{extension}", unmarked).items == contents.texts:
                return unmarked
    return _file([[exact.mark_line(kind, keep_case)], *rows], kind, extension)


def _as_rows(contents: Contents) -> tuple[list[Row], Options]:
    entries = contents.entries
    if contents.kind == ListKind.CLUES:
        return [exact.CLUE_HEADER, *((e.text, e.clue) for e in entries)], exact.WITH_CLUES
    if contents.kind == ListKind.COLUMNS:
        groups = grouped(contents.texts, [entry.heading for entry in entries])
        columns = [[heading, *under] for heading, under in groups]
        return list(zip_longest(*columns, fillvalue="")), exact.IN_COLUMNS
    return [[entry.text] for entry in entries], exact.PLAIN


def _file(rows: list[Row], kind: Options, extension: str) -> bytes:
    return (BYTE_ORDER_MARK + csv_lines(rows) if extension == "csv" else _text(rows, kind)).encode()


def _text(rows: list[Row], kind: Options) -> str:
    if kind == exact.PLAIN:
        return "".join(f"{row[0]}\n" for row in rows)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
