"""Rows of cells to entries: choose the columns."""

import re
from dataclasses import dataclass

from games.language import gettext as _
from games.lists import headings, markers
from games.lists.header_rows import find_header
from games.lists.options import ALL_COLUMNS, Options
from games.lists.report import Reading, quote, quote_some
from games.lists.rows import Row, Table, are_not_items, cell_at, filled
from games.refusal import Refusal

_MOST_COLUMNS_OFFERED = 50
_JOINER = " - "


@dataclass(frozen=True)
class Layout:
    """A table without its title. Columns that hold anything are given by their index."""

    header: Row
    body: list[Row]
    columns: dict[int, list[str]]
    names: dict[int, str]
    # No row has more than one cell.
    single: bool


def lay_out(table: Table, options: Options, reading: Reading) -> Layout:
    rows = [row for row in table.rows if any(row)]
    if not rows:
        return Layout((), [], {}, {}, single=True)
    single = all(len(filled(row)) == 1 for row in rows)
    start, header = find_header(table, rows, single, options)
    if skipped := [" ".join(filled(row)) for row in rows[: start - bool(header)]]:
        reading.notes.append(
            _("Skipped the title above the list: {lines}.", lines=quote_some(skipped))
        )
    if header and not table.has_header:
        reading.notes.append(
            _("Took {row} as the header row.", row=quote(", ".join(filled(header))))
        )

    body = rows[start:] if table.exact else _without_extras(rows[start:], header, options, reading)
    columns: dict[int, list[str]] = {i: [] for i, name in enumerate(header) if name and table.exact}
    for row in body:
        for index, cell in enumerate(row):
            if cell:
                columns.setdefault(index, []).append(cell)
    columns = dict(sorted(columns.items()))
    names = {i: cell_at(header, i) or f"{cells[0][:30]} …" for i, cells in columns.items()}
    if len(names) > 1:
        reading.columns = {i + 1: name for i, name in list(names.items())[:_MOST_COLUMNS_OFFERED]}
    if body and not header and options.header is None and (table.from_spreadsheet or not single):
        reading.notes.append(
            _("Found no header row: the list starts at {item}.", item=quote(filled(body[0])[0]))
        )
    return Layout(header, body, columns, names, single)


def choose_entries(table: Table, options: Options, reading: Reading) -> list[str]:
    if not any(map(any, table.rows)):
        return []
    layout = lay_out(table, options, reading)
    header, body, columns, names = layout.header, layout.body, layout.columns, layout.names
    if options.column.casefold() == ALL_COLUMNS:
        return [cell for row in body for cell in row if cell]
    if options.column:
        return _from_columns(
            body, named_columns(options.column, layout, "column", or_all=True), header, reading
        )
    if len(columns) < 2 or (layout.single and not header):
        return [cell for row in body for cell in row if cell]
    chosen = _guess_columns(columns, header, len(body))
    if len(chosen) > 1:
        reading.notes.append(
            _("Used every column, taking each cell as an item.")
            if len(chosen) == len(columns)
            else _("Used every column that holds items, taking each cell as an item.")
        )
        return [cell for row in body for index, cell in enumerate(row) if cell and index in chosen]
    others = [name for index, name in names.items() if index != chosen[0]]
    reading.notes.append(
        _(
            "Used column {number}, {name}, and left out {others}.",
            number=chosen[0] + 1,
            name=quote(names[chosen[0]]),
            others=quote_some(others),
        )
    )
    return _from_columns(body, chosen, header, reading)


def _without_extras(body: list[Row], header: Row, options: Options, reading: Reading) -> list[Row]:
    """Without the header where it comes again on a later page, and without a total at the end."""
    if len(filled(header)) < 2 or not body:
        return body
    # Beside a clue, or in a column of its own kind, "sum" is a word like any other.
    totalled = re.fullmatch(r"(?i)(grand )?total:?|summe?", filled(body[-1])[0])
    total = body[-1] if totalled and not options.needs_columns else None
    if extras := [filled(row)[0] for row in body if row == header or row is total]:
        reading.notes.append(
            _("Skipped the rows that hold no item: {rows}.", rows=quote_some(extras))
        )
    return [row for row in body if row != header and row is not total]


def _guess_columns(columns: dict[int, list[str]], header: Row, rows: int) -> list[int]:
    titles = [cell_at(header, index) for index in columns]
    if header and headings.spells_bingo(header):
        return [index for index in columns if len(cell_at(header, index)) == 1]
    numbered_alike = len({re.sub(r"\d+", "", title) for title in titles}) == 1
    if numbered_alike if header else rows == 1:
        return list(columns)
    ranked = [
        (rank, i) for i in columns if (rank := headings.preference(cell_at(header, i))) is not None
    ]
    if ranked:
        # A long list is often folded into several columns under the same heading.
        best = cell_at(header, min(ranked)[1])
        return [index for index in columns if cell_at(header, index) == best]
    in_reading_order = [cell for cells in columns.values() for cell in cells]
    if not header and markers.mostly_marked(in_reading_order[len(in_reading_order) // 2 :]):
        return list(columns)
    worded = [index for index, cells in columns.items() if not are_not_items(cells)]
    # A column that repeats itself sorts the items into kinds; a sparse one remarks on them.
    fullest = max((len(columns[index]) for index in worded), default=0)
    varied = [index for index in worded if len(set(columns[index])) > 0.6 * fullest]
    candidates = varied or worded or list(columns)
    if not header and len(candidates) > 2:
        return worded or candidates
    return candidates[:1]


def named_columns(choice: str, layout: Layout, field: str, *, or_all: bool = False) -> list[int]:
    header, names = layout.header, layout.names
    by_name = {name.casefold(): index for index, name in reversed(list(enumerate(header))) if name}
    by_name |= {str(index + 1): index for index in names}
    parts = [choice] if choice.strip().casefold() in by_name else choice.split("+")
    try:
        return [by_name[part.strip().casefold()] for part in parts]
    except KeyError as missing:
        listed = ", ".join(f"{i + 1} {quote(name)}" for i, name in list(names.items())[:12])
        name = quote(missing.args[0])
        raise Refusal(
            field,
            _(
                "There is no column {name}. Choose from {columns}, or all.",
                name=name,
                columns=listed,
            )
            if or_all
            else _("There is no column {name}. Choose from {columns}.", name=name, columns=listed),
        ) from None


def joined_cells(body: list[Row], chosen: list[int]) -> list[str]:
    return [_JOINER.join(filled([cell_at(row, index) for index in chosen])) for row in body]


def _from_columns(body: list[Row], chosen: list[int], header: Row, reading: Reading) -> list[str]:
    entries = joined_cells(body, chosen)
    if empty := [filled(row)[0] for row, entry in zip(body, entries, strict=True) if not entry]:
        reading.notes.append(
            _("Skipped rows with nothing in that column: {rows}.", rows=quote_some(empty))
        )
    report_long_rows(body, header, reading)
    return filled(entries)


def report_long_rows(body: list[Row], header: Row, reading: Reading) -> None:
    if long := [", ".join(filled(row)) for row in body if header and any(row[len(header) :])]:
        reading.notes.append(
            _(
                "Some rows have more cells than the header, so a separator may have cut an item "
                "short: {rows}.",
                rows=quote_some(long),
            )
        )
