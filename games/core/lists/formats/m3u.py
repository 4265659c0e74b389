"""Reads M3U playlists."""

import re
from urllib.parse import unquote

from games.core.clips import CLIP_HEADER, Clip, is_sound_file
from games.core.language import gettext as _
from games.core.lists.formats.delimited import lines_of
from games.core.lists.playlists import refuse_addresses
from games.core.lists.report import Notes
from games.core.lists.table import Table, filled
from games.core.refusal import Refusal

# Attributes in quotes may stand before the comma, and hold commas of their own.
_TITLE = re.compile(r'#EXTINF:(?>"[^"]*+"|[^,"])*+,(.*)')
_VLC_TIME = re.compile(r"(?i)#EXTVLCOPT: ?:?(start|stop|run)-time ?= ?(\d{1,9}(?:[.,]\d{0,20})?)")
# The slash before a drive's letter is no part of the path, and those before a server's name are.
_FILE_ADDRESS = re.compile(r"(?i)file:(//(localhost)?(/(?=[a-z]:)|(?=/)))?")
_OTHER_ADDRESS = re.compile(r"(?i)[a-z][a-z\d+.-]{1,20}://|spotify:")
_TRACK_NUMBER = re.compile(r"^(?:\d-)?(?:0\d[ ._-]+|\d\d(?:\. | - ))")


def read_m3u(text: str, reading: Notes) -> Table:
    """A track without a title is named after its file. Players write "Artist - Title"."""
    tracks: list[tuple[str, Clip | None]] = []
    title, times = "", dict[str, float]()
    for line in map(str.strip, lines_of(text)):
        if titled := _TITLE.match(line):
            if title:
                tracks.append((title, None))
                times = {}
            # VLC gives a file that has no tags its name for a title.
            title = _file_title(title) if is_sound_file(title := titled[1].strip()) else title
        elif line.startswith("#EXTART:") and title and " - " not in title:
            title = " - ".join(filled([line.partition(":")[2].strip(), title]))
        elif option := _VLC_TIME.fullmatch(line):
            times[option[1].lower()] = float(option[2].replace(",", "."))
        elif line and not line.startswith("#"):
            tracks.append((title or _file_title(line), _clip(line, times)))
            title, times = "", {}
    refuse_addresses([name for name, _own in tracks])
    reading.note(_("Used the titles of the playlist, and a file's name where it has none."))
    clip_header = CLIP_HEADER if any(clip for _name, clip in tracks) else ()
    rows = [
        [name, *[*reversed(name.split(" - ", 1)), ""][:2], *(clip.cells if clip else ())]
        for name, clip in [*tracks, (title, None)]
        if name
    ]
    return Table([["Entry", "Title", "Artist", *clip_header], *rows], has_header=True, exact=True)


def _clip(place: str, times: dict[str, float]) -> Clip | None:
    """A stream is no file. To VLC, a time of 0 to stop or to run means none."""
    if local := _FILE_ADDRESS.match(place):
        place = unquote(place[local.end() :])
    elif _OTHER_ADDRESS.match(place):
        return None
    start = times.get("start")
    length = times.get("run") or max(0, times.get("stop", 0) - (start or 0)) or None
    try:
        return Clip.checked(place, start, length)
    except Refusal:
        # The title still makes a square, and the sound check looks for the file by that.
        return None


def _file_title(path: str) -> str:
    """An address that names no file stays whole, since its last part says nothing."""
    located = path[-1000:].partition("?")[0] if "://" in path else path[-1000:]
    # A Windows path may have either kind of slash. Some players escape even a plain path.
    name = re.split(r"[/\\]", located if " " in path and "://" not in path else unquote(located))[
        -1
    ]
    bare = re.sub(r"\.\w{2,4}$", "", name)
    return path if "://" in path and bare == name else _TRACK_NUMBER.sub("", bare)
