from dataclasses import dataclass

# "exact" makes no guess of any kind. It takes each line as it stands or, where the options ask
# for clues or for each column, reads strict CSV under a header row.
SEPARATORS = ("auto", "lines", "comma", "semicolon", "tab", "exact")
ALL_COLUMNS = "all"
EACH_COLUMN = "each"


@dataclass(frozen=True)
class Options:
    """How to read a list. Whatever is left at its default is worked out, and reported."""

    separator: str = "auto"
    header: bool | None = None
    # A name, a number from 1, several of those with + between, "all" for one list of every
    # cell, or "each" for a list for each column. Beside a clue column, it picks the answers.
    column: str = ""
    sheet: str = ""
    encoding: str = ""
    keep_case: bool = False
    # A name or a number from 1.
    clue_column: str = ""

    @property
    def each_column(self) -> bool:
        return self.column.casefold() == EACH_COLUMN

    @property
    def needs_columns(self) -> bool:
        return bool(self.clue_column) or self.each_column
