"""Reads a guest list: a file becomes rows, each column is judged, and the rows become guests."""

from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath

from games.core.guest_lists.checking import MAX_PLAYERS, Guest
from games.core.guest_lists.choices import OWN_NAME, Choices, Parts
from games.core.guest_lists.columns import as_chosen, guess_parts
from games.core.guest_lists.headings import heading_in
from games.core.guest_lists.people import People
from games.core.guest_lists.rows import GuestRows, rows_in
from games.core.language import gettext as _
from games.core.lists.limits import MAX_FILE_BYTES, TooLarge, check_size
from games.core.lists.naming import label
from games.core.lists.report import Notes, quote, quote_some
from games.core.lists.table import cell_at
from games.core.refusal import blamed_on

_MOST_DESCRIBED = 16


@dataclass
class GuestReading(Notes):
    """Holds everybody in the list, also those who are to be left out, and how it was read."""

    guests: list[Guest] = field(default_factory=list)
    table: GuestRows = field(default_factory=lambda: GuestRows([]))
    parts: Parts = field(default_factory=dict)
    guessed_parts: Parts = field(default_factory=dict)
    has_shared_cells: bool = False


def read_guest_file(
    name: str, data: bytes, choices: Choices, into: GuestReading | None = None
) -> GuestReading:
    """A caller that passes `into` keeps the table and the sheets even after a refusal."""
    reading = into or GuestReading()
    with blamed_on("file", "items"):
        try:
            check_size(len(data))
            reading.table = rows_in(data, PurePath(name).suffix.lower(), choices, reading)
            if reading.table.rows:
                _read_guests(choices, reading)
        except TooLarge as refusal:
            refusal.message = _(
                "This is too large. A guest list has up to {guests:,} guests and {size} MB. "
                "Copy just their names, addresses and groups into a new file.",
                guests=MAX_PLAYERS,
                size=MAX_FILE_BYTES // 2**20,
            )
            raise
    return reading


def read_guest_text(text: str, choices: Choices, into: GuestReading | None = None) -> GuestReading:
    with blamed_on("text", "file"):
        data = text.encode(errors="replace")
        return read_guest_file("", data, replace(choices, encoding="utf-8"), into)


def _read_guests(choices: Choices, reading: GuestReading) -> None:
    reading.guessed_parts = guess_parts(reading.table)
    reading.parts = as_chosen(reading.guessed_parts, reading.table, choices)
    if len(reading.table.columns) > 1 and not choices.parts:
        _describe_columns(reading)
    people = People(reading.table, reading.parts, choices)
    reading.guests = people.guests(reading)
    reading.has_shared_cells = bool(people.shared_cells)


def _describe_columns(reading: GuestReading) -> None:
    table, parts = reading.table, reading.parts
    named = {index: label(index, table.header, table.columns) for index in table.columns}
    uses = (f"{quote(named[i])}: {parts[i].label}" for i in parts if i in named)
    reading.note(
        _("Read the columns as follows. {uses}.", uses="; ".join(islice(uses, _MOST_DESCRIBED)))
    )

    def may_hold_names(index: int) -> bool:
        heading = heading_in(cell_at(table.hints, index))
        return bool(heading and heading.part in OWN_NAME)

    # Those that may be part of a name come first, since only a few are named.
    if others := sorted((i for i in named if i not in parts), key=lambda i: not may_hold_names(i)):
        note = _("Left out the columns {columns}.", columns=quote_some([named[i] for i in others]))
        reading.note(note)
