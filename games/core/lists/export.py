"""Writes a list as a file that reads back unchanged."""

import csv
import io
from contextlib import suppress
from itertools import groupby, zip_longest

from games.core.clips import CLIP_HEADER, cells_of
from games.core.lists.contents import Contents, ListKind
from games.core.lists.formats import exports
from games.core.lists.reading import read_file
from games.core.lists.table import Row
from games.core.refusal import Refusal
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines


def export_list(contents: Contents, keep_case: bool, extension: str) -> bytes:
    """Writes "txt" or "csv". Only a list that would be misread without it gets a mark line."""
    rows, mark = _as_rows(contents)
    if mark == exports.PLAIN:
        unmarked = _file(rows, mark, extension)
        with suppress(Refusal):
            if read_file(f"list.{extension}", unmarked).items == contents.texts:
                return unmarked
    return _file([[mark + exports.CASE_KEPT * keep_case], *rows], mark, extension)


def _as_rows(contents: Contents) -> tuple[list[Row], str]:
    entries = contents.entries
    if contents.kind == ListKind.COLUMNS:
        groups = groupby(entries, lambda entry: entry.heading)
        columns = [[heading, *(entry.text for entry in under)] for heading, under in groups]
        return list(zip_longest(*columns, fillvalue="")), exports.IN_COLUMNS
    # An answer with several clues takes a row for each.
    rows = [(e.text, e.second_line, clue) for e in entries for clue in e.clues or [""]]
    with_clues = contents.kind == ListKind.CLUES
    if contents.clips:
        clips = [CLIP_HEADER, *(cells_of(e.clip) for e in entries for _clue in e.clues or [""])]
        pairs = zip([(*exports.TWO_LINE_HEADER, "Clue"), *rows], clips, strict=True)
        return [(*row[: 2 + with_clues], *clip) for row, clip in pairs], exports.TWO_LINES
    if any(entry.second_line for entry in entries):
        rows = [(*exports.TWO_LINE_HEADER, "Clue"), *rows]
        return [row[: 2 + with_clues] for row in rows], exports.TWO_LINES
    if with_clues:
        return [exports.CLUE_HEADER, *(row[::2] for row in rows)], exports.WITH_CLUES
    return [row[:1] for row in rows], exports.PLAIN


def _file(rows: list[Row], mark: str, extension: str) -> bytes:
    if extension == "csv":
        return (BYTE_ORDER_MARK + csv_lines(rows)).encode()
    if mark == exports.PLAIN:
        return "".join(f"{row[0]}\n" for row in rows).encode()
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
