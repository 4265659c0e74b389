"""Makes guests of a table's rows, and marks those who are to be left out."""

import re
from collections.abc import Iterator
from itertools import pairwise

from games.core.guest_lists import headings, names
from games.core.guest_lists.addresses import addresses_in
from games.core.guest_lists.checking import LONGEST_NAME, Doubt, Guest
from games.core.guest_lists.choices import OF_A_COMPANION, OWN_NAME, Choices, Part, Parts, Reason
from games.core.guest_lists.columns import holds_addresses
from games.core.guest_lists.replies import is_a_reply, why_not_coming
from games.core.guest_lists.rows import GuestRows
from games.core.language import gettext as _
from games.core.lists.limits import check_rows
from games.core.lists.markers import remove_markers
from games.core.lists.report import Notes, quote_some
from games.core.lists.table import Row, cell_at, filled, is_figure

# This gives the columns of one person in a row, by the part that each would be of a guest's own.
_Person = dict[Part, list[int]]
_ID = re.compile(r"(?i)\b(id|identifiant|matricule)\b")
_LOGGED = re.compile(
    r"(join|leave) time|user action|(beitritts|austritts)zeit|(hora|heure) d.* (salida|depart)"
)


class People:
    def __init__(self, table: GuestRows, parts: Parts, choices: Choices) -> None:
        self._table, self._splits = table, choices.split_names
        self._own = {part: [i for i in parts if parts[i] == part] for part in Part}
        # Beside "Attendee email", a plain "Email" is that of whoever ordered.
        self._own[Part.EMAIL].sort(key=lambda i: not headings.says_who(cell_at(table.hints, i)))
        self._companions = _companions(parts, table.hints)
        # An address that has strayed into one of these is still the guest's.
        self._astray = [i for i, cells in table.columns.items() if _has_strays(cells, parts.get(i))]
        # A program gives each of its people an ID, where it also knows their addresses.
        self._keys = [
            i
            for i in table.columns
            if self._own[Part.EMAIL] and _ID.search(cell_at(table.hints, i))
        ]
        cells = filled([self._name(row, self._own) for _number, row in table.rows[:200]])
        self._commas_divide = choices.separator != "lines" and names.do_commas_divide(cells)
        self.shared_cells: list[str] = []
        self._spare_addresses: list[str] = []

    def guests(self, notes: Notes) -> list[Guest]:
        guests, rows = list[Guest](), self._table.rows
        cells = _without_markers([self._name(row, self._own) for _number, row in rows], notes)
        labels = [_section_label(row) for _number, row in rows]
        # With nobody under it, "Team Red" is itself who gets a card.
        labels = [label * (not below) for label, below in pairwise([*labels, "end"])]
        above = [row for number, row in self._table.outside if number < rows[0][0]]
        section = _section_label(above[-1]) if above and any(labels) else ""
        if len(found := filled([section, *labels])) == 1 and _may_be_a_person(found[0], cells):
            labels = [""] * len(rows)
        for (number, row), cell, label in zip(rows, cells, labels, strict=True):
            section = label or section
            if label or self._is_the_sheets_own(number, row, cell):
                guests.append(Guest(label or cell, row=number, doubt=Doubt(Reason.NO_PERSON)))
            else:
                guests += self._in_row(number, row, cell, section)
            check_rows(len(guests))
        self._report(notes)
        if any(_LOGGED.fullmatch(headings.plain_words(cell)) for cell in self._table.header):
            guests = list(_each_once(guests))
        for number, row in self._table.outside:
            first = self._in_row(number, row, self._name(row, self._own), "")[0]
            name = first.name if names.could_be_a_name(first.name) else filled(row)[0]
            email = first.email if "@" in first.email else ""
            guests.append(Guest(name, email, first.group, number, Doubt(Reason.OUTSIDE)))
        return sorted(guests, key=lambda guest: guest.row)

    def _is_the_sheets_own(self, number: int, row: Row, cell: str) -> bool:
        """Finds a row such as "Points Possible", by its words or because it holds only marks."""
        if not cell or "@" in "".join(row):
            return False
        if len(self._table.columns) == 1 and cell.isalpha() and number < self._table.rows[-1][0]:
            # Amid bare names, "Total" has nothing to add up.
            return False
        if names.is_no_person(cell):
            return True
        if not self._keys or _text(row, self._keys + self._own[Part.GROUP]):
            return False
        marks = [other for other in filled(row) if other != cell]
        return bool(marks) and all(map(is_figure, marks)) and not (" " in cell and cell.istitle())

    def _in_row(self, number: int, row: Row, cell: str, section: str) -> list[Guest]:
        group, in_group = addresses_in(_text(row, self._own[Part.GROUP]))
        strays = [row[i] for i in self._astray if "@" in (c := cell_at(row, i)) and " " not in c]
        (host, address), *others = self._people(cell, row, self._own, in_group + strays)
        said = section if section and is_a_reply(section) else ""
        replies = self._replies(row, self._own) or [("", said)] * bool(said)
        doubt = _not_coming(replies) if replies else None
        shared = Guest("", address, group or ("" if said else section), number, doubt)
        guests = [shared._replace(name=name, email=email) for name, email in others]
        named = []
        if self._companions:
            companions = list(self._companions_in(row, shared))
            # "Plus one: yes" and the plus-one's name, in two columns, are one person.
            named = [guest for guest in companions if guest.name]
            guests += named + [guest for guest in companions if not guest.name][len(named) :]
        if not (host or address or named):
            return [shared._replace(name=filled(row)[0], doubt=Doubt(Reason.NAMELESS))]
        if host := host or address.partition("@")[0][:LONGEST_NAME]:
            guests.insert(0, Guest(host, *shared[1:]))
        return [g if g.name else g._replace(name=names.guest_of(guests[0].name)) for g in guests]

    def _companions_in(self, row: Row, shared: Guest) -> Iterator[Guest]:
        """A companion has the row's address and reply, unless they have their own."""
        for person in self._companions:
            doubt = _not_coming(own) if (own := self._replies(row, person)) else shared.doubt
            for cell in names.companions_in(self._name(row, person)):
                for name, email in self._people(cell, row, person, []):
                    yield shared._replace(name=name, email=email or shared.email, doubt=doubt)

    def _replies(self, row: Row, person: _Person) -> list[tuple[str, str]]:
        indices = (index for index in person.get(Part.REPLY, []) if cell_at(row, index))
        return [(cell_at(self._table.hints, index), row[index]) for index in indices]

    def _people(
        self, cell: str, row: Row, person: _Person, strays: list[str]
    ) -> list[tuple[str, str]]:
        """Returns at least one name with its address, either of which may be blank."""
        cell, beside_name = addresses_in(cell)
        written = filled([cell_at(row, index) for index in person.get(Part.EMAIL, [])])
        label, addresses = addresses_in(next((c for c in written if "@" in c), ""))
        # An address that is mistyped is passed on whole, to be reported.
        if written and (not addresses or (label.islower() and written[0].startswith(f"{label} "))):
            label, addresses = "", []
        addresses = (
            addresses or beside_name or strays or [c for c in written[:1] if names.companions_in(c)]
        )
        cell = cell or label
        found = names.people_in(cell, self._commas_divide) or [cell]
        if len(found) > 1:
            self.shared_cells.append(cell)
        found = found if self._splits and found[0] else [cell]
        self._spare_addresses += addresses[len(found) :]
        return [
            (name, cell_at(addresses, place) or cell_at(addresses, 0))
            for place, name in enumerate(found)
        ]

    def _name(self, row: Row, person: _Person) -> str:
        whole, first, last = (_text(row, person.get(part, [])) for part in OWN_NAME)
        halves = f"{first} {last}".strip()
        return halves if not whole or (whole in halves and first and last) else whole

    def _report(self, notes: Notes) -> None:
        if self.shared_cells and self._splits:
            cells = quote_some(self.shared_cells)
            notes.note(
                _("Each name in these cells is a guest: {cells}.", cells=cells), split_names=False
            )
        if self._spare_addresses:
            spare = quote_some(self._spare_addresses)
            note = _(
                "A guest has one address, so these were left out: {addresses}.", addresses=spare
            )
            notes.note(note)


def _each_once(guests: list[Guest]) -> Iterator[Guest]:
    """A meeting's log has a row for each time that somebody joined."""
    seen = set()
    for guest in guests:
        is_again = guest[:3] in seen and not (guest.email or guest.doubt)
        yield guest._replace(doubt=Doubt(Reason.REPEATED)) if is_again else guest
        seen.add(guest[:3])


def _not_coming(replies: list[tuple[str, str]]) -> Doubt | None:
    return Doubt(Reason.NOT_COMING, reply) if (reply := why_not_coming(replies)) else None


def _text(row: Row, indices: list[int]) -> str:
    return " ".join(filled([cell_at(row, index) for index in indices])) if indices else ""


def _without_markers(cells: list[str], notes: Notes) -> list[str]:
    """In "A. Lee, B. Kim" the letters are initials."""
    if any(re.match(r"[A-Z]\. ", cell) for cell in cells[:3]):
        return cells
    if all(cell.startswith(f"{n} ") for n, cell in enumerate(cells, 1)) and len(cells) > 1:
        cells = [cell.replace(" ", ". ", 1) for cell in cells]
    bare = remove_markers(cells, told := Notes())
    for note in told.notes:
        notes.note(note)
    return bare


def _has_strays(cells: list[str], part: Part | None) -> bool:
    return part in (None, Part.REPLY) and "@" in "".join(cells) and not holds_addresses(cells)


def _section_label(row: Row) -> str:
    """Finds a line such as "Table 4" or "Bride's side:" above its people."""
    first, *others = filled(row)
    is_label = not others and (
        first.endswith(":") or headings.names_a_group(first) or is_a_reply(first)
    )
    return first.rstrip(": ") if is_label and "@" not in first and len(first) <= 40 else ""


def _may_be_a_person(label: str, cells: list[str]) -> bool:
    """Labels come several to a list, so a lone "Di Table" or "Mesa Ruiz" is somebody's name."""
    is_a_name = label in cells and label.istitle() and not re.search(r"\d", label)
    return (
        is_a_name
        and not why_not_coming([("", label)])
        and (label != cells[0] or label.endswith(" Table"))
    )


def _companions(parts: Parts, header: Row) -> list[_Person]:
    """A column starts another person if the last one has that part already."""
    as_own = {theirs: own for own, theirs in OF_A_COMPANION.items()}
    people: list[_Person] = []
    for index, part in ((i, as_own[part]) for i, part in parts.items() if part in as_own):
        last = people[-1] if people else {}
        is_full = part in last or (part in OWN_NAME and Part.NAME in (part, *last))
        # A surname and a suffix are one part, side by side under headings that name one person.
        heading, before = (headings.heading_in(cell_at(header, i)) for i in (index, index - 1))
        goes_on = part in OWN_NAME[1:] and index - 1 in last.get(part, []) and heading == before
        if not last or (is_full and not goes_on):
            people.append(last := {})
        last.setdefault(part, []).append(index)
    return people
