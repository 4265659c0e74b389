"""Finds a guest list's header, and guesses what each column holds."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import chain

from games.core.guest_lists.addresses import name_and_address
from games.core.language import gettext as _
from games.core.lists.table import Row, are_not_items, cell_at, filled


class Part(StrEnum):
    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    GROUP = "group"
    LEFT_OUT = "left_out"


# Both go by the column's number, from 1. A column lists its filled cells.
Columns = Mapping[int, list[str]]
Parts = dict[int, Part]

_HALVES = {Part.FIRST_NAME, Part.LAST_NAME}
# They match whole words, since Ismail and James Last are guests.
_HEADINGS = {
    Part.EMAIL: r"(.* )?(e?mail(s|address|adresse|adres)?|correo|courriel)( .*)?|address",
    Part.FIRST_NAME: r"(.* )?((first|given|fore|christian) ?name|vorname|prénom|prenom)|first",
    Part.LAST_NAME: r"(.* )?((last|family|sur) ?name|nachname|familienname|apellidos?)"
    r"|last|nom de famille",
    Part.GROUP: r"(group|team|class|table|department|dept|form|house|office|division|section|klasse"
    r"|gruppe|tisch|abteilung|grupo|equipo|clase|mesa|groupe|équipe|classe)( name| no| number)?",
    Part.NAME: r"((full|display|guest|player|student|pupil|employee|attendee|member|child|staff"
    r"|participant)(s| s)? ?)?names?|nom( complet)?|nombre( completo)?|naam|nome"
    r"|(guest|player|student|pupil|employee|attendee|participant)s?",
}
_HEADER_WITHIN, _MOST_TITLES = 10, 2


def label_of(part: Part) -> str:
    return {
        Part.NAME: _("Name"),
        Part.FIRST_NAME: _("First name"),
        Part.LAST_NAME: _("Last name"),
        Part.EMAIL: _("Email"),
        Part.GROUP: _("Group"),
        Part.LEFT_OUT: _("Leave out"),
    }[part]


def part_headed(cell: str) -> Part | None:
    """Returns the part that this cell names, if it is a heading."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60])
    words = " ".join(re.findall(r"[^\W\d_]+", spaced)).lower()
    part = next((part for part, said in _HEADINGS.items() if re.fullmatch(said, words)), None)
    # "Guest 1" and "Table 4" are entries, though "E-mail 1" is a heading.
    is_entry = "@" in cell or (part != Part.EMAIL and re.search(r"\d", spaced))
    return None if is_entry else part


def header_index(rows: Sequence[Row]) -> int | None:
    """Finds the row whose cells name the columns."""
    top = rows[:_HEADER_WITHIN]
    if all(len(filled(row)) == 1 for row in top):
        # Further down a bare list of names, "Guest" is somebody's companion.
        return next((n for n, row in enumerate(top[: _MOST_TITLES + 1]) if _is_header(row)), None)
    for index, row in enumerate(top):
        # "Guests" above a table is a title, unless what follows is no header either.
        below = chain(*top[index + 1 : index + 4])
        if _is_header(row) and not (len(filled(row)) == 1 and any(map(part_headed, below))):
            return index
    return None


def count_titles(rows: Sequence[Row]) -> int:
    """Counts the lone lines above a table that has no header."""
    is_wide = [len(filled(row)) > 1 for row in rows[:50]]
    for index, row in enumerate(rows[: _MOST_TITLES + 1]):
        if is_wide[index] or _has_address(row):
            return index if all(is_wide[index:]) else 0
    return 0


def guess_parts(header: Row, columns: Columns) -> Parts:
    """Headings decide first, then addresses, and then what the other cells look like."""
    parts = _by_headings(header, columns)

    def left() -> Columns:
        return {number: cells for number, cells in columns.items() if number not in parts}

    if Part.EMAIL not in parts.values() and len(columns) > 1:
        parts |= _by_addresses(left(), has_headings=bool(parts))
    if not {Part.NAME, *_HALVES} & {*parts.values()}:
        parts |= _by_contents(left(), has_header=bool(header))
    return {number: parts.get(number, Part.LEFT_OUT) for number in columns}


def _is_header(row: Row) -> bool:
    return bool({*map(part_headed, row)} - {None, Part.GROUP}) and not _has_address(row)


def _has_address(cells: Sequence[str]) -> bool:
    return any("@" in cell for cell in cells)


def _by_headings(header: Row, columns: Columns) -> Parts:
    column_of: dict[Part, int] = {}
    for number, cells in columns.items():
        part = part_headed(cell_at(header, number - 1))
        if part and (part != Part.EMAIL or _has_address(cells)):
            column_of.setdefault(part, number)
    # Beside "Vorname" or "Apellidos", the bare word means the other half of the name.
    if Part.NAME in column_of and len(missing := _HALVES - column_of.keys()) == 1:
        column_of[missing.pop()] = column_of.pop(Part.NAME)
    return {number: part for part, number in column_of.items()}


def _by_addresses(columns: Columns, has_headings: bool) -> Parts:
    """A column of `Ann Lee <ann@example.org>` holds the names too, so the next is a group."""
    for number, cells in columns.items():
        if 2 * sum("@" in cell for cell in cells) >= len(cells):
            if has_headings or not any(map(name_and_address, cells[:9])):
                return {number: Part.EMAIL}
            others = [other for other in columns if other != number]
            return {number: Part.NAME} | dict.fromkeys(others[:1], Part.GROUP)
    return {}


def _by_contents(columns: Columns, has_header: bool) -> Parts:
    """A group comes again and again, and half of a name is mostly one word."""

    def repeats(number: int) -> bool:
        return 2 * len(set(columns[number])) <= len(columns[number])

    def is_one_word(number: int) -> bool:
        return 2 * sum(" " in cell for cell in columns[number]) < len(columns[number])

    worded = [n for n, cells in columns.items() if not are_not_items(cells)] or list(columns)
    if not worded:
        return {}
    names = [n for n in worded if not repeats(n) and not re.search(r"\d", "".join(columns[n]))]
    parts = {min(names or worded, key=is_one_word): Part.NAME}
    if has_header:
        return parts
    if len(names) > 1 and all(map(is_one_word, names[:2])):
        parts = {names[0]: Part.FIRST_NAME, names[1]: Part.LAST_NAME}
    groups = [n for n in columns if n not in parts and (n in worded or repeats(n))]
    return parts | dict.fromkeys(groups[:1], Part.GROUP)
