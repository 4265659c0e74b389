"""Reads M3U playlists."""

import re
from urllib.parse import unquote

from games.core.language import gettext as _
from games.core.lists.formats.delimited import lines_of
from games.core.lists.playlists import refuse_addresses
from games.core.lists.report import Notes
from games.core.lists.table import Table, filled

# Attributes in quotes may stand before the comma, and hold commas of their own.
_TITLE = re.compile(r'#EXTINF:(?>"[^"]*+"|[^,"])*+,(.*)')
_TRACK_NUMBER = re.compile(r"^(?:\d-)?(?:0\d[ ._-]+|\d\d(?:\. | - ))")


def read_m3u(text: str, reading: Notes) -> Table:
    """A track without a title is named after its file. Players write "Artist - Title"."""
    tracks, title = [], ""
    for line in lines_of(text):
        if titled := _TITLE.match(line):
            tracks += [title] if title else []
            title = titled[1].strip()
        elif line.startswith("#EXTART:") and title and " - " not in title:
            title = " - ".join(filled([line.partition(":")[2].strip(), title]))
        elif line and not line.startswith("#"):
            tracks.append(title or _file_title(line.strip()))
            title = ""
    refuse_addresses(tracks)
    reading.note(_("Used the titles of the playlist, and a file's name where it has none."))
    rows = [[track, *reversed(track.split(" - ", 1))] for track in [*tracks, title] if track]
    return Table([["Entry", "Title", "Artist"], *rows], has_header=True, exact=True)


def _file_title(path: str) -> str:
    """An address that names no file stays whole, since its last part says nothing."""
    located = path[-1000:].partition("?")[0] if "://" in path else path[-1000:]
    # A Windows path may have either kind of slash. Some players escape even a plain path.
    name = re.split(r"[/\\]", located if " " in path and "://" not in path else unquote(located))[
        -1
    ]
    bare = re.sub(r"\.\w{2,4}$", "", name)
    return path if "://" in path and bare == name else _TRACK_NUMBER.sub("", bare)
