"""Decides what each column of a table is for: squares, a second line, clues, or nothing."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import chain, pairwise
from statistics import mean, mode

from games.core.language import gettext as _
from games.core.lists import headings, markers
from games.core.lists.layout import Layout
from games.core.lists.options import ALL_COLUMNS, ARTIST_IF_PLAYLIST, Options, Role
from games.core.lists.report import Reading, quote, quote_some
from games.core.lists.table import Table, are_not_items, cell_at
from games.core.refusal import Refusal

# The cells of a group of columns are joined into one text.
Group = list[int]


@dataclass
class Columns:
    squares: list[Group] = field(default_factory=list)
    second_line: Group = field(default_factory=list)
    clues: list[Group] = field(default_factory=list)

    def role_of(self, index: int) -> Role:
        if index in chain(*self.squares):
            return Role.SQUARE
        if index in chain(*self.clues):
            return Role.CLUE
        return Role.SECOND_LINE if index in self.second_line else Role.LEFT_OUT


def choose_columns(table: Table, layout: Layout, options: Options, reading: Reading) -> Columns:
    chosen = _by_role(layout, options) if options.roles else _by_name(layout, options)
    beside = [*chosen.second_line, *chain(*chosen.clues)]
    option = "clue_column" if chosen.clues else "second_line_column"
    if not chosen.squares and (free := [i for i in layout.columns if i not in beside]):
        artist = artist_column(layout)
        if options.second_line_column == ARTIST_IF_PLAYLIST and artist in free and len(free) > 1:
            chosen.second_line = [artist]
        chosen.squares = [[index] for index in _guess(table, layout, free, chosen)]
        _report_guess(table, layout, chosen, reading)
    if beside and options.each_column:
        raise Refusal(option, _("A list can have that or a list for each column, but not both."))
    if not chosen.squares or set(chain(*chosen.squares)) & set(beside):
        raise Refusal(option, _("That is the same column as the squares'. Choose another."))
    if beside and len(chosen.squares) > 1:
        raise Refusal(
            option, _("Clues and second lines go with one column of squares. Choose one.")
        )
    return chosen


def artist_column(layout: Layout) -> int | None:
    """A table is a playlist if it has this column, and one of titles."""
    names = {index: cell_at(layout.header, index) for index in layout.columns}
    artists = [index for index, name in names.items() if headings.names_artist(name)]
    if not artists or not any(map(headings.names_title, names.values())):
        return None
    return min(artists, key=lambda index: "album" in names[index].casefold())


def _by_role(layout: Layout, options: Options) -> Columns:
    def having(role: Role) -> Group:
        return [index for index in layout.columns if options.roles.get(index + 1) == role]

    if not having(Role.SQUARE):
        raise Refusal("column", _("No column is set to “Square”. Choose the one for the cards."))
    squares, clues = ([[index] for index in having(role)] for role in (Role.SQUARE, Role.CLUE))
    return Columns(squares, having(Role.SECOND_LINE), clues)


def _by_name(layout: Layout, options: Options) -> Columns:
    second_line = options.second_line_column
    second_line = "" if second_line == ARTIST_IF_PLAYLIST else second_line
    if len(layout.columns) < 2 and (options.clue_column or second_line):
        raise Refusal(
            "clue_column" if options.clue_column else "second_line_column",
            _(
                "Clues and second lines need two columns, and this list has one. "
                "Put a comma or a tab between the two parts of each line."
            ),
        )
    chosen = Columns(
        clues=_named(options.clue_column, layout, "clue_column"),
        second_line=list(chain(*_named(second_line, layout, "second_line_column"))),
    )
    if options.each_column or options.column.casefold() == ALL_COLUMNS:
        headed = [i for i, name in enumerate(layout.header) if name and options.each_column]
        chosen.squares = [[index] for index in sorted({*layout.columns, *headed})]
    else:
        chosen.squares = _named(options.column, layout, "column")
    return chosen


def _named(choice: str, layout: Layout, option: str) -> list[Group]:
    named = reversed(list(enumerate(layout.header)))
    by_name = {name.casefold(): index for index, name in named if name}
    by_name |= {str(index + 1): index for index in layout.columns}
    if (choice := choice.strip().casefold()) in by_name:
        return [[by_name[choice]]]
    try:
        groups = [group.split("+") for group in choice.split(",") if group]
        return [[by_name[name.strip()] for name in group] for group in groups]
    except KeyError as missing:
        listed = ", ".join(f"{i + 1} {quote(layout.name(i))}" for i in list(layout.columns)[:12])
        message = _(
            "There is no column {name}. Choose from {columns}.",
            name=quote(missing.args[0]),
            columns=listed,
        )
        raise Refusal(option, message) from None


def _guess(table: Table, layout: Layout, free: list[int], chosen: Columns) -> list[int]:
    header, columns = layout.header, {index: layout.columns[index] for index in free}
    titles = {index: cell_at(header, index) for index in free}
    ranked = [(rank, i) for i in free if (rank := headings.preference(titles[i])) is not None]
    songs = [
        pair for pair in ranked if chosen.second_line and headings.names_title(titles[pair[1]])
    ]
    if chosen.clues or chosen.second_line:
        beside = [*chain(*chosen.clues), *chosen.second_line][0]
        return [min(songs or ranked)[1] if ranked else _likeliest_answers(columns, beside)]
    if headings.spells_bingo(header):
        return [index for index in free if len(titles[index]) == 1]
    numbered_alike = len({re.sub(r"\d+", "", title) for title in titles.values()}) == 1
    if numbered_alike if header else len(layout.body) == 1:
        return free
    if ranked:
        # A long list is often folded into several columns under the same heading.
        best = titles[min(ranked)[1]]
        return [index for index in free if titles[index] == best]
    if table.of_lists:
        groups = len(free) > 2 and not any(map(headings.is_heading, titles.values()))
        return free if groups else [max(free, key=lambda index: len(columns[index]))]
    cells = list(chain(*columns.values()))
    if not header and markers.mostly_marked(cells[len(cells) // 2 :][:200]):
        return free
    worded = [index for index in free if not are_not_items(columns[index])]
    # A column that repeats itself sorts the items into kinds; a sparse one remarks on them.
    fullest = max((len(columns[index]) for index in worded), default=0)
    varied = [index for index in worded if len(set(columns[index])) > 0.6 * fullest]
    candidates = varied or worded or free
    is_grid = not header and len(candidates) > 2 and _alike([columns[i] for i in candidates])
    return (worded or candidates) if is_grid else candidates[:1]


def _alike(columns: list[list[str]]) -> bool:
    """The columns of a grid are in one script, and none has much longer texts than another."""
    lengths = [mean(map(len, cells[:50])) for cells in columns]
    scripts = {mode(unicodedata.name(c[0], "")[:3] for c in cells[:50]) for cells in columns}
    return len(scripts - {"DIG", "QUO"}) < 2 and max(lengths) < 2.5 * min(lengths) + 5


def _likeliest_answers(columns: dict[int, list[str]], beside: int) -> int:
    """Unlike the items of a plain list, answers are often numbers."""
    variety = {index: len(set(cells)) for index, cells in columns.items()}

    def unlikeliness(index: int) -> tuple[bool, bool, int, bool]:
        counters = [cell.rstrip(".)") for cell in columns[index]]
        are_numbers = all(counter.isdecimal() and len(counter) < 10 for counter in counters)
        counts_up = are_numbers and all(b == a + 1 for a, b in pairwise(map(int, counters)))
        repeats_itself = variety[index] <= 0.6 * max(variety.values())
        numbers_rows = counts_up and index == min(columns) < beside
        return numbers_rows, repeats_itself, abs(index - beside), index < beside

    return min(columns, key=unlikeliness)


def _report_guess(table: Table, layout: Layout, chosen: Columns, reading: Reading) -> None:
    first = chosen.squares[0][0]
    used = {*chain(*chosen.squares, *chosen.clues), *chosen.second_line}
    others = [index for index in layout.columns if index not in used]
    if len(chosen.squares) > 1:
        note = _("Used every column that holds items, taking each cell as an item.")
        reading.note(note, "column", str(first + 1))
    elif others:
        note = _(
            "Used column {number}, {name}, and left out {others}.",
            number=first + 1,
            name=quote(layout.name(first)),
            others=quote_some([layout.name(index) for index in others]),
        )
        likeliest = min(others, key=lambda index: are_not_items(layout.columns[index]))
        reading.note(note, "column", ALL_COLUMNS if table.of_lists else str(likeliest + 1))
