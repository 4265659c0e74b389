"""Finds where a table's items are: below its title and its header, if it has them."""

import re
from dataclasses import dataclass

from games.core.language import gettext as _
from games.core.lists import headings
from games.core.lists.limits import check_rows
from games.core.lists.options import ALL_COLUMNS, ARTIST_IF_PLAYLIST, Options
from games.core.lists.report import Reading, quote, quote_some
from games.core.lists.table import Row, Table, are_not_items, cell_at, filled

_HEADER_WITHIN = 8


@dataclass(frozen=True)
class Layout:
    header: Row
    body: list[Row]
    # These are the filled cells of each column that holds anything, by its index.
    columns: dict[int, list[str]]

    def name(self, index: int) -> str:
        return cell_at(self.header, index) or f"{self.columns[index][0][:30]} …"


def lay_out(table: Table, options: Options, reading: Reading) -> Layout:
    rows = [row for row in table.rows if any(row)]
    if not rows:
        return Layout((), [], {})
    check_rows(max(len(rows) - 1, *(len(filled(row)) for row in rows)))
    single = all(len(filled(row)) == 1 for row in rows)
    start, header = _find_header(table, rows, single, options)
    titles, body = rows[: start - bool(header)], rows[start:]
    if titles:
        lines = quote_some([" ".join(filled(row)) for row in titles])
        reading.note(_("Skipped the title above the list: {lines}.", lines=lines), "header", False)
    if table.has_header is None and header:
        note = _("Took {row} as the header row.", row=quote(", ".join(filled(header))))
        reading.note(note, *(() if options.header else ("header", False)))
    elif table.has_header is options.header is None and (table.from_spreadsheet or not single):
        first = quote(filled(body[0])[0])
        reading.note(
            _("Found no header row: the list starts at {item}.", item=first), "header", True
        )
    if not (table.exact or single):
        body = _without_extras(table, body, header, titles, options, reading)
    columns: dict[int, list[str]] = {i: [] for i, name in enumerate(header) if name and table.exact}
    for row in body:
        for index, cell in enumerate(row):
            if cell:
                # A single list may be indented, or have strayed into the next column.
                columns.setdefault(0 if single and not header else index, []).append(cell)
    if single and not header:
        body = [filled(row) for row in body]
    return Layout(header, body, dict(sorted(columns.items())))


def _without_extras(
    table: Table,
    body: list[Row],
    header: Row,
    titles: list[Row],
    options: Options,
    reading: Reading,
) -> list[Row]:
    """Drops the title and the header where they come again, as on a sheet of cards, and a total."""
    extras = [*titles, header]
    if titles and not header:
        extras += _later_titles(table)
    # Beside a clue, or in a column of its own kind, "sum" is a word like any other.
    if len(filled(header)) > 1 and body and not (options.needs_columns or options.roles):
        extras += body[-1:] * bool(re.fullmatch("(?i)(grand )?total:?|summe?", filled(body[-1])[0]))
    unwanted = {tuple(filled(row)) for row in extras}
    if skipped := [filled(row)[0] for row in body if tuple(filled(row)) in unwanted]:
        note = _("Skipped the rows that hold no item: {rows}.", rows=quote_some(skipped))
        reading.note(note, "header", False)
    return [row for row in body if tuple(filled(row)) not in unwanted]


def _later_titles(table: Table) -> list[Row]:
    """Finds the lone cells that stand between a blank row and a block of full ones."""
    threes = zip(table.rows, table.rows[1:], table.rows[2:], strict=False)
    return [b for a, b, c in threes if not any(a) and len(filled(b)) == 1 < len(filled(c))]


def _find_header(table: Table, rows: list[Row], single: bool, options: Options) -> tuple[int, Row]:
    """Returns the index of the first row of items, and the header above it, if any."""
    if table.has_header or (table.header_is_likely and options.header is not False):
        return 1, rows[0]
    if table.has_header is False or options.header is False:
        return 0, ()
    top, above_gap = rows[:_HEADER_WITHIN], _rows_above_gap(table)
    if options.each_column:
        start = next((index for index, row in enumerate(top) if len(filled(row)) > 1), 0)
        return start + 1, rows[start]
    choices = (options.column, options.clue_column, options.second_line_column)
    wanted = {
        name.strip().casefold()
        for choice in choices
        for name in [choice, *re.split("[+,]", choice)]
    }
    wanted = {name for name in wanted if not name.isdecimal()} - {
        "",
        ALL_COLUMNS,
        ARTIST_IF_PLAYLIST,
    }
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

    start = _title_rows(table, rows, single, above_gap)
    return (start + 1, rows[start]) if options.header else (start, ())


def _is_a_clue_and_its_answer(cells: list[str], above: list[list[str]]) -> bool:
    """Finds rows such as "7 x 8, 56" above plainer sums, or "nombre, name" amid a vocabulary."""
    if any(re.search(r"\d", cell) and not headings.is_heading(cell) for cell in cells):
        return not headings.reads_as_header(cells)
    return any(len(row) >= len(cells) for row in above) and all(map(str.islower, cells))


def _rows_above_gap(table: Table) -> int:
    """Counts the rows before the first blank one. In a double-spaced list that means nothing."""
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


def _title_rows(table: Table, rows: list[Row], single: bool, above_gap: int) -> int:
    """Counts the rows above a list that has no header that we know."""
    if single:
        titled = all(headings.reads_as_title(filled(row)[0]) for row in rows[:above_gap])
        return above_gap if titled and above_gap <= 3 and len(rows) > 2 * above_gap else 0
    lone = next(index for index, row in enumerate(rows) if len(filled(row)) > 1)
    later = {*map(tuple, _later_titles(table))}
    stand_apart = lone == above_gap or all(
        len(filled(r)) > 1 or tuple(r) in later for r in rows[lone:-1]
    )
    return lone if stand_apart and lone < min(_HEADER_WITHIN, len(rows) - lone) else 0
