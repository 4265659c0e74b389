"""Defines `bingo guests`, and the options for reading a guest list that `bingo make` shares."""

import json
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bingo_site.cli.items import SEPARATOR_HELP, Decorator, as_flag, read_bytes, with_options
from games.core.guest_lists.choices import Choices, Keep, Reason
from games.core.lists.report import OptionValue

if TYPE_CHECKING:
    from games.core.guest_lists.checking import Guest

_EXAMPLES = """\b
Examples:
  bingo guests attendees.csv --json
  bingo guests class.xlsx --name 2+1 --group Form
  bingo guests replies.csv --keep 7,not-coming
"""
_COLUMN = "NAME|NUMBER|none"


def guest_options(prefix: str = "") -> Decorator:
    def option(name: str, explained: str, **settings: Any) -> Decorator:
        flag = f"--{prefix}{name}"
        flags = flag if "metavar" in settings else f"{flag}/--{prefix}no-{name}"
        return click.option(flags, default=None, help=explained, **settings)

    return with_options(
        option(
            "name", "The column of names. Join two with +.  [default: guessed]", metavar=_COLUMN
        ),
        option("email", "The column of addresses.  [default: guessed]", metavar=_COLUMN),
        option("group", "The column of tables or classes.  [default: guessed]", metavar=_COLUMN),
        option("header", "A header row.  [default: guessed]"),
        option("sheet", "[default: the first that holds a list]", metavar="NAME"),
        option("separator", SEPARATOR_HELP, metavar="NAME|TEXT"),
        option("encoding", "Such as cp1250.  [default: detected]", metavar="NAME"),
        option("split-names", 'Whether "Ann & Bo Lee" is two guests.  [default: it is]'),
        option(
            "keep", f"Rows to take in after all: numbers, or {', '.join(Reason)}.", metavar="ROWS"
        ),
    )


@click.command(epilog=_EXAMPLES)
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print an array of name, email and group.")
@guest_options()
def guests(file: Path, as_json: bool, **options: Any) -> None:
    """Print the guests read from a list, one a line.

    Tabs part each name, address and group. What was skipped or assumed goes to stderr.
    A FILE of - is standard input.
    """
    found = read_guests(file, options)
    if as_json:
        records = [{"name": g.name, "email": g.email, "group": g.group} for g in found]
        click.echo(json.dumps(records, ensure_ascii=False, indent=2).encode())
    else:
        click.echo("\n".join("\t".join(guest[:3]).rstrip() for guest in found).encode())


def read_guests(file: Path, chosen: dict[str, Any], prefix: str = "") -> list["Guest"]:
    from games.core.guest_lists.checking import checked
    from games.core.guest_lists.reading import GuestReading, read_guest_file

    def given(name: str) -> Any:
        return chosen.get(prefix.replace("-", "_") + name)

    def spell(option: str, value: OptionValue) -> str:
        return as_flag(option, value).replace("--", f"--{prefix}", 1)

    choices = Choices(
        **{f.name: given(f.name) for f in fields(Choices) if given(f.name) is not None}
    )
    keep, reading = Keep.read(given("keep") or ""), GuestReading()
    try:
        read_guest_file(file.name, read_bytes(file), choices, into=reading)
        found = checked(reading.guests, keep=keep)
        reading.advice |= found.advice
    finally:
        # How the columns were read is often why a list is refused.
        for note in reading.notes_with_options(spell):
            click.echo(note, err=True)
    return found.guests
