"""Break shaped text into balanced lines, at the largest size that fits its box."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from icu4py.breakers import LineBreaker

from games.printing.fonts import EM
from games.printing.shaping import Paragraph, Unprintable

# The height above the baseline that looks like the middle of a line.
MIDLINE = 350

_SIZE_STEP = 0.5
_LEADING = 1200
# Keeps Japanese phrases and Chinese and Korean words whole. Other scripts break as usual.
_BY_PHRASE, _ANYWHERE_ALLOWED = "ja@lw=phrase", "und"


@dataclass(frozen=True, slots=True)
class Block:
    """Text ready to draw. Each line is a range of the paragraph's symbols."""

    paragraph: Paragraph
    size: float
    lines: tuple[range, ...]

    @property
    def leading(self) -> float:
        return _leading(self.paragraph) * self.size / EM

    @property
    def height(self) -> float:
        return _height(self.paragraph, len(self.lines)) * self.size / EM

    def width_of(self, line: range) -> int:
        return self.paragraph.offsets[line.stop] - self.paragraph.offsets[line.start]

    def left_to_right(self, line: range) -> list[int]:
        """The line's symbols as they stand on paper: rule L2 of Unicode's bidi algorithm."""
        order, levels = list(line), self.paragraph.levels
        for level in range(max(levels[line.start : line.stop], default=0), 0, -1):
            runs = groupby(order, lambda symbol: levels[symbol] >= level)  # noqa: B023
            order = [s for deep, run in runs for s in (reversed(list(run)) if deep else run)]
        return order


def fit(
    paragraph: Paragraph, width: float, height: float, largest: float, smallest: float
) -> Block:
    """Words are broken only if they would not fit whole at the smallest size."""

    def room(size: float) -> float:
        return width * EM / size - 2 * paragraph.overhang

    def fits(size: float) -> bool:
        lines = _fill(paragraph, breaks, room(size))
        return bool(lines) and _height(paragraph, len(lines)) * size / EM <= height

    largest = max(largest, smallest)
    steps = math.ceil((largest - smallest) / _SIZE_STEP)
    sizes = [max(smallest, largest - step * _SIZE_STEP) for step in range(steps + 1)]
    breaks = _break_points(paragraph, room(smallest))
    if not fits(smallest):
        breaks = list(range(len(paragraph.symbols) + 1))
        if not fits(smallest):
            raise Unprintable(
                f"does not fit, even at {smallest:g} pt. "
                "Shorten it, or make more room with larger paper or fewer cards a page"
            )
    size = largest if fits(largest) else sizes[bisect_left(sizes, True, key=fits)]
    return Block(paragraph, size, _balance(paragraph, breaks, room(size)))


def one_line(paragraph: Paragraph, size: float) -> Block:
    """For short labels of our own, which always have room."""
    return Block(paragraph, size, (range(len(paragraph.symbols)),))


def _leading(paragraph: Paragraph) -> int:
    return max(_LEADING, paragraph.ascent + paragraph.descent + 60)


def _height(paragraph: Paragraph, lines: int) -> int:
    reach = max(paragraph.ascent - MIDLINE, MIDLINE + paragraph.descent)
    return (lines - 1) * _leading(paragraph) + 2 * reach


def _break_points(paragraph: Paragraph, room: float) -> list[int]:
    """Symbols at which a line may start. Anything wider than `room` gets finer ones."""
    breaks = _allowed(paragraph, _BY_PHRASE)
    if all(_width(paragraph, *piece) <= room for piece in pairwise(breaks)):
        return breaks
    for finer in (_allowed(paragraph, _ANYWHERE_ALLOWED), range(len(paragraph.symbols) + 1)):
        pieces = [_split(paragraph, start, stop, finer, room) for start, stop in pairwise(breaks)]
        breaks = [point for piece in pieces for point in piece] + breaks[-1:]
    return breaks


def _allowed(paragraph: Paragraph, style: str) -> list[int]:
    # By the pieces' lengths: the breaker's own offsets count UTF-16 units, not characters.
    characters = set(accumulate(map(len, LineBreaker(paragraph.text, style))))
    inner = (symbol for symbol, start in enumerate(paragraph.starts[:-1]) if start in characters)
    return [0, *inner, len(paragraph.symbols)]


def _split(
    paragraph: Paragraph, start: int, stop: int, finer: Iterable[int], room: float
) -> list[int]:
    """Where a piece's parts start, if it is cut into as few and as equal parts as will fit."""
    inside = [point for point in finer if start <= point <= stop]
    return [start, *(line.start for line in _balance(paragraph, inside, room)[1:])]


def _trimmed(paragraph: Paragraph, start: int, stop: int) -> int:
    while stop > start and paragraph.symbols[stop - 1].text.isspace():
        stop -= 1
    return stop


def _width(paragraph: Paragraph, start: int, stop: int) -> int:
    return paragraph.offsets[_trimmed(paragraph, start, stop)] - paragraph.offsets[start]


def _fill(paragraph: Paragraph, breaks: Sequence[int], room: float) -> list[range]:
    """As much as fits on each line. Empty if some piece fits on none."""
    lines, start = [], breaks[0]
    for before, after in pairwise(breaks):
        if _width(paragraph, start, after) > room:
            if _width(paragraph, before, after) > room:
                return []
            lines.append(range(start, _trimmed(paragraph, start, before)))
            start = before
    return [*lines, range(start, _trimmed(paragraph, start, breaks[-1]))]


def _balance(paragraph: Paragraph, breaks: Sequence[int], room: float) -> tuple[range, ...]:
    """The fewest lines, in the narrowest measure that needs no more of them."""
    lines = _fill(paragraph, breaks, room)
    while len(lines) > 1:
        widest = max(_width(paragraph, line.start, line.stop) for line in lines)
        narrower = _fill(paragraph, breaks, widest - 1)
        if len(narrower) != len(lines):
            break
        lines = narrower
    return tuple(lines)
