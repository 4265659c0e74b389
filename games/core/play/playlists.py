"""Writes a music round's calling order for a music player, or for a service that imports lists."""

from games.core.cards.draw_methods import NoPreparedCalls
from games.core.cards.manifest import Round
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines


def as_playlist(round_: Round, extension: str) -> str:
    """An M3U file names each song's file after it, since the real files are not known here."""
    if round_.commitment:
        raise NoPreparedCalls
    songs = [round_.rules.lines(value) for value in round_.calls.tolist()]
    if extension == "csv":
        return BYTE_ORDER_MARK + csv_lines([("Title", "Artist"), *songs])
    names = [" - ".join(filter(None, [song.second_line, song.text])) for song in songs]
    plain = str.maketrans(dict.fromkeys('/\\:*?"<>|#', "_"))
    return "#EXTM3U\n" + "".join(f"#EXTINF:-1,{n}\n{n.translate(plain)}.mp3\n" for n in names)
