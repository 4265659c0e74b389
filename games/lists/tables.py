"""Rows of cells to entries: find the title and the header, and choose the columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.lists import headings
from games.lists.options import ALL_COLUMNS, Options
from games.lists.report import Reading, quote, quote_some
from games.refusal import Refusal

Row = Sequence[str]

_HEADER_WITHIN = 8
_MOST_COLUMNS_OFFERED = 50
_JOINER = " - "
# Counters, amounts, dates, ticks and addresses stand beside items more often than they are items.
_NOT_AN_ITEM = re.compile(r"(?i)[\d\s.,:/%$€£+-]+|true|false|yes|no|[x✓✔☐☑•]|\w+://\S*|spotify:\S*")


@dataclass(frozen=True)
class Table:
    """An empty row stands for blank lines."""

    rows: Sequence[Row]
    # From a spreadsheet or a CSV file, where even one column may have a header.
    from_spreadsheet: bool = False
    has_header: bool = False


def choose_entries(table: Table, options: Options, reading: Reading) -> list[str]:
    rows = [row for row in table.rows if any(row)]
    if not rows:
        return []
    single = all(len(_cells(row)) == 1 for row in rows)
    start, header = _find_header(table, rows, single, options)
    if skipped := [" ".join(_cells(row)) for row in rows[: start - bool(header)]]:
        reading.notes.append(f"Skipped the title above the list: {quote_some(skipped)}.")
    if header and not table.has_header:
        reading.notes.append(f"Took {quote(', '.join(_cells(header)))} as the header row.")

    body = rows[start:]
    columns: dict[int, list[str]] = {}
    for row in body:
        for index, cell in enumerate(row):
            if cell:
                columns.setdefault(index, []).append(cell)
    columns = dict(sorted(columns.items()))
    names = {i: _cell(header, i) or f"{cells[0][:30]} …" for i, cells in columns.items()}
    if len(names) > 1:
        reading.columns = {i + 1: name for i, name in list(names.items())[:_MOST_COLUMNS_OFFERED]}
    if body and not header and options.header is None and (table.from_spreadsheet or not single):
        reading.notes.append(
            f"Found no header row: the list starts at {quote(_cells(body[0])[0])}."
        )

    if options.column.casefold() == ALL_COLUMNS:
        return [cell for row in body for cell in row if cell]
    if options.column:
        return _from_columns(body, _named_columns(options.column, header, names), header, reading)
    if len(columns) < 2 or (single and not header):
        return [cell for row in body for cell in row if cell]
    chosen = _guess_columns(columns, header, len(body))
    if len(chosen) > 1:
        which = "every column" if len(chosen) == len(columns) else "every column that holds items"
        reading.notes.append(f"Used {which}, taking each cell as an item.")
        return [cell for row in body for index, cell in enumerate(row) if cell and index in chosen]
    others = [name for index, name in names.items() if index != chosen[0]]
    used = f"column {chosen[0] + 1}, {quote(names[chosen[0]])}"
    reading.notes.append(f"Used {used}, and left out {quote_some(others)}.")
    return _from_columns(body, chosen, header, reading)


def _cells(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def _cell(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def _find_header(table: Table, rows: list[Row], single: bool, options: Options) -> tuple[int, Row]:
    """The first row of items, and the header above it, which may be empty."""
    if table.has_header:
        return 1, rows[0]
    if options.header is False:
        return 0, ()
    top = rows[:_HEADER_WITHIN]
    above_gap = next((i for i, row in enumerate(_from_first_cell(table)) if not any(row)), 0)
    wanted = {name.strip().casefold() for name in [options.column, *options.column.split("+")]}
    wanted = {name for name in wanted if name and not name.isdecimal() and name != ALL_COLUMNS}
    for index, row in enumerate(top):
        cells = _cells(row)
        narrower_above = all(len(_cells(above)) < len(cells) for above in top[:index])
        titles_above = all(headings.reads_as_title(_cells(above)[0]) for above in top[:index])
        if not (narrower_above or titles_above or index == above_gap):
            continue
        if wanted.intersection(cell.casefold() for cell in cells):
            return index + 1, row
        if single and _heads_a_column(cells[0], table.from_spreadsheet):
            return index + 1, row
        if len(cells) > 1 and _heads_a_table(row, rows[index + 1 :]):
            return index + 1, row

    start = _title_rows(rows, single, above_gap)
    return (start + 1, rows[start]) if options.header else (start, ())


def _from_first_cell(table: Table) -> Sequence[Row]:
    first = next(index for index, row in enumerate(table.rows) if any(row))
    return table.rows[first : first + _HEADER_WITHIN]


def _heads_a_column(cell: str, from_spreadsheet: bool) -> bool:
    plain_heading = headings.is_heading(cell) and not re.search(r"\d", cell)
    names_content = headings.preference(cell) is not None or cell.casefold().startswith("question")
    return headings.names_items(cell) or (from_spreadsheet and plain_heading and names_content)


def _heads_a_table(row: Row, below: list[Row]) -> bool:
    cells, sample = _cells(row), below[:50]
    # Cells such as "Item 1" and "Item 2" are items if more of the kind follow.
    if headings.reads_as_header(cells):
        return not (sample and all(map(headings.is_heading, _cells(sample[0]))))
    for index, cell in enumerate(row):
        under = _cells([_cell(other, index) for other in sample])
        if (
            cell
            and len(under) > 1
            and not _NOT_AN_ITEM.fullmatch(cell)
            and _are_not_items(under, 1)
        ):
            return True
    under = [cell for other in sample for cell in _cells(other)]
    return (
        len(sample) > 1
        and all(c[0].isupper() for c in cells)
        and all(c[0].islower() for c in under)
    )


def _title_rows(rows: list[Row], single: bool, above_gap: int) -> int:
    """How many rows stand above a list that has no header that we know."""
    if single:
        titled = 0 < above_gap <= 3 and headings.reads_as_title(_cells(rows[0])[0])
        return above_gap if titled and len(rows) > 2 * above_gap else 0
    lone = next(index for index, row in enumerate(rows) if len(_cells(row)) > 1)
    rest_is_full = all(len(_cells(row)) > 1 for row in rows[lone:-1])
    return (
        lone
        if lone < min(_HEADER_WITHIN, len(rows) - lone) and (lone == above_gap or rest_is_full)
        else 0
    )


def _are_not_items(cells: list[str], share: float = 0.8) -> bool:
    sample = cells[:200]
    return sum(bool(_NOT_AN_ITEM.fullmatch(cell)) for cell in sample) >= share * len(sample)


def _guess_columns(columns: dict[int, list[str]], header: Row, rows: int) -> list[int]:
    titles = [_cell(header, index) for index in columns]
    if header and headings.spells_bingo(header):
        return [index for index in columns if len(_cell(header, index)) == 1]
    numbered_alike = len({re.sub(r"\d+", "", title) for title in titles}) == 1
    if numbered_alike if header else rows == 1:
        return list(columns)
    ranked = [
        (rank, i) for i in columns if (rank := headings.preference(_cell(header, i))) is not None
    ]
    if ranked:
        return [min(ranked)[1]]
    worded = [index for index, cells in columns.items() if not _are_not_items(cells)]
    # A column that repeats itself sorts the items into kinds; a sparse one remarks on them.
    fullest = max((len(columns[index]) for index in worded), default=0)
    varied = [index for index in worded if len(set(columns[index])) > 0.6 * fullest]
    candidates = varied or worded or list(columns)
    if not header and len(candidates) > 2:
        return worded or candidates
    return candidates[:1]


def _named_columns(choice: str, header: Row, names: dict[int, str]) -> list[int]:
    by_name = {name.casefold(): index for index, name in reversed(list(enumerate(header))) if name}
    by_name |= {str(index + 1): index for index in names}
    parts = [choice] if choice.strip().casefold() in by_name else choice.split("+")
    try:
        return [by_name[part.strip().casefold()] for part in parts]
    except KeyError as missing:
        listed = ", ".join(f"{i + 1} {quote(name)}" for i, name in list(names.items())[:12])
        raise Refusal(
            "column", f"There is no column {quote(missing.args[0])}. Choose from {listed}, or all."
        ) from None


def _from_columns(body: list[Row], chosen: list[int], header: Row, reading: Reading) -> list[str]:
    entries = [_JOINER.join(_cells([_cell(row, index) for index in chosen])) for row in body]
    if empty := [_cells(row)[0] for row, entry in zip(body, entries, strict=True) if not entry]:
        reading.notes.append(f"Skipped rows with nothing in that column: {quote_some(empty)}.")
    if long := [", ".join(_cells(row)) for row in body if header and any(row[len(header) :])]:
        reading.notes.append(
            f"Some rows have more cells than the header, so a separator may have cut an item "
            f"short: {quote_some(long)}."
        )
    return _cells(entries)
