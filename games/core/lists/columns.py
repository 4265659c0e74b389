"""Decides what each column of a table is for: squares, a second line, clues, or nothing."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from statistics import mean, mode

from games.core.language import gettext as _
from games.core.lists import headings, markers
from games.core.lists.clip_columns import ClipColumns, clip_columns
from games.core.lists.layout import Layout
from games.core.lists.naming import Group, columns_named
from games.core.lists.options import ALL_COLUMNS, BY_HEADING, Options, Role
from games.core.lists.report import Reading, quote, quote_some
from games.core.lists.table import Table, are_not_items, cell_at, columns_of, untagged
from games.core.refusal import Refusal


@dataclass
class Columns:
    squares: list[Group] = field(default_factory=list)
    second_line: Group = field(default_factory=list)
    clues: list[Group] = field(default_factory=list)
    clips: ClipColumns = field(default_factory=ClipColumns)

    def role_of(self, index: int) -> Role:
        if index in chain(*self.squares):
            return Role.SQUARE
        if index in chain(*self.clues):
            return Role.CLUE
        if index in self.clips:
            return Role.CLIP
        return Role.SECOND_LINE if index in self.second_line else Role.LEFT_OUT


def choose_columns(table: Table, layout: Layout, options: Options, reading: Reading) -> Columns:
    chosen = _by_role(layout, options) if options.roles else _by_name(layout, options)
    if not chosen.squares:
        _add_by_heading(layout, options, chosen)
    beside = [*chosen.second_line, *chain(*chosen.clues)]
    option = "clue_column" if chosen.clues else "second_line_column"
    if not chosen.squares and any(index not in beside for index in layout.columns):
        chosen.squares = [[index] for index in _squares(table, layout, chosen)]
        _add_clips(table, layout, options, chosen, reading)
        _report_guess(table, layout, chosen, reading)
        _keep_columns_in_advice(table, layout, chosen, reading)
    else:
        _add_clips(table, layout, options, chosen, reading)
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
    names = {index: cell_at(layout.hints, index) for index in layout.columns}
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


def _add_clips(
    table: Table, layout: Layout, options: Options, chosen: Columns, reading: Reading
) -> None:
    if len(chosen.squares) != 1 or options.each_column:
        return
    free = [index for index in layout.columns if chosen.role_of(index) == Role.LEFT_OUT]
    found = clip_columns(table, layout, free)
    if reading.preview:
        reading.preview.clip_columns = [index + 1 for index in found if index is not None]
    wanted = [index for index in free if options.roles.get(index + 1, Role.CLIP) == Role.CLIP]
    if found.file in wanted:
        chosen.clips = ClipColumns(*(index if index in wanted else None for index in found))


def _add_by_heading(layout: Layout, options: Options, chosen: Columns) -> None:
    """Some column must be left that could hold the squares."""
    free = [i for i in layout.columns if chosen.role_of(i) == Role.LEFT_OUT]
    artist = artist_column(layout)
    if options.second_line_column == BY_HEADING and artist in free and len(free) > 1:
        chosen.second_line = [artist]
    titles = {index: cell_at(layout.hints, index) for index in free}
    clues = [index for index in free if headings.names_clues(titles[index])]
    if options.clue_column == BY_HEADING and any(
        headings.preference(titles[i]) is not None
        or not (headings.names_an_aside(titles[i]) or are_not_items(layout.columns[i]))
        for i in free
        if i not in clues
    ):
        chosen.clues = [[index] for index in clues if titles[index] == titles[clues[0]]]
        # A list that is folded into several columns has no one column of squares.
        chosen.clues = chosen.clues if len(chosen.clues) == 1 else []


def _by_name(layout: Layout, options: Options) -> Columns:
    def named(choice: str, option: str) -> list[Group]:
        return columns_named(choice, layout.hints, layout.columns, option)

    clues, second_line = (
        "" if choice == BY_HEADING else choice
        for choice in (options.clue_column, options.second_line_column)
    )
    if len(layout.columns) < 2 and (clues or second_line):
        raise Refusal(
            "clue_column" if clues else "second_line_column",
            _(
                "Clues and second lines need two columns, and this list has one. "
                "Put a comma or a tab between the two parts of each line."
            ),
        )
    chosen = Columns(
        clues=named(clues, "clue_column"),
        second_line=list(chain(*named(second_line, "second_line_column"))),
    )
    if options.each_column or options.column.casefold() == ALL_COLUMNS:
        headed = [i for i, name in enumerate(layout.header) if name and options.each_column]
        chosen.squares = [[index] for index in sorted({*layout.columns, *headed})]
    else:
        chosen.squares = named(options.column, "column")
    return chosen


def _squares(table: Table, layout: Layout, chosen: Columns) -> list[int]:
    """Naming a clue or a second line moves the squares only if it takes their column."""
    guessed = _guess(table, layout)
    if not (beside := [*chain(*chosen.clues), *chosen.second_line]):
        return guessed
    free = {index: cells for index, cells in layout.columns.items() if index not in beside}
    # An M3U's whole entry holds the artist, who would then be on the square twice.
    titles = [index for index in free if headings.names_title(cell_at(layout.hints, index))]
    if titles and chosen.second_line == [artist_column(layout)]:
        guessed = [min(_ranked(layout, titles))[1]]
    if left := [index for index in guessed if index in free]:
        return left[:1]
    return [min(_ranked(layout, free), default=(0, _likeliest_answers(free, beside[0])))[1]]


def _ranked(layout: Layout, indices: Iterable[int]) -> list[tuple[int, int]]:
    """Ticks or scores under a bare "Correct" are no answers."""
    titles = {index: cell_at(layout.hints, index) for index in indices}
    ranks = {i: rank for i in titles if (rank := headings.preference(titles[i])) is not None}
    scores = [
        i
        for i in ranks
        if ranks[i] < 0 and titles[i].isalpha() and are_not_items(layout.columns[i])
    ]
    # Beside "Solution", "Answer 1" is only one of the choices.
    plain = {ranks[i] for i in ranks if not re.search(r"\d", titles[i])}
    choices = [i for i in ranks if ranks[i] in plain and re.search(r"\d", titles[i])]
    return [(rank, index) for index, rank in ranks.items() if index not in scores + choices]


def _guess(table: Table, layout: Layout) -> list[int]:
    header, columns, free = layout.hints, layout.columns, list(layout.columns)
    titles, ranked = {index: cell_at(header, index) for index in free}, _ranked(layout, free)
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
    columns = [[untagged(cell) for cell in cells[:50]] for cells in columns]
    lengths = [mean(map(len, cells)) for cells in columns]
    scripts = {mode(unicodedata.name(c[0], "")[:3] for c in cells) for cells in columns}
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
    used = {*chain(*chosen.squares, *chosen.clues), *chosen.second_line, *chosen.clips}
    others = [index for index in layout.columns if index not in used]
    if len(chosen.squares) > 1:
        note = _("Used every column that holds items, taking each cell as an item.")
        reading.note(note, column=str(first + 1))
    elif others:
        note = _(
            "Used column {number}, {name}, and left out {others}.",
            number=first + 1,
            name=quote(layout.name(first)),
            others=quote_some([layout.name(index) for index in others]),
        )
        likeliest = min(others, key=lambda index: are_not_items(layout.columns[index]))
        reading.note(note, column=ALL_COLUMNS if table.of_lists else str(likeliest + 1))


def _keep_columns_in_advice(
    table: Table, layout: Layout, chosen: Columns, reading: Reading
) -> None:
    """A header would have its say in the guess, so the advice to take one may name the columns."""
    advice = next((each for each in reading.advice.values() if each.get("header")), None)
    if advice and len(layout.columns) > 1 and (below := layout.body[1:]):
        columns = layout.columns | columns_of(below)
        headed = replace(layout, hints=layout.body[0], body=below, columns=columns)
        if _squares(table, headed, chosen) != (squares := list(chain(*chosen.squares))):
            advice["column"] = ",".join(str(index + 1) for index in squares)
