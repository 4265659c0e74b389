"""Handles what is particular to lists of songs."""

import re

from games.core.language import gettext as _
from games.core.lists.contents import Entry
from games.core.lists.options import SongLines
from games.core.lists.report import Reading, quote, quote_some
from games.core.refusal import Refusal

_ADDRESS = re.compile(
    r"(?i)\bspotify:\w+:|\b(spotify\.(com|link)|music\.(apple|amazon)\.[a-z.]{2,6}|youtube\.com"
    r"|youtu\.be|deezer\.(com|page\.link)|tidal\.com|soundcloud\.com)/\S"
)
_EDITION = (
    r"(?:(?:\d{4} |digital(?:ly)? )*re-?master|(?:\d{4}|radio|single|album|original|mono|stereo"
    r'|extended|acoustic|7"|12")(?: \w+)? (?:edit|version|mix|remix)|bonus track'
    r'|live (?:at|in|from)|feat\. |from ["“]|(?:live|mono|stereo|explicit)(?=[)\];]| /|$))'
)
_ENDING = re.compile(rf"(?i) [-–] {_EDITION}(?:(?! - ).)*| [(\[]{_EDITION}[^()\[\]]*[)\]]")
# The surest comes first. A hyphen with no space beside it is part of a name, such as "Jay-Z".
_DASHES = (re.compile(r" [-–—]{1,2} "), re.compile(r" -|- |[–—]"))
_WORD = re.compile(r"[^\W\d]{2}")


def refuse_addresses(texts: list[str]) -> None:
    sample = [text for text in texts[:50] if text]
    if sample and 2 * sum(bool(_ADDRESS.search(text)) for text in sample) >= len(sample):
        raise Refusal(
            "items",
            _(
                "This is the address of a playlist or its songs, which Bingo Press cannot open. "
                "Export the playlist as a CSV or M3U file, and choose that file."
            ),
        )


def is_an_edition(text: str) -> bool:
    """Finds what stands after the dash in "Heroes - 2017 Remaster", or in an album's name."""
    return bool(re.match(rf"(?i){_EDITION}|(deluxe|expanded|special|\d+th anniversary)\b", text))


def look_like_songs(entries: list[Entry]) -> bool:
    """Most lines have words on both sides of a dash, which sums such as "7 - 3" do not."""
    sample = [entry.text for entry in entries[:50] if entry.text]
    songs = [_title_and_artist(text, SongLines.TITLE_FIRST) for text in sample]
    return 2 * sum(all(map(_WORD.search, song)) for song in songs) > len(sample)


def with_artists_apart(entries: list[Entry], order: SongLines, reading: Reading) -> list[Entry]:
    """Makes the artist of each line its second line."""
    pairs = (_title_and_artist(entry.text, order) for entry in entries)
    songs = [Entry(title, second_line=artist) for title, artist in pairs]
    if whole := [song.text for song in songs if song.text and not song.second_line]:
        note = _(
            "Found no artist in {items}. Put a dash between song and artist.",
            items=quote_some(whole),
        )
        reading.note(note)
    return songs


def _title_and_artist(line: str, order: SongLines) -> tuple[str, str]:
    """Of several dashes, the title keeps the spare ones, as in "Heroes - 2017 Remaster"."""
    is_title_first = order == SongLines.TITLE_FIRST
    for dash in _DASHES:
        if found := list(dash.finditer(line)):
            cut = found[-1 if is_title_first else 0]
            before, after = line[: cut.start()].strip(), line[cut.end() :].strip()
            if before and after:
                return (before, after) if is_title_first else (after, before)
    return line, ""


def without_endings(entries: list[Entry], drop: bool, reading: Reading) -> list[Entry]:
    """Finds endings such as "- 2009 Remaster", and drops them if asked to."""
    example = next((entry.text for entry in entries if _ENDING.search(entry.text)), None)
    if example is None:
        return entries
    reading.has_endings = True
    if not drop:
        note = _("Kept the endings of titles such as {title}.", title=quote(example))
        reading.note(note, drop_endings=True)
        return entries
    reading.note(_("Dropped the endings of titles such as {title}.", title=quote(example)))
    return [entry._replace(text=_ENDING.sub("", entry.text)) for entry in entries]
