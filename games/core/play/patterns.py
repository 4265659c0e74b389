"""Defines what a card needs in order to win. A new pattern is an entry in `SHAPES`."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from games.core.cards.programme import RoundGame
from games.core.cards.rules import BLANK, Rules, Values
from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.refusal import Refusal

DEFAULT_PRIZES = ("line", "full-house")
MAX_PRIZES = 8

# A grid numbers a card's squares in reading order. A ticket's blanks are left out, so it is 3×5.
Grid = NDArray[np.int_]
Groups = Callable[[Grid], Iterable[Grid]]


@dataclass(frozen=True)
class Shape:
    """A card wins once `needed` of its groups of squares are complete."""

    label: str
    on_grids: Groups | None = None
    on_tickets: Groups | None = None
    needed: int = 1
    needs_centre: bool = False
    needs_diagonals: bool = False


def _diagonals(grid: Grid) -> list[Grid]:
    """On an oblong grid, no straight run of squares goes from corner to corner."""
    return [grid.diagonal(), grid[:, ::-1].diagonal()] if len(grid) == len(grid.T) else []


def _lines(grid: Grid) -> list[Grid]:
    return [*grid, *grid.T, *_diagonals(grid)]


def _corners(grid: Grid) -> list[Grid]:
    return [grid[[0, 0, -1, -1], [0, -1, 0, -1]]]


def _from_each_corner(grid: Grid) -> list[Grid]:
    return [grid, grid[:, ::-1], grid[::-1], grid[::-1, ::-1]]


def _stamps(grid: Grid) -> list[Grid]:
    return [turned[:2, :2] for turned in _from_each_corner(grid)]


def _kites(grid: Grid) -> list[Grid]:
    return [np.union1d(turned[:2, :2], turned.diagonal()) for turned in _from_each_corner(grid)]


def _six_packs(grid: Grid) -> list[Grid]:
    windows = (sliding_window_view(grid, size).reshape(-1, 6) for size in [(2, 3), (3, 2)])
    return [block for blocks in windows for block in blocks]


def _plus(grid: Grid) -> list[Grid]:
    return [np.union1d(grid[len(grid) // 2], grid[:, grid.shape[1] // 2])]


SHAPES = {
    "early-five": Shape(
        gettext_noop("Early five"), on_tickets=lambda g: g.reshape(-1, 1), needed=5
    ),
    "line": Shape(gettext_noop("Line"), _lines, list),
    "two-lines": Shape(gettext_noop("Two lines"), _lines, list, needed=2),
    "three-lines": Shape(gettext_noop("Three lines"), _lines, list, needed=3),
    "top-row": Shape(gettext_noop("Top row"), on_tickets=lambda g: [g[0]]),
    "middle-row": Shape(gettext_noop("Middle row"), on_tickets=lambda g: [g[1]]),
    "bottom-row": Shape(gettext_noop("Bottom row"), on_tickets=lambda g: [g[2]]),
    "corners": Shape(gettext_noop("Corners"), _corners, _corners),
    "x": Shape(gettext_noop("X"), lambda g: [np.union1d(*_diagonals(g))], needs_diagonals=True),
    "plus": Shape(gettext_noop("Plus"), _plus, needs_centre=True),
    "postage-stamp": Shape(gettext_noop("Postage stamp"), _stamps),
    "kite": Shape(gettext_noop("Kite"), _kites, needs_diagonals=True),
    "six-pack": Shape(gettext_noop("Six-pack"), _six_packs),
    "frame": Shape(gettext_noop("Frame"), lambda g: [np.setdiff1d(g, g[1:-1, 1:-1])]),
    "full-house": Shape(gettext_noop("Full house"), lambda g: [g], lambda g: [g]),
}


@dataclass(frozen=True)
class Pattern:
    """Holds the groups of squares that a shape has on one game's cards."""

    name: str
    groups: tuple[tuple[int, ...], ...]
    # These are the rows and columns of the grid that the squares are numbered on.
    size: tuple[int, int]
    needed: int = 1
    # This is what it wins, where a round has named that.
    prize: str = ""

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def title(self) -> str:
        return title_of(self.name, self.prize)

    @property
    def picture(self) -> list[str]:
        """Returns one way to win, as rows of 0 and 1."""
        rows, columns = self.size
        groups, room = self.groups, rows
        if self.needed == rows < columns and len(groups) > rows:
            # Every row would look like a full house, so columns are shown.
            groups, room = groups[rows:], columns
        # Groups are taken apart from each other where there is room, so that each can be seen.
        step = 3 if len(groups[0]) == 1 else 2 if room >= 2 * self.needed - 1 else 1
        marked = {square for group in groups[::step][: self.needed] for square in group}
        marks = "".join("01"[square in marked] for square in range(rows * columns))
        return [marks[start : start + columns] for start in range(0, len(marks), columns)]


def title_of(name: str, prize: str) -> str:
    """Names a pattern with what it wins, if that is known."""
    label = label_of(name)
    return _("{label}: {value}", label=label, value=prize) if prize else label


def label_of(name: str) -> str:
    return _(SHAPES[name].label) if name in SHAPES else _("Drawn pattern")


def names_for(tickets: bool) -> list[str]:
    return [name for name, s in SHAPES.items() if (s.on_tickets if tickets else s.on_grids)]


def is_drawn(name: str) -> bool:
    """A drawn pattern is named by its picture: rows of 0 and 1, with / between."""
    return bool(re.fullmatch("[01]+(/[01]+)+", name))


def pattern_for(name: str, rules: Rules, field: str = "pattern") -> Pattern:
    if is_drawn(name) and not rules.per_row:
        return _drawn(name, rules, field)
    shape = SHAPES.get(name)
    groups = shape and (shape.on_tickets if rules.per_row else shape.on_grids)
    if not shape or not groups:
        names = names_for(tickets=bool(rules.per_row))
        known = ", ".join(each for each in names if not _why_unsuited(each, rules))
        message = _(
            "This game has no pattern “{name}”. Choose from {known}.", name=name[:40], known=known
        )
        raise Refusal(field, message)
    grid = np.arange(rules.rows * (rules.per_row or rules.columns)).reshape(rules.rows, -1)
    if reason := _why_unsuited(name, rules):
        raise Refusal(field, reason)
    squares = tuple(tuple(each.ravel().tolist()) for each in groups(grid))
    return Pattern(name, squares, (len(grid), grid.shape[1]), shape.needed)


def prizes_for(names: Sequence[str], rules: Rules) -> list[Pattern]:
    if not 1 <= len(names) <= MAX_PRIZES:
        raise Refusal("prizes", _("A game has 1 to {n} prizes. Choose that many.", n=MAX_PRIZES))
    if len(set(names)) < len(names):
        raise Refusal("prizes", _("A prize is there twice. Choose each one once."))
    return [pattern_for(name, rules, "prizes") for name in names]


def prizes_of(game: RoundGame) -> list[Pattern]:
    pairs = zip(prizes_for(game.patterns, game.rules), game.prizes, strict=True)
    return [replace(pattern, prize=prize.name) for pattern, prize in pairs]


def unused_columns(patterns: Sequence[Pattern], rules: Rules) -> tuple[int, ...]:
    """Returns the columns whose values can help nobody to any of these patterns."""
    if rules.per_row or len(rules.pools) == 1:
        return ()
    cells = {divmod(s, rules.columns) for each in patterns for group in each.groups for s in group}
    used = {column for _row, column in cells - {rules.free_cell}}
    return tuple(column for column in range(rules.columns) if column not in used)


def as_numbered(squares: Values, rules: Rules) -> Values:
    """Returns a row for each card, holding its values as patterns number them."""
    return (squares[squares != BLANK] if rules.per_row else squares).reshape(len(squares), -1)


def _why_unsuited(name: str, rules: Rules) -> str:
    """Says why a shape makes no sense on this grid, or nothing if it does."""
    if SHAPES[name].needs_centre and not rules.size.has_centre:
        return _(
            "“{pattern}” needs a card with a centre square. Choose another pattern or grid.",
            pattern=label_of(name),
        )
    if SHAPES[name].needs_diagonals and not rules.size.is_square:
        return _(
            "“{pattern}” needs diagonals, and a {grid} card has none. "
            "Choose another pattern or a square grid.",
            pattern=label_of(name),
            grid=rules.size,
        )
    return ""


def _drawn(name: str, rules: Rules, field: str) -> Pattern:
    rows = name.split("/")
    if [len(row) for row in rows] != [rules.columns] * rules.rows:
        message = _(
            "This card is {grid}. Draw the pattern at that size: {rows} rows of {columns}.",
            grid=rules.size,
            rows=rules.rows,
            columns=rules.columns,
        )
        raise Refusal(field, message)
    squares = tuple(index for index, mark in enumerate("".join(rows)) if mark == "1")
    if not {divmod(square, rules.columns) for square in squares} - {rules.free_cell}:
        raise Refusal(field, _("The drawn pattern needs no call. Mark a square that is not free."))
    return Pattern(name, (squares,), (rules.rows, rules.columns))
