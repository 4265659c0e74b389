"""Defines what an organiser chooses about a game, and what that means for a card."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Items and numbers are dealt as values: 1 is a game's first label, 2 its second.
Values = NDArray[np.int16]
BLANK = 0


@dataclass(frozen=True)
class Setup:
    """Holds the choices that decide which cards can be dealt."""

    game: str = "words"
    items: tuple[str, ...] = ()
    grid: int = 5
    free: bool = True
    first_column: str = "1-9"
    # Each of these is empty, or has an entry for every item: what the caller reads out for it,
    # the heading of the column that it must stand in, and the name of its picture.
    clues: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Setup":
        frozen: dict[str, Any] = {k: tuple(v) for k, v in saved.items() if isinstance(v, list)}
        return cls(**saved | frozen)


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
    clues: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()

    @property
    def has_numbers(self) -> bool:
        return isinstance(self.labels[0], int)

    @property
    def columns(self) -> int:
        return len(self.column_values)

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
