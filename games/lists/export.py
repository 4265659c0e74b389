"""A list as text to edit or as a file, either of which reads back unchanged."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from games.lists import exact
from games.lists.column_lists import grouped
from games.lists.options import Options
from games.lists.reading import read_file
from games.lists.rows import Row
from games.refusal import Refusal
from games.spreadsheets import BYTE_ORDER_MARK, csv_lines


def as_text(
    items: Sequence[str], clues: Sequence[str] = (), headings: Sequence[str] = ()
) -> tuple[str, Options]:
    """The text in which a saved list is edited, and the options that read it with no guess."""
    rows, kind = _as_rows(items, clues, headings)
    return _text(rows, kind).removesuffix("\n"), kind


def export_list(
    items: Sequence[str],
    keep_case: bool,
    extension: str,
    *,
    clues: Sequence[str] = (),
    headings: Sequence[str] = (),
) -> bytes:
    """As "txt" or "csv". Only a list that would be misread without it gets a mark line on top."""
    rows, kind = _as_rows(items, clues, headings)
    if kind == exact.PLAIN:
        unmarked = _file(rows, kind, extension)
        with suppress(Refusal):
            if read_file(f"list.{extension}", unmarked).items == list(items):
                return unmarked
    return _file([[exact.mark_line(kind, keep_case)], *rows], kind, extension)


def _as_rows(
    items: Sequence[str], clues: Sequence[str], headings: Sequence[str]
) -> tuple[list[Row], Options]:
    if clues:
        return [exact.CLUE_HEADER, *zip(items, clues, strict=True)], exact.WITH_CLUES
    if headings:
        columns = [[heading, *under] for heading, under in grouped(items, headings)]
        return list(zip_longest(*columns, fillvalue="")), exact.IN_COLUMNS
    return [[item] for item in items], exact.PLAIN


def _file(rows: list[Row], kind: Options, extension: str) -> bytes:
    return (BYTE_ORDER_MARK + csv_lines(rows) if extension == "csv" else _text(rows, kind)).encode()


def _text(rows: list[Row], kind: Options) -> str:
    if kind == exact.PLAIN:
        return "".join(f"{row[0]}\n" for row in rows)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
