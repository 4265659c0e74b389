"""Defines `bingo items`, and the options for reading a list that `bingo make` shares."""

import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import fields
from functools import reduce
from pathlib import Path
from typing import Any

import click

from bingo_site.command_errors import unreadable
from games.core.lists.limits import MAX_FILE_BYTES
from games.core.lists.options import SEPARATORS, Options
from games.core.lists.report import OptionValue, Reading
from games.core.text import blank_unprintable

_EXAMPLES = """\b
Examples:
  bingo items words.xlsx --column spanish
  bingo items playlist.csv --second-line artist --drop-endings
"""
SEPARATOR_HELP = f"One of {', '.join(SEPARATORS)}, or any text, such as ::.  [default: auto]"
READING_OPTIONS = [
    click.option(
        "--column",
        metavar="NAME|NUMBER|all|each",
        help="Join two with +. With each, every column is a list of its own.  [default: guessed]",
    ),
    click.option(
        "--clues",
        "clue_column",
        metavar="NAME|NUMBER|auto",
        help="The column that the caller reads out. Name several with commas between. "
        "With auto, one headed Meaning or Question.",
    ),
    click.option(
        "--second-line",
        "second_line_column",
        metavar="NAME|NUMBER|auto",
        help="The column to print smaller under each square. With auto, a playlist's artist.",
    ),
    click.option("--drop-endings", is_flag=True, help='Drop endings such as "- 2009 Remaster".'),
    click.option("--separator", metavar="NAME|TEXT", help=SEPARATOR_HELP),
    click.option("--header/--no-header", default=None, help="A header row.  [default: guessed]"),
    click.option("--sheet", metavar="NAME", help="[default: the first that holds a list]"),
    click.option("--encoding", metavar="NAME", help="Such as cp1250.  [default: detected]"),
    click.option("--keep-case", is_flag=True, help="Count A and a as different items."),
    click.option("--keep-all", is_flag=True, help="Keep titles, totals and an old card's FREE."),
    click.option("--keep-markers", is_flag=True, help="Keep numbering and bullets."),
    click.option("--strip-html", is_flag=True, default=None, help="Take HTML out of the cells."),
]


Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def with_options(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


@click.command(epilog=_EXAMPLES)
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@with_options(*READING_OPTIONS)
def items(file: Path, **options: Any) -> None:
    """Print the items read from a list, one a line.

    A second line follows a tab. What was merged, skipped or assumed goes to stderr.
    A FILE of - is standard input.
    """
    entries = read_list(file, options).contents.entries
    click.echo("\n".join(f"{e.text}\t{e.second_line}".rstrip() for e in entries).encode())


def read_bytes(file: Path) -> bytes:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(file, error) from None


def read_list(file: Path, chosen: dict[str, Any]) -> Reading:
    from games.core.lists.reading import read_file

    data = read_bytes(file)
    given = {f.name: chosen[f.name] for f in fields(Options) if chosen.get(f.name) is not None}
    reading = read_file(file.name, data, Options(**given))
    for note in reading.notes_with_options(as_flag):
        click.echo(note, err=True)
    return reading


def as_flag(option: str, value: OptionValue) -> str:
    name = {"second_line_column": "second-line"}.get(option, option.replace("_", "-"))
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    typed = shlex.quote(blank_unprintable(value))
    # Bare, a sign would run into the full stop after it.
    return f"--{name} {typed}" if re.search(r"[\w']$", typed) else f"--{name} '{typed}'"
