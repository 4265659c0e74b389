"""Find where a table's items start: below its title and its header, if it has them."""

import re

from games.lists import headings
from games.lists.options import ALL_COLUMNS, Options
from games.lists.rows import Row, Table, are_not_items, cell_at, filled

_HEADER_WITHIN = 8


def find_header(table: Table, rows: list[Row], single: bool, options: Options) -> tuple[int, Row]:
    """The index among `rows` of the first row of items, and the header above it, if any."""
    if table.has_header:
        return 1, rows[0]
    if options.header is False:
        return 0, ()
    top, above_gap = rows[:_HEADER_WITHIN], _rows_above_gap(table)
    if options.each_column:
        start = next((index for index, row in enumerate(top) if len(filled(row)) > 1), 0)
        return start + 1, rows[start]
    choices = (options.column, options.clue_column)
    wanted = {
        name.strip().casefold() for choice in choices for name in [choice, *choice.split("+")]
    }
    wanted = {name for name in wanted if name and not name.isdecimal() and name != ALL_COLUMNS}
    for index, row in enumerate(top):
        cells, above = filled(row), [filled(other) for other in top[:index]]
        if wanted.intersection(cell.casefold() for cell in cells):
            return index + 1, row
        if options.clue_column and _is_a_clue_and_its_answer(cells, above):
            continue
        could_be = (
            all(len(other) < len(cells) or headings.reads_as_preamble(other[0]) for other in above)
            or index == above_gap <= (2 if single else _HEADER_WITHIN)
            or (index <= 3 and not single and all(map(headings.is_heading, cells)))
        )
        if could_be and single and _heads_a_column(cells[0], table.from_spreadsheet):
            return index + 1, row
        if could_be and len(cells) > 1 and _heads_a_table(row, rows[index + 1 :]):
            return index + 1, row

    start = _title_rows(rows, single, above_gap)
    return (start + 1, rows[start]) if options.header else (start, ())


def _is_a_clue_and_its_answer(cells: list[str], above: list[list[str]]) -> bool:
    """Such as "7 x 8, 56" above plainer sums, or "nombre, name" amid a vocabulary."""
    if any(re.search(r"\d", cell) and not headings.is_heading(cell) for cell in cells):
        return not headings.reads_as_header(cells)
    return any(len(row) >= len(cells) for row in above) and all(map(str.islower, cells))


def _rows_above_gap(table: Table) -> int:
    """How many rows come before the first blank one. In a double-spaced list that means nothing."""
    pattern = "".join("x" if any(row) else " " for row in table.rows[: 4 * _HEADER_WITHIN]).split()
    return len(pattern[0]) if len(pattern) > 1 and set(pattern) != {"x"} else 0


def _heads_a_column(cell: str, from_spreadsheet: bool) -> bool:
    names_content = headings.preference(cell) is not None and not re.search(r"\d", cell)
    names_a_list = re.fullmatch(r"(?i)questions?|.+ (words|list|vocabulary|terms)", cell)
    return headings.names_items(cell) or (from_spreadsheet and bool(names_content or names_a_list))


def _heads_a_table(row: Row, below: list[Row]) -> bool:
    cells, sample = filled(row), below[:50]
    # Cells such as "Item 1" and "Item 2" are items if more of the kind follow.
    if headings.reads_as_header(cells):
        return not (sample and all(map(headings.is_heading, filled(sample[0]))))
    for index, cell in enumerate(row):
        under = filled([cell_at(other, index) for other in sample])
        enough = len(under) > (2 if any(map(str.isalpha, under)) else 1)
        if cell and enough and are_not_items(under, 1) and not are_not_items([cell]):
            return True
    under = [cell for other in sample for cell in filled(other)]
    capitals = all(cell[0].isupper() for cell in cells)
    return len(sample) > 1 and capitals and all(cell[0].islower() for cell in under)


def _title_rows(rows: list[Row], single: bool, above_gap: int) -> int:
    """How many rows stand above a list that has no header that we know."""
    if single:
        titled = all(headings.reads_as_title(filled(row)[0]) for row in rows[:above_gap])
        return above_gap if titled and above_gap <= 3 and len(rows) > 2 * above_gap else 0
    lone = next(index for index, row in enumerate(rows) if len(filled(row)) > 1)
    stand_apart = lone == above_gap or all(len(filled(row)) > 1 for row in rows[lone:-1])
    return lone if stand_apart and lone < min(_HEADER_WITHIN, len(rows) - lone) else 0
