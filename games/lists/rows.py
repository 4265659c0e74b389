"""Rows of cells, as every format is read into."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

Row = Sequence[str]

# Counters, amounts, dates, ticks and addresses stand beside items more often than they are items.
_NOT_AN_ITEM = re.compile(
    r"(?i)[\d\s.,:/%$€£+-]+|[\d-]+T[\d:.]+Z?|true|false|yes|no|[x✓✔☐☑•]|\w+://\S*|spotify:\S*"
)


@dataclass(frozen=True)
class Table:
    """An empty row stands for blank lines."""

    rows: Sequence[Row]
    # From a spreadsheet or a CSV file, where even one column may have a header.
    from_spreadsheet: bool = False
    has_header: bool = False
    # Every row below the header counts, and nothing in a cell is a marker.
    exact: bool = False


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def cell_at(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def are_not_items(cells: list[str], share: float = 0.8) -> bool:
    sample = cells[:200]
    return sum(bool(_NOT_AN_ITEM.fullmatch(cell)) for cell in sample) >= share * len(sample)
