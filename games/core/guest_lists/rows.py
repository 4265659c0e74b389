"""Turns a file into a guest list's rows, through the same steps as a word list."""

import re
from dataclasses import dataclass, field
from itertools import islice, pairwise

from games.core.guest_lists import headings
from games.core.guest_lists.addresses import recipients_in
from games.core.guest_lists.choices import NO_COLUMN, OWN_NAME, Choices, Part
from games.core.guest_lists.names import could_be_a_name
from games.core.guest_lists.typed import Numbered, lined_up
from games.core.guest_lists.vcards import is_vcard, read_vcards
from games.core.language import gettext as _
from games.core.lists.blocks import IsHeader, stands_above_figures, table_rows
from games.core.lists.formats.delimited import with_plain_line_ends
from games.core.lists.formats.recognising import (
    is_office_file,
    table_in_file,
    table_in_text,
    text_in_file,
)
from games.core.lists.headings import is_heading
from games.core.lists.limits import MAX_ROWS, check_rows
from games.core.lists.naming import headings_named
from games.core.lists.options import ALL_COLUMNS, Options
from games.core.lists.report import Notes, quote
from games.core.lists.table import Row, Table, cell_at, columns_of, filled, is_figure

_GAP = re.compile(r"(?<=\S)[ \xa0]{2,}+(?=\S)")
_HEADER_WITHIN, _MOST_TITLES, _MOST_COLUMNS = 30, 3, 500


@dataclass
class GuestRows:
    rows: Numbered
    # These stand above or below the table.
    outside: Numbered = field(default_factory=list)
    header: Row = ()
    # A header that the choices make a guest still says which column is which.
    hints: Row = ()
    has_fixed_header: bool = False
    is_typed: bool = False

    def __post_init__(self) -> None:
        rows = [row for _number, row in self.rows]
        # A header that is taken as a guest has no say in what its columns hold.
        rows = rows[bool(self.hints and not self.header) :] or rows
        self.columns = columns_of(row[:_MOST_COLUMNS] for row in rows)


def rows_in(data: bytes, suffix: str, choices: Choices, notes: Notes) -> GuestRows:
    options = Options(
        separator=choices.separator,
        column=ALL_COLUMNS,
        sheet=choices.sheet,
        encoding=choices.encoding,
    )
    if is_office_file(data):
        return _within(table_in_file(data, suffix, options, notes)[0], [], choices, notes)
    text = with_plain_line_ends(text_in_file(data, options, notes)).removeprefix("\ufeff")
    if is_vcard(text):
        header, *cards = read_vcards(text)
        return GuestRows(list(enumerate(cards, 1)), [], header, header, has_fixed_header=True)
    lines = _filled_lines(text)
    if suffix in ("", ".txt") and choices.separator == "auto":
        if not choices.header and (recipients := _from_a_mail_program(lines)):
            return GuestRows(recipients)
        text = _GAP.sub("\t", text) if _is_aligned_by_spaces(lines) else text
    return _within(table_in_text(text, suffix, options, notes)[0], list(lines), choices, notes)


def _within(table: Table, line_numbers: list[int], choices: Choices, notes: Notes) -> GuestRows:
    every = {index: row for index, row in enumerate(table.rows) if any(row)}
    check_rows(len(every))
    # The table has squeezed blank lines out, and a note must name the row as the file does.
    numbers = line_numbers if len(line_numbers) == len(every) else [index + 1 for index in every]
    numbered = dict(zip(every, zip(numbers, every.values(), strict=True), strict=True))
    wanted = headings_named(choices.name, choices.email, choices.group) - {NO_COLUMN}

    roles = {tuple(row) for row in islice(every.values(), 50) if _starts_with_a_role(row)}
    above = {id(row): other for other, row in pairwise(table.rows)}

    def is_header(row: Row) -> bool:
        if wanted and any(cell.casefold() in wanted for cell in row):
            return True
        # Where several rows start with a role, that column says what each guest is.
        if not headings.is_header(row[1:] if len(roles) > 1 and tuple(row) in roles else row):
            return False
        is_below_its_like = len(filled(above.get(id(row), ()))) >= len(filled(row)) > 1
        return not (is_below_its_like and _may_be_a_surname(row))

    def starts_a_table(row: Row) -> bool:
        return len(filled(row)) > 1 and is_header(row)

    is_plain = table.has_header or all(len(filled(row)) == 1 for row in every.values())
    own = list(every) if is_plain else table_rows(table.rows, starts_a_table, _names_people)
    if not own:
        return GuestRows([])
    top = [every[index] for index in own[:_HEADER_WITHIN]]
    start, is_found = (0, True) if table.has_header else _top_of(top, is_header, table, own)
    has_header = bool(table.has_header) or (is_found if choices.header is None else choices.header)
    hints = top[start] if is_found or has_header else ()
    # Where there is no header, "no header" can only mean a title.
    start *= choices.header is not False or is_found
    header = hints if has_header else ()
    if header and not table.has_header:
        note = _("Took {row} as the header row.", row=quote(", ".join(filled(header))))
        notes.note(note, **{} if choices.header else {"header": False})
    for index in own[start + 1 :] if header else ():
        # A lone line between a gap and the header, where that comes again, labels what follows.
        is_apart = index - 1 not in every and every.get(index + 1) == header
        if is_apart and len(lone := filled(every[index])) == 1 < len(header):
            numbered[index] = numbered[index][0], [f"{lone[0]}:"]
    inside = set(own[start:])
    rows = [numbered[index] for index in own[start + has_header :] if every[index] != header]
    if _is_seating_chart(top[start]) and choices.header is not False:
        cells = ((n, cell, cell_at(top[start], i)) for n, row in rows for i, cell in enumerate(row))
        rows = [(n, [name, group]) for n, name, group in cells if name and name != group]
        header = hints = [Part.NAME.label, Part.GROUP.label]
    elif table.separator:
        by_number = not hints and re.search("[2-9]", choices.name + choices.group)
        before = len(rows)
        rows = lined_up(
            rows, hints, table.separator, choices.separator != "auto" or bool(by_number)
        )
        if len(rows) > before:
            notes.note(_("Took each name on a line as a guest."), separator="lines")
    elif not hints and all(len(filled(row)) == 1 for _number, row in rows):
        rows = [(number, filled(row)) for number, row in rows]
    outside = [numbered[index] for index in every if index not in inside]
    return GuestRows(rows, outside, header, hints, bool(table.has_header), table.is_typed)


def _starts_with_a_role(row: Row) -> bool:
    heading = headings.heading_in(row[0])
    return bool(heading and heading.is_role and row[1:] and could_be_a_name(row[1]))


def _may_be_a_surname(row: Row) -> bool:
    """Finds a row whose only heading is a word such as "Guest" or "Last"."""
    found = [(cell, h) for cell in row[:_MOST_COLUMNS] if (h := headings.heading_in(cell))]
    return len(found) == 1 and (found[0][1].is_role or found[0][0] in ("First", "Last", "Mail"))


def _names_people(header: Row, first: Row) -> bool:
    found = ((headings.heading_in(name), cell) for name, cell in zip(header, first, strict=False))
    return any(h and h.part in OWN_NAME and not (h.whose or is_figure(cell)) for h, cell in found)


def _top_of(
    rows: list[Row], is_header: IsHeader, table: Table, indices: list[int]
) -> tuple[int, bool]:
    """Returns where the table starts below its titles, and whether that row is a header."""
    is_wide = [len(filled(row)) > 1 for row in rows]
    # "Guests" above a header is a title. Further down a list of names, it is somebody's companion.
    found = [n for n, row in enumerate(rows) if (is_wide[n] or n < _MOST_TITLES) and is_header(row)]
    wide = is_wide.index(True) if any(is_wide) else 0
    if headed := [n for n in found if is_wide[n]]:
        return headed[0], True
    if is_wide[wide] and _heads_by_contents(rows[wide], rows[wide + 1 :], table.is_typed):
        return wide, True
    if found and (not found[0] or headings.plain_words(filled(rows[found[0]])[0]) != "guest"):
        return found[0], True
    lone = [filled(row)[0] for row in rows[: min(wide or len(rows) - 1, _MOST_TITLES)]]
    are_full = wide > 0 and all(is_wide[wide:])
    is_title = [_is_title(line, are_full, rows[-1]) for line in lone]
    # So are lines that stand apart at the top, unless they are the first of several groups.
    gaps = [n for n, (a, b) in enumerate(pairwise(indices), 1) if b > a + 1]
    apart = lone[: gaps[0]] if gaps and gaps[0] <= len(lone) and not is_wide[0] else []
    is_odd = gaps == [1] or any(is_figure(line) for line in apart)
    if is_odd and len(indices) > 2 and "@" not in "".join(apart):
        is_title[: len(apart)] = [True] * len(apart)
    return [*is_title, False].index(False), table.header_is_likely


def _is_seating_chart(first: Row) -> bool:
    """Each table has a column, with its people under its name."""
    return len(filled(first)) > 1 and all(map(headings.names_a_group, filled(first)))


def _heads_by_contents(row: Row, below: list[Row], is_typed: bool) -> bool:
    """A first guest may have "none" for an address, or one that lacks its sign."""
    are_words = not any(
        re.search(r"(?i)[\d@]|\w\.\w{2}|\bat\b|^(none|n/?a|tb[acd]|\W+)$", cell) for cell in row
    )
    found = zip(map(headings.heading_in, row), below[0] if below else (), strict=False)
    heads_addresses = any(h and h.part == Part.EMAIL and "@" in cell for h, cell in found)
    # A spreadsheet heads its columns "Column1" and so on by itself.
    heads_addresses |= all(map(is_heading, row)) and any("@" in "".join(r) for r in below[:1])
    return heads_addresses or (are_words and not is_typed and stands_above_figures(row, below))


def _is_title(line: str, is_above_full_rows: bool, last: Row) -> bool:
    if "@" in line or headings.names_a_group(line) or re.fullmatch(r"\D+ \d{1,3}|\d+[.)] .*", line):
        return False
    is_unlike_a_name = not could_be_a_name(line) or (" " not in line and " " in filled(last)[0])
    return (is_above_full_rows and is_unlike_a_name) or (
        " " in line and headings.reads_as_title(line)
    )


def _filled_lines(text: str) -> dict[int, str]:
    """Returns them by their numbers. One more than a list may have is enough to refuse it."""
    lines = enumerate(text.split("\n"), 1)
    kept = ((number, line) for number, line in lines if line and line.strip(' \t\xa0,;"'))
    return dict(islice(kept, MAX_ROWS + 1))


def _is_aligned_by_spaces(lines: dict[int, str]) -> bool:
    """A table copied from a document has runs of spaces between its columns."""
    if any(sign in line for line in lines.values() for sign in "\t,;|"):
        return False
    return 2 * sum(bool(_GAP.search(line)) for line in lines.values()) > len(lines) > 1


def _from_a_mail_program(lines: dict[int, str]) -> Numbered:
    """Returns nobody unless every line lists recipients."""
    rows: Numbered = []
    for number, line in lines.items():
        if (recipients := recipients_in(line)) is None:
            return []
        rows += [(number, recipient) for recipient in recipients]
        check_rows(len(rows))
    return rows
