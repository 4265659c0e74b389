"""Writes a music round's calling order for a music player, or for a service that imports lists."""

from collections.abc import Iterator, Sequence

from games.core.cards.draw_methods import NoPreparedCalls
from games.core.cards.manifest import Round
from games.core.cards.rules import Lines
from games.core.clips import CLIP_HEADER, Clip, cells_of
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines

_NOT_IN_A_NAME = str.maketrans(dict.fromkeys('/\\:*?"<>|#', "_"))


def as_playlist(round_: Round, clips: Sequence[Clip | None], extension: str) -> str:
    """Takes each value's clip, or none at all for a round of numbers."""
    if round_.commitment:
        raise NoPreparedCalls
    songs = [
        (round_.rules.lines(value), clips[value - 1] if clips else None)
        for value in round_.calls.tolist()
    ]
    if extension != "csv":
        return "".join(f"{line}\n" for line in _m3u_lines(songs))
    rows = [("Title", "Artist", *CLIP_HEADER), *((*each, *cells_of(c)) for each, c in songs)]
    return BYTE_ORDER_MARK + csv_lines(row if any(clips) else row[:2] for row in rows)


def _m3u_lines(songs: Sequence[tuple[Lines, Clip | None]]) -> Iterator[str]:
    """The times are options of VLC's. A song whose file is not known is named "Artist - Title"."""
    yield "#EXTM3U"
    for lines, clip in songs:
        name = " - ".join(filter(None, reversed(lines)))
        file, start, length = clip or Clip(f"{name.translate(_NOT_IN_A_NAME)}.mp3")
        yield f"#EXTINF:-1,{name}"
        if start is not None:
            yield f"#EXTVLCOPT:start-time={start}"
        if length and start is not None:
            yield f"#EXTVLCOPT:stop-time={round(start + length, 3)}"
        elif length:
            yield f"#EXTVLCOPT:run-time={length}"
        yield f"./{file}" if file.startswith("#") else file
