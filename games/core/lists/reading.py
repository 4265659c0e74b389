"""This one reader serves the paste box, uploads, the API and the commands.

A file becomes a table (`formats`), and a table becomes entries (`entries`, then `merging`).
"""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from games.core.clips import Clip
from games.core.language import gettext as _
from games.core.lists.contents import Entry, ListKind
from games.core.lists.entries import entries_in
from games.core.lists.formats.music_folders import read_folder
from games.core.lists.formats.recognising import table_in_file, table_in_text
from games.core.lists.limits import check_size
from games.core.lists.merging import make_contents
from games.core.lists.options import Options
from games.core.lists.report import Reading
from games.core.lists.table import Table
from games.core.refusal import Refusal, blamed_on

_DEFAULTS = Options()


def read_file(
    name: str, data: bytes, options: Options = _DEFAULTS, into: Reading | None = None
) -> Reading:
    """A caller that passes `into` keeps the preview and the sheets even after a refusal."""
    check_size(len(data))
    reading = into or Reading()
    return _finish(*table_in_file(data, PurePath(name).suffix.lower(), options, reading), reading)


def read_text(text: str, options: Options = _DEFAULTS, into: Reading | None = None) -> Reading:
    check_size(len(text.encode(errors="replace")))
    reading = into or Reading()
    return _finish(*table_in_text(text, "", options, reading), reading)


def read_paths(paths: Sequence[str], options: Options = _DEFAULTS) -> Reading:
    """Takes the files of a music folder."""
    reading = Reading()
    return _finish(read_folder(paths, reading), options, reading)


def read_entries(kind: ListKind, entries: Sequence[Entry], keep_case: bool = False) -> Reading:
    """Takes entries that are apart already: nothing in them is taken for anything else."""
    reading = Reading(keep_case=keep_case)
    if kind == ListKind.COLUMNS and any(e.clue or e.more_clues or e.second_line for e in entries):
        raise Refusal(
            "clues",
            _("A list for each column cannot have clues or second lines as well. Choose one."),
        )
    if kind == ListKind.COLUMNS and any(entry.clip for entry in entries):
        message = _(
            "A list for each column cannot have clips. Choose its files in the sound check."
        )
        raise Refusal("clips", message)
    reading.contents = make_contents(kind, entries, reading)
    return reading


def read_items(
    items: Iterable[str],
    keep_case: bool = False,
    *,
    clues: Sequence[str] = (),
    headings: Sequence[str] = (),
    second_lines: Sequence[str] = (),
    more_clues: Sequence[Sequence[str]] = (),
    clips: Sequence[Clip | None] = (),
) -> Reading:
    """Takes entries as parallel arrays, each of which is empty or as long as `items`."""
    entries = [Entry(item) for item in items]
    for name, part, array in [
        ("clues", "clue", clues),
        ("headings", "heading", headings),
        ("second_lines", "second_line", second_lines),
        ("more_clues", "more_clues", [tuple(each) for each in more_clues]),
        ("clips", "clip", clips),
    ]:
        if array and len(array) != len(entries):
            message = _(
                "The number of {name} is {count:,}, and that of items is {items:,}. "
                "Give one for each item, an empty one where it has none.",
                items=len(entries),
                count=len(array),
                name=name,
            )
            raise Refusal(name, message)
        for index, value in enumerate(array):
            entries[index] = entries[index]._replace(**{part: value})  # type: ignore[arg-type]
    with_clues = ListKind.CLUES if clues or any(more_clues) else ListKind.WORDS
    return read_entries(ListKind.COLUMNS if headings else with_clues, entries, keep_case)


def _finish(table: Table, options: Options, reading: Reading) -> Reading:
    reading.keep_case = options.keep_case
    with blamed_on("column", "headings"):
        reading.contents = make_contents(*entries_in(table, options, reading), reading)
    return reading
