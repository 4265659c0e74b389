from dataclasses import dataclass

# "exact" takes each line as it stands, with no guess of any kind.
SEPARATORS = ("auto", "lines", "comma", "semicolon", "tab", "exact")
ALL_COLUMNS = "all"


@dataclass(frozen=True)
class Options:
    """How to read a list. Whatever is left at its default is worked out, and reported."""

    separator: str = "auto"
    header: bool | None = None
    # A name, a number from 1, several of those with + between, or "all".
    column: str = ""
    sheet: str = ""
    encoding: str = ""
    keep_case: bool = False
