"""Finds where a table's items are: below its title and its header, if it has them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.core.language import gettext as _
from games.core.lists import headings
from games.core.lists.blocks import stands_above_figures, table_rows
from games.core.lists.limits import check_rows
from games.core.lists.naming import headings_named, label
from games.core.lists.options import BY_HEADING, Options
from games.core.lists.report import Reading, quote, quote_some
from games.core.lists.table import Row, Table, cell_at, columns_of, filled, untagged

_HEADER_WITHIN = 8


@dataclass(frozen=True)
class Layout:
    header: Row
    body: list[Row]
    # These are the filled cells of each column that holds anything, by its index.
    columns: dict[int, list[str]]
    # A header that the options make an item still says which column is which.
    hints: Row = ()
    # Whether lines that look like titles or headings are items.
    keeps_all: bool = False

    def name(self, index: int) -> str:
        return label(index, self.header, self.columns)


def lay_out(table: Table, options: Options, reading: Reading) -> Layout:
    every = {index: row for index, row in enumerate(table.rows) if any(row)}
    if not every:
        return Layout((), [], {})
    check_rows(max(len(every) - 1, *(len(filled(row)) for row in every.values())))
    own = list(every)
    if not (table.exact or table.has_header or options.each_column or _is_single(every.values())):
        own = table_rows(table.rows, _is_header)
        inside = set(own)
        table = replace(table, rows=[r if i in inside else () for i, r in enumerate(table.rows)])
    single = _is_single(rows := [every[index] for index in own])
    start, hints = _find_header(table, rows, single, options)
    header = () if options.header is False and not table.has_header else hints
    # Where there is no header, "no header" can only mean what else heads the list.
    keeps_all = options.keep_all or (options.header is False and not hints)
    top = own[start - 1] if hints else own[start]
    extras = set() if table.exact or single else _extras(table, rows[: start - bool(hints)], hints)
    kept = {i for i in own[start:] if tuple(filled(every[i])) not in extras} | {top}
    above = [" ".join(filled(every[i])) for i in every if i < top and not keeps_all]
    skipped = [filled(every[i])[0] for i in every if i > top and i not in kept and not keeps_all]
    body = [r for i, r in every.items() if (keeps_all or i in kept) and not (header and i == top)]
    if above:
        note = _("Skipped the title above the list: {lines}.", lines=quote_some(above))
        reading.note(note, keep_all=True)
    if header and table.has_header is None:
        note = _("Took {row} as the header row.", row=quote(", ".join(filled(header))))
        reading.note(note, **{} if options.header else {"header": False})
    elif table.has_header is options.header is None and (table.from_spreadsheet or not single):
        first = quote(filled(every[top])[0])
        reading.note(_("Found no header row: the list starts at {item}.", item=first), header=True)
    if skipped:
        note = _("Skipped the rows that hold no item: {rows}.", rows=quote_some(skipped))
        reading.note(note, keep_all=True)
    if single and not header:
        # A single list may be indented, or have strayed into the next column.
        body = [[cell] for row in body for cell in filled(row)]
    columns: dict[int, list[str]] = {i: [] for i, name in enumerate(header) if name and table.exact}
    columns = dict(sorted((columns | columns_of(body)).items()))
    return Layout(header, body, columns, hints, keeps_all)


def _is_single(rows: Iterable[Row]) -> bool:
    return all(len(filled(row)) == 1 for row in rows)


def _is_header(row: Row) -> bool:
    cells = filled(row)
    return headings.reads_as_header(cells) if len(cells) > 1 else headings.names_items(cells[0])


def _extras(table: Table, titles: list[Row], header: Row) -> set[tuple[str, ...]]:
    """Finds the title and the header, which may come again, as on a sheet of cards."""
    later = _later_titles(table) if titles and not header else []
    return {tuple(filled(row)) for row in [*titles, header, *later]}


def _later_titles(table: Table) -> list[Row]:
    """Finds the lone cells that stand between a blank row and a block of full ones."""
    threes = zip(table.rows, table.rows[1:], table.rows[2:], strict=False)
    return [b for a, b, c in threes if not any(a) and len(filled(b)) == 1 < len(filled(c))]


def _find_header(table: Table, rows: list[Row], single: bool, options: Options) -> tuple[int, Row]:
    """Returns the index of the first row of items, and the header above it, if any."""
    if table.has_header or (table.header_is_likely and options.header is not False):
        return 1, rows[0]
    if table.has_header is False:
        return 0, ()
    top, above_gap = rows[:_HEADER_WITHIN], _rows_above_gap(table)
    if options.each_column:
        start = next((index for index, row in enumerate(top) if len(filled(row)) > 1), 0)
        return start + 1, rows[start]
    wanted = headings_named(options.column, options.clue_column, options.second_line_column)
    for index, row in enumerate(top):
        cells, above = filled(row), [filled(other) for other in top[:index]]
        if wanted.intersection(cell.casefold() for cell in cells):
            return index + 1, row
        if options.clue_column not in ("", BY_HEADING) and _is_a_clue_and_its_answer(cells, above):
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
    if stands_above_figures(row, sample):
        return True
    # A lone word above a column of questions is no question.
    asks = any(all(cell_at(other, i).endswith("?") for other in sample) for i in range(len(row)))
    if asks and len(sample) > 2 and all(map(str.isalpha, cells)):
        return True
    under = [untagged(cell) for other in sample for cell in filled(other)]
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
