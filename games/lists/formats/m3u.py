"""Reads M3U playlists."""

import re
from pathlib import PureWindowsPath
from urllib.parse import unquote

from games.language import gettext as _
from games.lists.formats.delimited import lines_of
from games.lists.report import Reading
from games.lists.table import Table

# Attributes in quotes may stand before the comma, and hold commas of their own.
_TITLE = re.compile(r'#EXTINF:(?:"[^"]*+"|[^,"])*+,(.*)')
_TRACK_NUMBER = re.compile(r"^(?:\d-)?(?:0\d[ ._-]+|\d\d(?:\. | - ))")


def read_m3u(text: str, reading: Reading) -> Table:
    """A track without a title is named after its file. Players write "Artist - Title"."""
    tracks, title = [], ""
    for line in lines_of(text):
        if titled := _TITLE.match(line):
            tracks += [title] if title else []
            title = titled[1].strip()
        elif line and not line.startswith("#"):
            tracks.append(title or _file_title(line.strip()))
            title = ""
    reading.note(_("Used the titles of the playlist, and a file's name where it has none."))
    rows = [[track, *reversed(track.split(" - ", 1))] for track in [*tracks, title] if track]
    return Table([["Entry", "Title", "Artist"], *rows], has_header=True, exact=True)


def _file_title(path: str) -> str:
    # A Windows path may have either kind of slash.
    name = PureWindowsPath(unquote(path.partition("?")[0]) if "://" in path else path).name
    return _TRACK_NUMBER.sub("", re.sub(r"\.\w{2,4}$", "", name))
