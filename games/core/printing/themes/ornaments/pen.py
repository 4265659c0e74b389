"""Draws plain shapes as PDF operators. Angles are in degrees, and y runs upwards."""

import math
import random
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from games.core.printing.colours import Colour

Point = tuple[float, float]

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
# Four curves with their handles at this distance come closest to a circle.
_K = 0.5523


class Pen:
    """Colours are written as #rrggbb. A path is written as in SVG, with M, L, C and Z alone."""

    def __init__(self, paper: Colour) -> None:
        self.paper = paper.hex
        self._operators: list[str] = []
        self._random = random.Random(0)

    def __str__(self) -> str:
        return "\n".join(["q 1 J 1 j", *self._operators, "Q"])

    def between(self, least: float, most: float) -> float:
        """Returns a number that looks random, and is the same in every run and every Python."""
        return least + (most - least) * self._random.random()

    @contextmanager
    def at(
        self, x: float, y: float, size: float = 1, angle: float = 0, mirror: bool = False
    ) -> Iterator[None]:
        """Mirroring comes last, so that a turned shape and its mirror image make a pair."""
        cos, sin = polar(size, angle)
        sign = -1 if mirror else 1
        matrix = _numbers(sign * cos, sin, -sign * sin, cos, x, y)
        self._operators.append(f"q {matrix} cm")
        yield
        self._operators.append("Q")

    def fill(self, path: str, colour: str) -> None:
        self._operators.append(f"{_paint(colour, False)} {_as_pdf(path)} f")

    def stroke(self, path: str, colour: str, width: float) -> None:
        self._operators.append(f"{_paint(colour, True)} {width:.3f} w {_as_pdf(path)} S")

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.fill(oval(x, y, radius, radius), colour)

    def ring(self, x: float, y: float, radius: float, colour: str, width: float) -> None:
        self.stroke(oval(x, y, radius, radius), colour, width)

    def line(self, start: Point, end: Point, colour: str, width: float) -> None:
        self.stroke(through([start, end]), colour, width)


def polar(radius: float, angle: float) -> Point:
    return radius * math.cos(math.radians(angle)), radius * math.sin(math.radians(angle))


def mix(colour: str, other: str, share: float) -> str:
    return Colour.from_hex(colour).mixed_with(Colour.from_hex(other), share).hex


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(_numbers(*point) for point in points)


def oval(x: float, y: float, across: float, up: float) -> str:
    a, b = across * _K, up * _K
    quarters = (
        (x + across, y + b, x + a, y + up, x, y + up),
        (x - a, y + up, x - across, y + b, x - across, y),
        (x - across, y - b, x - a, y - up, x, y - up),
        (x + a, y - up, x + across, y - b, x + across, y),
    )
    return f"M{_numbers(x + across, y)}{''.join(f'C{_numbers(*each)}' for each in quarters)}Z"


def block(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    right, top, r, k = x + width, y + height, radius, radius * (1 - _K)
    if not radius:
        return through([(x, y), (right, y), (right, top), (x, top)]) + "Z"
    corners = (
        ((right - r, y), (right - k, y, right, y + k, right, y + r)),
        ((right, top - r), (right, top - k, right - k, top, right - r, top)),
        ((x + r, top), (x + k, top, x, top - k, x, top - r)),
        ((x, y + r), (x, y + k, x + k, y, x + r, y)),
    )
    sides = "".join(f"L{_numbers(*start)}C{_numbers(*curve)}" for start, curve in corners)
    return f"M{_numbers(x + r, y)}{sides}Z"


def spread(start: float, end: float, step: float) -> list[float]:
    """Returns evenly spaced numbers from start to end, about a step apart."""
    count = max(1, round(abs(end - start) / step))
    return [start + (end - start) * n / count for n in range(count + 1)]


def swag(start: Point, end: Point, sag: float, step: float) -> list[tuple[float, float, float]]:
    """Returns x, y and slope at points along a string that hangs between two points."""
    across, up = end[0] - start[0], end[1] - start[1]
    return [
        (
            start[0] + across * t,
            start[1] + up * t - 4 * sag * t * (1 - t),
            math.degrees(math.atan2(up - 4 * sag * (1 - 2 * t), across)),
        )
        for t in spread(0, 1, step / abs(across))
    ]


def _numbers(*numbers: float) -> str:
    return " ".join(f"{number:z.3f}".rstrip("0").rstrip(".") for number in numbers)


@cache
def _paint(colour: str, stroke: bool) -> str:
    return Colour.from_hex(colour).operator(stroke)


def _as_pdf(path: str) -> str:
    steps = re.findall("([MLCZ])([^MLCZ]*)", path)
    return " ".join(f"{numbers.strip()} {_OPERATORS[step]}" for step, numbers in steps)
