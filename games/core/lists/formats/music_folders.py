"""Makes songs of the paths in a music folder. No file is opened, so the names say it all."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.core.clips import CLIP_HEADER, is_sound_file
from games.core.language import gettext as _
from games.core.lists.limits import MAX_ITEMS
from games.core.lists.playlists import is_an_edition
from games.core.lists.report import Notes
from games.core.lists.table import Table
from games.core.refusal import Refusal

# The list's page sends a folder's paths under this line, which ends with the folder's name.
MARK = "Bingo Press folder:"

_DISC = re.compile(r"(?i)(cd|dis[ck]|disque|disco) ?\d{1,2}( - .*)?")
_NO_ARTIST = re.compile(
    r"(?i)(various|unknown|verschiedene|unbekannter?)( artists?| interpret(en)?)?|va|compilations"
    r"|varios( artistas)?|artistes (divers|variés)|artiste inconnu|artista desconocido"
)
_FROM_A_DOWNLOAD = re.compile(r"(?i) [(\[]official [^()\[\]]*[)\]]| \[[\w-]{11}\]$| \(\d\)$")
_NUMBER = re.compile(r"^(?:\d-)?\d{1,3}(?:[.)] ?| - |[ _-])(?=.)")
_SURELY_A_NUMBER = re.compile(r"(?:\d-\d\d|0\d{1,2})[ ._-]|\d{1,2}(?:[.)] | - )")


class _Song(NamedTuple):
    folders: tuple[str, ...]
    name: str
    path: str


def read_folder(paths: Sequence[str], reading: Notes, folder: str = "") -> Table:
    """The paths start inside the folder, whose own name may be given."""
    songs = [song for path in paths if (song := _song_at(path.strip()))]
    if not songs:
        message = _("This folder holds no sound files, such as MP3, M4A or FLAC. Choose another.")
        raise Refusal("items", message)
    if len(songs) > MAX_ITEMS:
        message = _(
            "This folder has {count:,} sound files, and a list holds up to {most:,} items. "
            "Choose a folder inside it.",
            count=len(songs),
            most=MAX_ITEMS,
        )
        raise Refusal("items", message)
    # "99 Luftballons" keeps its number, unless the files around it have numbers too.
    unnumbered = [song.folders for song in songs if not _NUMBER.match(song.name)]
    are_numbered, mixed = 2 * len(unnumbered) < len(songs), set(unnumbered)
    # And the numbers are all that tells "1 o'clock" from "2 o'clock".
    stems = {song._replace(path="") for song in songs}
    rests = Counter((song.folders, _NUMBER.sub("", song.name, count=1)) for song in stems)
    rows = []
    for song in sorted(songs):
        name = song.name
        is_numbered = are_numbered and song.folders not in mixed
        is_numbered &= rests[song.folders, _NUMBER.sub("", name, count=1)] == 1
        if (number := _NUMBER.match(name)) and (is_numbered or _SURELY_A_NUMBER.match(name)):
            name = name[number.end() :].lstrip(" -") or name
        rows.append([*_title_and_artist(name, song.folders, folder), song.path])
    reading.note(_("Took the titles and artists from the names of the files and their folders."))
    header = ["Title", "Artist", CLIP_HEADER[0]]
    if not any(artist for _title, artist, _path in rows):
        header, rows = header[::2], [row[::2] for row in rows]
    return Table([header, *rows], has_header=True, exact=True)


def _song_at(path: str) -> _Song | None:
    *folders, file = parts = re.split(r"[/\\]", unicodedata.normalize("NFC", path))
    # A Mac leaves a hidden twin beside each file on a memory stick.
    if not is_sound_file(file) or any(re.match(r"\.[^.]|__MACOSX", part) for part in parts):
        return None
    name = _FROM_A_DOWNLOAD.sub("", file.rpartition(".")[0])
    name = name if " " in name else name.replace("_", " ")
    return _Song(tuple(f for f in folders if f and not _DISC.fullmatch(f)), name, path)


def _title_and_artist(name: str, folders: tuple[str, ...], chosen: str) -> tuple[str, str]:
    """Takes "Artist - Title", "Artist - Album/Title", "Artist/Album/Title" or "Artist/Title"."""
    album = folders[-1] if folders else chosen
    artist, dash, record = album.partition(" - ")
    if not dash or re.fullmatch(r"\d{4}", artist) or is_an_edition(record):
        artist = next(iter(folders[-2:]), "")
    artist = "" if _NO_ARTIST.fullmatch(artist) else artist
    first, *rest = re.split(r" [-–] ", name)
    if not rest or is_an_edition(rest[0]):
        return name, artist
    if rest[-1].casefold() == artist.casefold():
        return " - ".join([first, *rest[:-1]]), rest[-1]
    # Some programs write "Artist - Album - 01 - Title".
    numbers = [place for place, part in enumerate(rest[:-1]) if re.fullmatch(r"\d{1,2}", part)]
    return " - ".join(rest[numbers[0] + 1 :] if numbers else rest), first
