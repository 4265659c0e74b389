from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

# "exact" makes no guess of any kind. It takes each line as it stands or, where the options ask
# for more than squares, reads strict CSV under a header row.
SEPARATORS = ("auto", "lines", "comma", "semicolon", "tab", "pipe", "exact")
ALL_COLUMNS = "all"
EACH_COLUMN = "each"
# This takes a playlist's artist as the second line, or a column of meanings or questions as clues.
BY_HEADING = "auto"
LONGEST_SEPARATOR = 20


class Role(StrEnum):
    SQUARE = "square"
    SECOND_LINE = "second_line"
    CLUE = "clue"
    # The column holds sound files, or their times.
    CLIP = "clip"
    LEFT_OUT = "left_out"


class SongLines(StrEnum):
    """Says which part comes first in lines such as "Waterloo - ABBA"."""

    TITLE_FIRST = "title_first"
    ARTIST_FIRST = "artist_first"


@dataclass(frozen=True)
class Options:
    """Says how to read a list. Whatever is left at its default is worked out, and reported."""

    # This is one of SEPARATORS, or the very text that stands between the cells.
    separator: str = "auto"
    header: bool | None = None
    # A column is a name or a number from 1. "1+2" joins two cells, and "1,2" takes each alone.
    # For the squares there is also "all", and "each" for a list for each column of the card.
    column: str = ""
    clue_column: str = ""
    second_line_column: str = ""
    # The site gives each column's role by its number, in place of naming columns.
    roles: Mapping[int, Role] = field(default_factory=dict)
    sheet: str = ""
    encoding: str = ""
    keep_case: bool = False
    drop_endings: bool = False
    # This keeps titles, headings, totals and an old card's free square.
    keep_all: bool = False
    keep_markers: bool = False
    strip_html: bool | None = None
    # Without this, a line that holds a dash stays whole.
    song_lines: SongLines | None = None

    @property
    def each_column(self) -> bool:
        return self.column.casefold() == EACH_COLUMN

    @property
    def needs_columns(self) -> bool:
        return self.each_column or bool(
            {self.clue_column, self.second_line_column} - {"", BY_HEADING}
        )
