from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    """A box is measured in points from the lower left corner, as PDF has it."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.height

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def split_top(self, height: float) -> tuple["Box", "Box"]:
        """Returns a strip off the top, and the rest."""
        rest = self._replace(height=self.height - height)
        return self._replace(y=rest.top, height=height), rest

    def stacked(self, heights: Sequence[float]) -> list["Box"]:
        """Returns strips of these heights, one under another, in the middle of the box."""
        rest, strips = self.centred(self.width, sum(heights)), []
        for height in heights:
            strip, rest = rest.split_top(height)
            strips.append(strip)
        return strips

    def split_left(self, width: float) -> tuple["Box", "Box"]:
        """Returns a strip off the left, and the rest."""
        return self._replace(width=width), self._replace(x=self.x + width, width=self.width - width)

    def centred(self, width: float, height: float) -> "Box":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def within(self, limits: "Box") -> "Box":
        """Returns the part of this box that lies inside the other."""
        x, y = max(self.x, limits.x), max(self.y, limits.y)
        return Box(x, y, min(self.right, limits.right) - x, min(self.top, limits.top) - y)

    def cells(self, columns: int, rows: int = 1) -> list["Box"]:
        """Divides the box into equal cells, and returns them in reading order."""
        width, height = self.width / columns, self.height / rows
        return [
            Box(self.x + column * width, self.top - (row + 1) * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]
