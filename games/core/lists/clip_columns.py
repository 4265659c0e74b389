"""Finds the columns of a table that say which sound file plays for a row, and from when."""

from collections.abc import Sequence
from typing import NamedTuple

from games.core.clips import CLIP_HEADER, Clip, is_sound_file
from games.core.language import gettext as _
from games.core.lists.headings import names_length, names_start
from games.core.lists.layout import Layout
from games.core.lists.report import Notes, quote_some
from games.core.lists.table import Row, Table, cell_at, filled
from games.core.refusal import Refusal


class ClipColumns(NamedTuple):
    file: int | None = None
    start: int | None = None
    length: int | None = None

    def clips_in(self, rows: Sequence[Row], reading: Notes) -> list[Clip | None]:
        """A time that cannot be read is left out, since the song still makes a square."""
        clips, unread = list[Clip | None](), list[str]()
        for row in rows:
            file, *times = ("" if index is None else cell_at(row, index) for index in self)
            clip = _typed(file, *times)
            unread += [] if clip else filled(times)
            clips.append(clip or _typed(file, "", ""))
        if unread:
            note = _(
                "Left out times that are not like 75 or 1:15, or have no file: {times}.",
                times=quote_some(unread),
            )
            reading.note(note)
        return clips


def _typed(file: str, start: str, length: str) -> Clip | None:
    try:
        return Clip.typed(file, start, length)
    except Refusal:
        return None


def clip_columns(table: Table, layout: Layout, free: list[int]) -> ClipColumns:
    """Chooses among the `free` columns, which have no other use."""
    titles = {index: cell_at(layout.hints, index) for index in free}

    def holds_files(index: int) -> bool:
        # In an export or a playlist, a file of any kind counts.
        if table.exact and tuple(layout.header[index:]) == CLIP_HEADER:
            return True
        sample = layout.columns[index][:200]
        return 2 * sum(is_sound_file(c) and not c.startswith("http") for c in sample) > len(sample)

    # Of a file's name and its whole path, the path says more.
    files = sorted(filter(holds_files, free), key=lambda i: -sum(map(len, layout.columns[i][:1])))
    if not files:
        return ClipColumns()
    start = next((index for index in free if names_start(titles[index])), None)
    # With no start beside it, a length is that of the whole song.
    lengths = (index for index in free if start is not None and names_length(titles[index]))
    return ClipColumns(files[0], start, next(lengths, None))
