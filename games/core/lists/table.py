"""Every format is read into a table, which holds rows of cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

Row = Sequence[str]

# Counters, amounts, dates, ticks, addresses and file names mostly stand beside the items.
_NOT_AN_ITEM = re.compile(
    r"(?i)[\d\s.,:/%$€£+-]+([ap]m)?|[^\s@]++@[^\s@]++|[\d-]+T[\d:.]+Z?|true|false|yes|no|ok|[x✓✔☐☑•]|\w+://\S*|spotify:\S*"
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
    # In text, this stood between the cells. It ends in a space where a person typed the rows.
    separator: str = ""

    @property
    def is_typed(self) -> bool:
        return self.separator.endswith(" ")


def exact_column(cells: Sequence[str]) -> Table:
    return Table([[cell] for cell in cells], has_header=False, exact=True)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def cell_at(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def columns_of(rows: Iterable[Row]) -> dict[int, list[str]]:
    """Returns the filled cells of each column that holds anything, by its index."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for index in compress(range(len(row)), row):
            columns.setdefault(index, []).append(row[index])
    return dict(sorted(columns.items()))


def untagged(cell: str) -> str:
    """Guesses go by this, so that they are the same whether or not HTML is stripped."""
    return re.sub("<[^<>]*+>", "", cell).strip() or cell


def is_figure(cell: str) -> bool:
    return bool(_NOT_AN_ITEM.fullmatch(cell))


def are_not_items(cells: list[str], share: float = 0.8) -> bool:
    sample = cells[:200]
    return sum(map(is_figure, sample)) >= share * len(sample)
