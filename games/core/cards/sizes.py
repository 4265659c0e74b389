"""Says which grids a word card can have, and how people and stored things spell them."""

import re
import unicodedata
from typing import NamedTuple, Self

from games.core.language import gettext as _
from games.core.refusal import Refusal

SIDES = range(3, 8)
# Most games use one of these square grids.
USUAL_SIDES = (3, 4, 5)
_TYPED = re.compile(r"([0-9])(?:\s*[x×*]\s*([0-9]))?", re.IGNORECASE)


class GridSize(NamedTuple):
    columns: int
    rows: int

    @classmethod
    def read(cls, typed: int | str) -> Self:
        """Takes the side of a square grid, or columns by rows, as in "4x3" or "4 × 3"."""
        text = unicodedata.normalize("NFKC", str(typed)).strip()
        if match := _TYPED.fullmatch(text):
            size = cls(int(match[1]), int(match[2] or match[1]))
            if size.columns in SIDES and size.rows in SIDES:
                return size
        message = _(
            "There is no grid “{text}”. Give a size from {least} to {most}, "
            "or columns by rows, as in 4x3.",
            text=text[:20],
            least=SIDES[0],
            most=SIDES[-1],
        )
        raise Refusal("grid", message)

    def __str__(self) -> str:
        return f"{self.columns}×{self.rows}"

    @property
    def name(self) -> int | str:
        """Set-ups, exports and the API spell each grid in this one way."""
        return self.columns if self.is_square else f"{self.columns}x{self.rows}"

    @property
    def is_square(self) -> bool:
        return self.columns == self.rows

    @property
    def has_centre(self) -> bool:
        return self.columns % 2 == self.rows % 2 == 1

    def items_needed(self, free: bool) -> int:
        return self.columns * self.rows - (free and self.has_centre)

    def with_columns(self, columns: int) -> Self:
        """A list with columns of its own sets the width, and a square grid stays square."""
        if not columns:
            return self
        return type(self)(columns, columns if self.is_square else self.rows)


def fitting_grid(items: int, free: bool = True) -> GridSize:
    """Returns the largest usual grid that so many items fill, or else the smallest."""
    grids = [GridSize(side, side) for side in USUAL_SIDES]
    return max((grid for grid in grids if grid.items_needed(free) <= items), default=grids[0])
