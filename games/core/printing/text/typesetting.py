"""Breaks shaped text into balanced lines, at the largest size that fits its box."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, pairwise
from operator import sub

from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.text.fonts import EM
from games.core.printing.text.segments import line_ends
from games.core.printing.text.shaping import Paragraph, Unprintable

_SIZE_STEP = 0.5
_LEADING, _TIGHT_LEADING = 1200, 1050
# The first keeps Japanese phrases and Chinese and Korean words whole. Other scripts break as usual.
_BY_PHRASE, _ANYWHERE_ALLOWED = "ja@lw=phrase", "und"
# Latin, Greek, Cyrillic, Armenian and Georgian mark a broken word with a hyphen.
_HYPHENATED = re.compile("[A-Za-z\xc0-\u0586\u10a0-\u10fa\u1e00-\u1fff]")
_SOFT_HYPHEN = "\xad"
# A second line has this share of the first's size, but is never smaller than so many points.
SECOND_LINE_SHARE, _SMALLEST_SECOND_LINE = 0.7, 5
# This share of its size parts it from the first.
_SECOND_LINE_GAP = 0.2


@dataclass(frozen=True, slots=True)
class Block:
    """Holds text that is ready to draw. Each line is a range of the paragraph's symbols."""

    paragraph: Paragraph
    size: float
    lines: tuple[range, ...]
    # Baselines are this far apart, in 1/1000 em.
    spacing: int = _LEADING
    breaks_a_word: bool = False

    @property
    def leading(self) -> float:
        return self.spacing * self.size / EM

    @property
    def height(self) -> float:
        return _height(self.paragraph, len(self.lines), self.spacing) * self.size / EM

    @property
    def line_height(self) -> float:
        """Measures the room that it takes among other text, which is at least that of its ink."""
        return max(self.height, len(self.lines) * self.leading)

    def ends_in_hyphen(self, line: range) -> bool:
        return _needs_hyphen(self.paragraph, line.stop)

    def width_of(self, line: range) -> int:
        return _width(self.paragraph, line.start, line.stop)

    def left_to_right(self, line: range) -> list[int]:
        """Returns the line's symbols in visual order, by rule L2 of Unicode's bidi algorithm."""
        order, levels = list(line), self.paragraph.levels
        for level in range(max(levels[line.start : line.stop], default=0), 0, -1):
            runs = groupby(order, lambda symbol: levels[symbol] >= level)  # noqa: B023
            order = [s for deep, run in runs for s in (reversed(list(run)) if deep else run)]
        return order


@dataclass(frozen=True, slots=True)
class Stack:
    """Holds a square's text, any second line under it, and any emoji that it is the caption of."""

    first: Block
    second: Block | None = None
    emoji: Block | None = None
    # A caption under its emoji may need this height, which is more than its usual place.
    caption_height: float = 0

    @property
    def size(self) -> float:
        return self.first.size

    @property
    def blocks(self) -> list[Block]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def line_height(self) -> float:
        gap = self.second.size * _SECOND_LINE_GAP if self.second else 0
        return gap + sum(block.line_height for block in self.blocks)

    @property
    def height(self) -> float:
        """Measures the least box that holds all its ink when it is centred."""
        return self.line_height - min(block.line_height - block.height for block in self.blocks)

    def placed_in(self, box: Box) -> list[tuple[Block, Box]]:
        if not self.second:
            return [(self.first, box)]
        whole = box.centred(box.width, self.line_height)
        top, _ = whole.split_top(self.first.line_height)
        return [(self.first, top), (self.second, whole._replace(height=self.second.line_height))]


def fit(
    paragraph: Paragraph,
    width: float,
    height: float,
    largest: float,
    smallest: float,
    slack: float = 0,
) -> Block:
    """Returns the paragraph set at the largest size that fits, or raises `Unprintable`.

    The smallest type may sit tighter, and take `slack` more room, to keep its words whole.
    """
    easy = _largest_fitting(paragraph, width, height, _sizes(largest, smallest), _LEADING)
    if easy and not easy.breaks_a_word:
        return easy
    tight = _largest_fitting(paragraph, width + slack, height + slack, [smallest], _TIGHT_LEADING)
    block = tight if tight and not tight.breaks_a_word else easy or tight
    if block is None:
        raise _too_long(smallest)
    return block


def fit_stack(
    first: Paragraph,
    second: Paragraph,
    width: float,
    height: float,
    largest: float,
    smallest: float,
    slack: float,
    second_largest: float,
) -> Stack:
    """Does as `fit` does for a text and its second line, which shrink together."""

    @cache
    def at(size: float) -> Stack:
        top = fit(first, width, height, size, smallest, slack)
        smaller = min(top.size * SECOND_LINE_SHARE, second_largest)
        try:
            return Stack(top, fit(second, width, height, smaller, _SMALLEST_SECOND_LINE, slack))
        except Unprintable:
            raise _too_long(smallest) from None

    if (stack := at(largest)).height <= height:
        return stack
    sizes = _sizes(stack.size, smallest)
    if (found := bisect_left(sizes, True, key=lambda size: at(size).height <= height)) < len(sizes):
        return at(sizes[found])
    top, under = (
        _largest_fitting(paragraph, width + slack, height + slack, [size], _TIGHT_LEADING)
        for paragraph, size in ((first, smallest), (second, _SMALLEST_SECOND_LINE))
    )
    if not (top and under) or Stack(top, under).height > height + slack:
        raise _too_long(smallest)
    return Stack(top, under)


def unbroken_size(paragraph: Paragraph, width: float) -> float:
    """Returns the largest size at which the paragraph stands on one line of this width."""
    return width * EM / (paragraph.offsets[-1] + 2 * paragraph.overhang + 1)


@lru_cache(maxsize=256)
def _sizes(largest: float, smallest: float) -> tuple[float, ...]:
    steps = math.ceil(max(0, largest - smallest) / _SIZE_STEP)
    return tuple(max(smallest, largest - step * _SIZE_STEP) for step in range(steps + 1))


def _too_long(smallest: float) -> Unprintable:
    return Unprintable(
        _(
            "does not fit, even at {size:g} pt. "
            "Shorten it, or make more room with larger paper, a smaller grid "
            "or fewer cards a page",
            size=smallest,
        )
    )


def _largest_fitting(
    paragraph: Paragraph, width: float, height: float, sizes: Sequence[float], leading: int
) -> Block | None:
    spacing = max(leading, paragraph.ascent + paragraph.descent + 40)
    one_line, overhangs = _height(paragraph, 1, spacing), 2 * paragraph.overhang

    def room(size: float) -> float:
        return width * EM / size - overhangs

    def fits(size: float) -> bool:
        lines = len(breaks.fill(room(size)))
        return lines > 0 and (one_line + (lines - 1) * spacing) * size / EM <= height

    # Most text fits on one line, and finding where it could break is most of the work.
    is_short = paragraph.offsets[-1] + paragraph.hyphen.width <= room(sizes[0])
    if is_short and one_line * sizes[0] / EM <= height:
        line = range(_trimmed(paragraph, len(paragraph.symbols)))
        return Block(paragraph, sizes[0], (line,), spacing)

    for style in (_BY_PHRASE, _ANYWHERE_ALLOWED):
        breaks, breaks_a_word = _break_points(paragraph, style, room(sizes[-1]))
        found = 0 if fits(sizes[0]) else bisect_left(sizes, True, 1, key=fits)
        if found < len(sizes):
            size = sizes[found]
            return Block(paragraph, size, breaks.balance(room(size)), spacing, breaks_a_word)
    return None


def single_line_block(paragraph: Paragraph, size: float) -> Block:
    """Sets a short label of our own without fitting it, since those always have room."""
    return Block(paragraph, size, (range(len(paragraph.symbols)),))


def _height(paragraph: Paragraph, lines: int, spacing: int) -> int:
    reach = max(paragraph.ascent - paragraph.midline, paragraph.midline + paragraph.descent)
    return (lines - 1) * spacing + 2 * reach


class _Breaks:
    """Holds the symbols at which a line may start, measured once for the many sizes tried."""

    def __init__(self, paragraph: Paragraph, points: Sequence[int]) -> None:
        self.points, offsets = points, paragraph.offsets
        # Between each two points is a piece. A line that begins with it starts this far along.
        self._starts = [offsets[point] for point in points[:-1]]
        # A line that ends with it stops at this symbol, and this far along.
        self._stops = [_trimmed(paragraph, point) for point in points[1:]]
        self._ends = [
            offsets[stop] + paragraph.hyphen.width * _needs_hyphen(paragraph, stop)
            for stop in self._stops
        ]
        self.widest_piece = max(map(sub, self._ends, self._starts))

    def fill(self, room: float) -> list[tuple[int, int]]:
        """Returns each line's first and last piece, or no lines if some piece is too wide."""
        starts = self._starts
        lines, first, start = [], 0, starts[0]
        for piece, end in enumerate(self._ends):
            if end - start > room:
                start = starts[piece]
                if end - start > room:
                    return []
                lines.append((first, piece - 1))
                first = piece
        lines.append((first, len(starts) - 1))
        return lines

    def balance(self, room: float) -> tuple[range, ...]:
        """Returns the fewest lines, in the narrowest measure that needs no more of them."""
        lines, starts, ends = self.fill(room), self._starts, self._ends
        while len(lines) > 1:
            narrower = self.fill(max([ends[last] - starts[first] for first, last in lines]) - 1)
            if len(narrower) != len(lines):
                break
            lines = narrower
        points, stops = self.points, self._stops
        return tuple([range(points[a], max(points[a], stops[b])) for a, b in lines])


def _break_points(paragraph: Paragraph, style: str, room: float) -> tuple[_Breaks, bool]:
    """Returns where a line may start, and whether any such place is inside a word."""

    def refined(points: Sequence[int], finer: Sequence[int]) -> list[int]:
        pieces = [_split(paragraph, start, stop, finer, room) for start, stop in pairwise(points)]
        return [*(point for piece in pieces for point in piece), points[-1]]

    breaks = _allowed(paragraph, style)
    if breaks.widest_piece <= room:
        return breaks, False
    between_words = refined(breaks.points, _allowed(paragraph, _ANYWHERE_ALLOWED).points)
    inside_words = refined(between_words, range(len(paragraph.symbols) + 1))
    return _Breaks(paragraph, inside_words), inside_words != between_words


@lru_cache(maxsize=512)
def _allowed(paragraph: Paragraph, style: str) -> _Breaks:
    """It is cached, since an item is fitted twice: alone, and at the size that its list shares."""
    starts, count = paragraph.starts, len(paragraph.symbols)
    ends = line_ends(paragraph.text, style)
    inner = [at for end in ends if (at := bisect_left(starts, end)) < count and starts[at] == end]
    return _Breaks(paragraph, [0, *inner, count])


def _split(
    paragraph: Paragraph, start: int, stop: int, finer: Sequence[int], room: float
) -> list[int]:
    """Cuts a piece into as few and as equal parts as will fit, and returns where they start."""
    inside = finer[bisect_left(finer, start) : bisect_right(finer, stop)]
    if len(inside) <= 2:
        return [start]
    return [start, *(line.start for line in _Breaks(paragraph, inside).balance(room)[1:])]


def _trimmed(paragraph: Paragraph, stop: int, start: int = 0) -> int:
    while stop > start and paragraph.symbols[stop - 1].text.isspace():
        stop -= 1
    return stop


def _needs_hyphen(paragraph: Paragraph, stop: int) -> bool:
    if not 0 < stop < len(paragraph.symbols) or paragraph.levels[stop - 1]:
        return False
    before, after = paragraph.symbols[stop - 1].text, paragraph.symbols[stop].text
    return before == _SOFT_HYPHEN or bool(_HYPHENATED.match(after) and _HYPHENATED.match(before))


def _width(paragraph: Paragraph, start: int, stop: int) -> int:
    stop = _trimmed(paragraph, stop, start)
    hyphen = paragraph.hyphen.width if _needs_hyphen(paragraph, stop) else 0
    return paragraph.offsets[stop] - paragraph.offsets[start] + hyphen
