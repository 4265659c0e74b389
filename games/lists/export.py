"""A list as a file that reads back unchanged."""

from collections.abc import Sequence
from contextlib import suppress

from games.lists.reading import EXACT_MARK, KEEP_CASE_MARK, read_file
from games.refusal import Refusal
from games.spreadsheets import BYTE_ORDER_MARK, csv_lines


def export_list(items: Sequence[str], keep_case: bool, extension: str) -> bytes:
    """One item a line, as "txt" or "csv". Only a list that would be misread gets a line on top."""
    plain = _write(items, extension)
    with suppress(Refusal):
        if read_file(f"list.{extension}", plain).items == list(items):
            return plain
    return _write([KEEP_CASE_MARK if keep_case else EXACT_MARK, *items], extension)


def _write(lines: Sequence[str], extension: str) -> bytes:
    if extension == "csv":
        return (BYTE_ORDER_MARK + csv_lines([line] for line in lines)).encode()
    return "".join(f"{line}\n" for line in lines).encode()
