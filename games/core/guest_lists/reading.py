"""Reads a guest list, through the same table step as word lists."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath

from games.core.guest_lists.addresses import address_after_name, name_and_address, recipients_in
from games.core.guest_lists.checking import MAX_PLAYERS, Guest
from games.core.guest_lists.columns import (
    Columns,
    Part,
    Parts,
    count_titles,
    guess_parts,
    header_index,
    label_of,
    part_headed,
)
from games.core.language import gettext as _
from games.core.lists.formats.decoding import decode
from games.core.lists.formats.delimited import with_plain_line_ends
from games.core.lists.formats.recognising import is_office_file, table_in_file
from games.core.lists.limits import MAX_FILE_BYTES, MAX_ROWS, TooLarge, check_rows, check_size
from games.core.lists.options import Options
from games.core.lists.report import Reading, quote, quote_some
from games.core.lists.table import Row, Table, cell_at, filled
from games.core.refusal import blamed_on

_FIRST_ROWS, _MOST_COLUMNS, _MOST_DESCRIBED = 6, 50, 12
_GAP = re.compile(r"(?<=\S)[ \xa0]{2,}+(?=\S)")


@dataclass
class GuestTable:
    """Holds the guests, and the first rows with what was made of each column, by its number."""

    guests: list[Guest] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    header: Row = ()
    first_rows: list[Row] = field(default_factory=list)
    parts: Parts = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""


def read_guest_file(
    name: str, data: bytes, options: Options, parts: Mapping[int, Part] = {}
) -> GuestTable:
    """`parts` overrules what the columns are taken for."""
    with blamed_on("file", "items"):
        try:
            check_size(len(data))
            return _read(data, PurePath(name).suffix.lower(), options, parts)
        except TooLarge as refusal:
            refusal.message = _(
                "This is too large. A guest list has up to {guests:,} guests and {size} MB. "
                "Copy just their names, addresses and groups into a new file.",
                guests=MAX_PLAYERS,
                size=MAX_FILE_BYTES // 2**20,
            )
            raise


def read_guest_text(text: str, options: Options, parts: Mapping[int, Part] = {}) -> GuestTable:
    with blamed_on("text", "file"):
        data = text.encode(errors="replace")
        return read_guest_file("", data, replace(options, encoding="utf-8"), parts)


def _read(data: bytes, suffix: str, options: Options, parts: Mapping[int, Part]) -> GuestTable:
    text = "" if is_office_file(data) else decode(data, options.encoding, Reading())
    lines = _filled_lines(text)
    if suffix in ("", ".txt") and (guests := _from_a_mail_program(lines)):
        return GuestTable(guests)
    if suffix in ("", ".txt") and _is_aligned_by_spaces(lines):
        data, options = _GAP.sub("\t", text).encode(), replace(options, encoding="utf-8")
    table = table_in_file(data, suffix, options, reading := Reading())[0]
    if lines and _needs_splitting(table):
        table = table_in_file(data, suffix, replace(options, column="all"), reading := Reading())[0]
    rows = {n: row[:_MOST_COLUMNS] for n, row in enumerate(table.rows, 1) if any(row)}
    check_rows(len(rows))
    if len(rows) == len(lines):
        # The table has squeezed blank lines out, and a note must name the row as the file does.
        rows = dict(zip(lines, rows.values(), strict=True))
    titles, header = _top_of(list(rows.values()), table.has_header, options.header)
    below = islice(rows.items(), len(titles) + bool(header), None)
    found = _guests_in({number: row for number, row in below if row != header}, header, parts)
    skipped = _("Skipped the title: {lines}.", lines=quote_some(titles))
    notes = [*reading.notes, *[skipped] * bool(titles), *found.notes]
    return replace(found, notes=notes, sheets=reading.sheets, sheet=reading.sheet)


def _filled_lines(text: str) -> dict[int, str]:
    """Returns them by their numbers. One more than a list may have is enough to refuse it."""
    lines = enumerate(with_plain_line_ends(text).split("\n"), 1)
    kept = ((number, line) for number, line in lines if line and line.strip(' \t\xa0,;"'))
    return dict(islice(kept, MAX_ROWS + 1))


def _is_aligned_by_spaces(lines: Mapping[int, str]) -> bool:
    """A table copied from a document has runs of spaces between its columns."""
    with_gaps = sum(bool(_GAP.search(line)) for line in lines.values())
    has_separator = any(sign in line for line in lines.values() for sign in "\t,;")
    return 2 * with_gaps > len(lines) > 1 and not has_separator


def _from_a_mail_program(lines: Mapping[int, str]) -> list[Guest]:
    """Returns nobody unless every line lists recipients."""
    guests = []
    for number, line in lines.items():
        if (recipients := recipients_in(line)) is None:
            return []
        guests += [Guest(name, address, row=number) for name, address in recipients]
        check_rows(len(guests))
    return guests


def _needs_splitting(table: Table) -> bool:
    """People type "Ann Lee, ann@example.org", where a word list would keep or split every comma."""
    if any(len(filled(row)) > 1 for row in table.rows):
        return False
    cells = [cell for row in table.rows[:200] for cell in row if cell]
    first_words = (word for cell in cells[:3] for word in re.split("[,;]", cell[:1_000]))
    return any(map(part_headed, first_words)) or any("@" in cell for cell in cells)


def _top_of(
    rows: Sequence[Row], by_format: bool | None, by_user: bool | None
) -> tuple[list[str], Row]:
    """Returns the titles and the header. The format and the user may say whether there is one."""
    if by_user is False or not rows:
        return [], ()
    named = header_index(rows)
    start = count_titles(rows) if named is None else named
    has_header = named is not None or by_user or by_format
    return [" ".join(filled(row)) for row in rows[:start]], rows[start] if has_header else ()


def _guests_in(rows: Mapping[int, Row], header: Row, chosen: Mapping[int, Part]) -> GuestTable:
    width = max(map(len, rows.values()), default=0)
    every = ((n + 1, filled([cell_at(row, n) for row in rows.values()])) for n in range(width))
    columns = {number: cells for number, cells in every if cells}
    if chosen:
        parts, notes = {number: chosen.get(number, Part.LEFT_OUT) for number in columns}, []
    else:
        parts = guess_parts(header, columns)
        notes = [_described(parts, header, columns)] if len(columns) > 1 else []
    indices = {part: [n - 1 for n in parts if parts[n] == part] for part in Part}
    guests = [_guest(row, indices, number) for number, row in rows.items()]
    return GuestTable(guests, notes, header, list(islice(rows.values(), _FIRST_ROWS)), parts)


def _described(parts: Parts, header: Row, columns: Columns) -> str:
    uses = (
        f"{quote(cell_at(header, number - 1) or columns[number][0])}: {label_of(part).lower()}"
        for number, part in islice(parts.items(), _MOST_DESCRIBED)
    )
    return _("Read the columns as follows. {uses}.", uses="; ".join(uses))


def _guest(row: Row, indices: Mapping[Part, list[int]], number: int) -> Guest:
    """The name's cell and the address's may each hold both."""

    def text(*parts: Part) -> str:
        return " ".join(filled([cell_at(row, index) for part in parts for index in indices[part]]))

    name, email = text(Part.NAME) or text(Part.FIRST_NAME, Part.LAST_NAME), text(Part.EMAIL)
    if both := name_and_address(email):
        name, email = name or both[0], both[1]
    if both := name_and_address(name) or (None if email else address_after_name(name)):
        name, email = both[0], email or both[1]
    return Guest(name, email, text(Part.GROUP), number)
