"""Every format is read into a table, which holds rows of cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

Row = Sequence[str]

# Counters, amounts, dates, ticks, addresses and file names mostly stand beside the items.
_NOT_AN_ITEM = re.compile(
    r"(?i)[\d\s.,:/%$€£+-]+|[\d-]+T[\d:.]+Z?|true|false|yes|no|[x✓✔☐☑•]|\w+://\S*|spotify:\S*"
    r"|.*\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?|heic|mp[34]|m4a|wav|flac|ogg|opus|aac|wma)"
)


@dataclass(frozen=True)
class Table:
    """An empty row stands for blank lines."""

    rows: Sequence[Row]
    # In a spreadsheet or a CSV file, even one column may have a header.
    from_spreadsheet: bool = False
    # This is None where the format does not say.
    has_header: bool | None = None
    # The first row is the header unless the options say otherwise.
    header_is_likely: bool = False
    # Every row below the header counts, and nothing in a cell is a marker.
    exact: bool = False
    # Each column is a list of its own, so the cells of a row have nothing to do with each other.
    of_lists: bool = False


def exact_column(cells: Sequence[str]) -> Table:
    return Table([[cell] for cell in cells], has_header=False, exact=True)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def cell_at(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def are_not_items(cells: list[str], share: float = 0.8) -> bool:
    sample = cells[:200]
    return sum(bool(_NOT_AN_ITEM.fullmatch(cell)) for cell in sample) >= share * len(sample)
