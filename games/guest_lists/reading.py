"""Reads a guest list, through the same table step as word lists."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from games.language import gettext as _
from games.lists.formats.decoding import decode
from games.lists.formats.delimited import with_plain_line_ends
from games.lists.formats.recognising import is_office_file, table_in_file
from games.lists.limits import check_rows, check_size
from games.lists.options import Options
from games.lists.report import Reading, quote, quote_some
from games.lists.table import Row, Table, are_not_items, cell_at, filled
from games.refusal import blamed_on


class Guest(NamedTuple):
    name: str
    email: str = ""
    group: str = ""
    # This is where it stood in the file or the request, from 1.
    row: int = 0


class Part(StrEnum):
    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    GROUP = "group"
    LEFT_OUT = "left_out"


@dataclass
class GuestTable:
    """Holds the guests, and the first rows with what was made of each column, by its number."""

    guests: list[Guest] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    header: Row = ()
    first_rows: list[Row] = field(default_factory=list)
    parts: dict[int, Part] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""


_HEADINGS = {
    Part.EMAIL: r".*(mail|correo|courriel).*|address",
    Part.FIRST_NAME: r"(.* )?((first|given|fore|christian) ?name|first|vorname|prénom|prenom)",
    Part.LAST_NAME: r"(.* )?((last|family|sur) ?name|last|nachname|familienname|apellidos?)"
    r"|nom de famille",
    Part.GROUP: r"(group|team|class|table|department|dept|form|house|office|division|section|klasse"
    r"|gruppe|tisch|abteilung|grupo|equipo|clase|mesa|groupe|équipe|classe)( name| no| number)?",
    Part.NAME: r"((full|display|guest|player|student|pupil|employee|attendee|member|child|staff"
    r"|participant)(s| s)? ?)?names?|nom( complet)?|nombre( completo)?|naam|nome"
    r"|(guest|player|student|pupil|employee|attendee|participant)s?",
}
_HEADER_WITHIN, _FIRST_ROWS, _MOST_COLUMNS = 10, 6, 50
_BARE_ADDRESS = re.compile(r"[\s,;]*+([^\s<>,;@]++@[^\s<>,;]++)(?!\s*+<)")
_NAME_AND_ADDRESS = re.compile(r"[\s,;]*+(\"[^\"]*+\"|[^<>;]*+)\s*+<([^<>]*+)>")


def read_guest_file(
    name: str, data: bytes, options: Options, parts: Mapping[int, Part] = {}
) -> GuestTable:
    """`parts` overrules what the columns are taken for."""
    reading = Reading()
    with blamed_on("file", "items"):
        check_size(len(data))
        suffix = PurePath(name).suffix.lower()
        text = None if is_office_file(data) else decode(data, options.encoding, Reading())
        lines = with_plain_line_ends(text or "").split("\n")
        if suffix in ("", ".txt") and (found := _from_a_mail_program(lines)):
            return found
        table = table_in_file(data, suffix, options, reading)[0]
        if text and _needs_splitting(table):
            reading = Reading()
            table = table_in_file(data, suffix, replace(options, column="all"), reading)[0]
    rows = [row for row in table.rows if any(row)]
    # Blank lines have been squeezed out by now, and a note must name the row as the file does.
    numbers = [n for n, line in enumerate(lines, 1) if re.search(r'[^\s,;"]', line)]
    if len(numbers) != len(rows):
        numbers = [n for n, row in enumerate(table.rows, 1) if any(row)]
    return _guests_in(
        list(zip(numbers, rows, strict=True)), table.has_header, options.header, parts, reading
    )


def read_guest_text(text: str, options: Options, parts: Mapping[int, Part] = {}) -> GuestTable:
    with blamed_on("text", "file"):
        data = text.encode(errors="replace")
        return read_guest_file("", data, replace(options, encoding="utf-8"), parts)


def _from_a_mail_program(lines: list[str]) -> GuestTable | None:
    """Reads `Ann Lee <ann@example.org>; bo@example.org`, if that is all that the lines hold."""
    guests = []
    for number, typed in enumerate(lines, 1):
        line, at = re.sub(r"(?i)^(to|cc|bcc): ", "", typed.strip()).rstrip(",; "), 0
        while at < len(line):
            if bare := _BARE_ADDRESS.match(line, at):
                guests.append(Guest("", bare[1], row=number))
            elif (named := _NAME_AND_ADDRESS.match(line, at)) and "\t" not in named[1].strip():
                guests.append(Guest(named[1].strip().strip("\"'"), named[2], row=number))
            else:
                return None
            at = (bare or named).end()  # type: ignore[union-attr]
            check_rows(len(guests))
    return GuestTable(guests) if guests else None


def _needs_splitting(table: Table) -> bool:
    """People type "Ann Lee, ann@example.org", where a word list would keep or split every comma."""
    cells = [cell for row in table.rows[:200] for cell in row if cell]
    is_one_column = all(len(filled(row)) < 2 for row in table.rows)
    has_heading = any(_part_named(part) for cell in cells[:3] for part in re.split("[,;]", cell))
    return is_one_column and (has_heading or any("@" in cell for cell in cells))


def _guests_in(
    rows: list[tuple[int, Row]],
    is_headed: bool | None,
    has_header: bool | None,
    chosen: Mapping[int, Part],
    reading: Reading,
) -> GuestTable:
    """The format may say that it `is_headed`, and the user that it `has_header`."""
    start, header = _find_header(
        [row for _number, row in rows], has_header or is_headed, has_header
    )
    found = GuestTable(
        notes=reading.notes, header=header, sheets=reading.sheets, sheet=reading.sheet
    )
    if titles := [" ".join(filled(row)) for _number, row in rows[: start - bool(header)]]:
        found.notes.append(_("Skipped the title: {lines}.", lines=quote_some(titles)))
    body = [(number, row) for number, row in rows[start:] if row != header]
    width = min(_MOST_COLUMNS, max((len(row) for _number, row in body), default=0))
    columns = {n + 1: filled([cell_at(row, n) for _number, row in body]) for n in range(width)}
    columns = {number: cells for number, cells in columns.items() if cells}
    found.first_rows = [row for _number, row in body[:_FIRST_ROWS]]
    found.parts = (
        {n: chosen.get(n, Part.LEFT_OUT) for n in columns} if chosen else _guess(header, columns)
    )
    if len(columns) > 1 and not chosen:
        found.notes.append(_described(found.parts, header, columns))
    found.guests = [_guest(row, found.parts, number) for number, row in body]
    return found


def _part_named(cell: str) -> Part | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60])
    words = " ".join(re.findall(r"[^\W\d_]+", spaced)).lower()
    named = (part for part, pattern in _HEADINGS.items() if re.fullmatch(pattern, words))
    # "Guest 1" and "Table 4" are entries, though "E-mail 1" is a heading.
    is_entry = "@" in cell or (re.search(r"\d", cell) and "mail" not in words)
    return None if is_entry else next(named, None)


def _find_header(rows: list[Row], is_first: bool | None, chosen: bool | None) -> tuple[int, Row]:
    """Returns the index of the first guest's row, and the header above it if there is one."""
    top = rows[:_HEADER_WITHIN]
    widest = max((len(filled(row)) for row in top), default=0)
    for index, row in enumerate(top if chosen is not False else []):
        # "Guests" above a table is a title, unless what follows is no header either.
        is_title = len(filled(row)) == 1 < widest and any(
            map(_part_named, chain(*top[index + 1 :][:3]))
        )
        if (
            not is_title
            and {*map(_part_named, row)} - {None, Part.GROUP}
            and "@" not in "".join(row)
        ):
            return index + 1, row
    lone = next((n for n, row in enumerate(top) if len(filled(row)) > 1 or "@" in "".join(row)), 0)
    is_title = (
        chosen is not False and lone <= 2 and all(len(filled(r)) > 1 for r in rows[lone:][:50])
    )
    start = lone if is_title else 0
    return (start + 1, rows[start]) if is_first and rows else (start, ())


def _guess(header: Row, columns: dict[int, list[str]]) -> dict[int, Part]:
    parts: dict[int, Part] = {}
    addresses = {n: sum("@" in cell for cell in cells) for n, cells in columns.items()}
    for number in columns:
        part = _part_named(cell_at(header, number - 1))
        if part and part not in parts.values() and (part != Part.EMAIL or addresses[number]):
            parts[number] = part
    free = [n for n in columns if n not in parts]
    if Part.EMAIL not in parts.values() and len(columns) > 1:
        mostly = [n for n in free if 2 * addresses[n] >= len(columns[n])]
        for number in mostly[:1]:
            has_names = any(_NAME_AND_ADDRESS.fullmatch(cell[:400]) for cell in columns[number][:9])
            parts[number] = Part.NAME if has_names and not parts else Part.EMAIL
            if parts[number] == Part.NAME:
                parts |= dict.fromkeys([n for n in free if n != number][:1], Part.GROUP)
    if Part.NAME in parts.values():
        # Beside "Vorname" or "Apellidos", the bare word means the other half of the name.
        halves = {Part.FIRST_NAME, Part.LAST_NAME} - {*parts.values()}
        whole = next(n for n, part in parts.items() if part == Part.NAME)
        parts[whole] = halves.pop() if len(halves) == 1 else Part.NAME
    if not {Part.NAME, Part.FIRST_NAME, Part.LAST_NAME} & {*parts.values()}:
        parts |= _by_contents({n: columns[n] for n in free if n not in parts}, bool(header))
    return {number: parts.get(number, Part.LEFT_OUT) for number in columns}


def _by_contents(columns: dict[int, list[str]], has_header: bool) -> dict[int, Part]:
    """A group comes again and again, and half of a name is mostly one word."""
    worded = [n for n, cells in columns.items() if not are_not_items(cells)] or list(columns)
    if not worded:
        return {}
    variety = {n: len(set(cells)) / len(cells) for n, cells in columns.items()}
    is_one_word = {n: 2 * sum(" " in cell for cell in columns[n]) < len(columns[n]) for n in worded}
    names = [n for n in worded if variety[n] > 0.5 and not re.search(r"\d", "".join(columns[n]))]
    if len(names) > 1 and is_one_word[names[0]] and is_one_word[names[1]] and not has_header:
        parts = {names[0]: Part.FIRST_NAME, names[1]: Part.LAST_NAME}
    else:
        parts = {min(names or worded, key=is_one_word.__getitem__): Part.NAME}
    groups = [n for n in columns if n not in parts and (n in worded or variety[n] <= 0.5)]
    return parts | dict.fromkeys([] if has_header else groups[:1], Part.GROUP)


def _described(parts: dict[int, Part], header: Row, columns: dict[int, list[str]]) -> str:
    names = {n: quote(cell_at(header, n - 1) or columns[n][0]) for n in parts}
    uses = [f"{names[n]}: {label_of(part).lower()}" for n, part in list(parts.items())[:12]]
    return _("Read the columns as follows. {uses}.", uses="; ".join(uses))


def label_of(part: Part) -> str:
    return {
        Part.NAME: _("Name"),
        Part.FIRST_NAME: _("First name"),
        Part.LAST_NAME: _("Last name"),
        Part.EMAIL: _("Email"),
        Part.GROUP: _("Group"),
        Part.LEFT_OUT: _("Leave out"),
    }[part]


def _guest(row: Row, parts: Mapping[int, Part], number: int) -> Guest:
    def text(*wanted: Part) -> str:
        cells = (cell_at(row, n - 1) for part in wanted for n in parts if parts[n] == part)
        return " ".join(filter(None, cells))

    name, email = text(Part.NAME) or text(Part.FIRST_NAME, Part.LAST_NAME), text(Part.EMAIL)
    for cell in (email, name):
        if named := _NAME_AND_ADDRESS.fullmatch(cell[:400]):
            own = named[1].strip().strip("\"'")
            name, email = (
                own if name in ("", cell) else name,
                named[2] if cell == email or not email else email,
            )
    if not email and (last := re.search(r"[\s:(–-]*?\(?([^\s(]+@[^\s)]+)\)?$", name[:400])):
        name, email = name[: last.start()], last[1]
    return Guest(name, email, text(Part.GROUP), number)
