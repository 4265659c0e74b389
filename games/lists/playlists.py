"""Handles what is particular to lists of songs."""

import re

from games.language import gettext as _
from games.lists.contents import Entry
from games.lists.report import Reading, quote
from games.refusal import Refusal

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


def without_endings(entries: list[Entry], drop: bool, reading: Reading) -> list[Entry]:
    """Finds endings such as "- 2009 Remaster", and drops them if asked to."""
    example = next((entry.text for entry in entries if _ENDING.search(entry.text)), None)
    if example is None:
        return entries
    reading.has_endings = True
    if not drop:
        note = _("Kept the endings of titles such as {title}.", title=quote(example))
        reading.note(note, "drop_endings", True)
        return entries
    reading.note(_("Dropped the endings of titles such as {title}.", title=quote(example)))
    return [entry._replace(text=_ENDING.sub("", entry.text)) for entry in entries]
