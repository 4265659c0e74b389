"""Defines what an organiser chooses about a game, and what that means for a card."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.core.cards.sizes import GridSize
from games.core.clips import Clip

# Items and numbers are dealt as values: 1 is a game's first label, 2 its second.
Values = NDArray[np.int16]
BLANK = 0


@dataclass(frozen=True)
class Setup:
    """Holds the choices that decide which cards can be dealt."""

    game: str = "words"
    items: tuple[str, ...] = ()
    # This is the side of a square grid, or columns by rows, as in "4x3".
    grid: int | str = 5
    free: bool = True
    first_column: str = "1-9"
    # Each of these is empty, or has an entry for every item: what the caller reads out for it,
    # the heading of the column that it must stand in, and the name of its picture.
    clues: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()
    # So is each of these: the smaller line under it, and its clues after the first.
    second_lines: tuple[str, ...] = ()
    more_clues: tuple[tuple[str, ...], ...] = ()
    # And so is this. An event keeps it for the caller's screen, and no manifest has it.
    clips: tuple[Clip | None, ...] = ()

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Setup":
        frozen = {name: _frozen(value) for name, value in saved.items()}
        frozen["clips"] = tuple(map(Clip.from_stored, saved.get("clips", ())))
        return cls(**frozen)

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value or name != "clips"}

    @property
    def labels(self) -> tuple[str, ...]:
        """A label tells an item from all others, so any second line follows after a line break."""
        if not self.second_lines:
            return self.items
        pairs = zip(self.items, self.second_lines, strict=True)
        return tuple(f"{text}\n{second}" if second else text for text, second in pairs)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class Lines(NamedTuple):
    """Holds what a square says."""

    text: str
    second_line: str = ""

    @property
    def name(self) -> str:
        """Gives both on one line, for a sentence."""
        return f"{self.text} – {self.second_line}" if self.second_line else self.text


@dataclass(frozen=True)
class Pool:
    """Holds a run of values, and how many of them each card holds."""

    values: range
    squares: int


@dataclass(frozen=True)
class Rules:
    """Says, as data, what makes a card valid."""

    labels: tuple[str, ...] | tuple[int, ...]
    rows: int
    column_values: tuple[range, ...]
    free: bool = False
    letters: tuple[str, ...] = ()
    # Where rows have blanks, each row holds so many numbers. Columns then ascend.
    per_row: int | None = None
    # Where cards come in strips that hold every number once, so many make a strip.
    strip: int | None = None
    # Each of these is empty, or has an entry for every label. A label may have no clue, or several.
    clues: tuple[tuple[str, ...], ...] = ()
    pictures: tuple[str, ...] = ()
    second_lines: tuple[str, ...] = ()

    def lines(self, value: int) -> Lines:
        second = self.second_lines[value - 1] if self.second_lines else ""
        return Lines(str(self.labels[value - 1]).removesuffix(f"\n{second}"), second)

    @property
    def values(self) -> range:
        return range(1, len(self.labels) + 1)

    @property
    def has_numbers(self) -> bool:
        return isinstance(self.labels[0], int)

    @property
    def columns(self) -> int:
        return len(self.column_values)

    @property
    def size(self) -> GridSize:
        return GridSize(self.columns, self.rows)

    @property
    def free_cell(self) -> tuple[int, int] | None:
        return (self.rows // 2, self.columns // 2) if self.free else None

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Returns the row and column of every square but the free one, column by column."""
        grid = [(row, column) for column in range(self.columns) for row in range(self.rows)]
        return [cell for cell in grid if cell != self.free_cell]

    @property
    def squares(self) -> int:
        """Counts the items or numbers that a card holds."""
        return self.rows * self.per_row if self.per_row else len(self.cells)

    @property
    def pools(self) -> list[Pool]:
        """The card has one, or one a column where columns have values of their own."""
        squares = Counter(self.column_values[column] for _, column in self.cells)
        return [Pool(values, count) for values, count in squares.items()]
