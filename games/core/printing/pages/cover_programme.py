"""Sets the programme on a book's cover, and says less of each round where room is short."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, DARK_GREY, LIGHT_GREY
from games.core.printing.design import Design
from games.core.printing.looks import RoundLook
from games.core.printing.pages.palette import accent_of
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.text.fonts import EM
from games.core.printing.text.shaping import Paragraph, Unprintable, han_language, shape
from games.core.printing.text.typesetting import Block, fit, single_line_block
from games.core.printing.themes.catalogue import THEMES

_SIZES = (20, 16, 14, 12, 11, 10, 9, 8, 7, 6.5, 6)
_EASY_SIZE, _MOST_COLUMNS = 9, 6
# These are in ems.
_WIDEST_LABEL, _LEAST_TEXT, _USUAL_WIDTH, _PADDING, _GAP, _MOST_SPACING = 9, 6, 21, 0.5, 0.7, 1.6
_PRIZE_SHARE = 0.88


class _Row(NamedTuple):
    look: RoundLook
    label: Block
    # These are the game and its prizes, as far as they are shown.
    texts: list[Block]

    @property
    def label_height(self) -> float:
        return self.label.line_height + 0.3 * self.label.size

    @property
    def height(self) -> float:
        return max(self.label_height, sum(block.line_height for block in self.texts))


class CoverProgramme:
    def __init__(self, looks: Sequence[RoundLook], box: Box) -> None:
        self._looks, self._box = looks, box
        self._labels = [
            _shaped(look.banner.label or _("Round {n}", n=number), True)
            for number, look in enumerate(looks, 1)
        ]
        self._placed: list[tuple[_Row, Box]] = []
        self._more: tuple[Block, Box] | None = None
        self._label_width = 0.0
        sizes = [size for size in _SIZES if size * _USUAL_WIDTH <= box.width] or [_SIZES[-1]]
        for texts, smallest in _ever_shorter(looks):
            for size in (size for size in sizes if size >= smallest):
                # A list of each prize is for a cover that has room for it in one column.
                for columns in range(1, 2 if smallest else _MOST_COLUMNS + 1):
                    if self._place(texts, size, columns, box) == len(looks):
                        return
        self._place_the_first(_SIZES[-1])

    def draw(self, drawing: Drawing) -> None:
        for row, box in self._placed:
            size, accent = row.label.size, accent_of(row.look.design, row.look.banner)
            label, rest = box.split_left(self._label_width)
            label = label.centred(label.width, row.label_height)
            if THEMES[self._looks[0].design.theme].saves_ink:
                drawing.outline(label, accent, 0.6, 0.4 * size)
                drawing.text(row.label, label, accent.legible_on_white())
            else:
                drawing.fill(label, accent, 0.4 * size)
                drawing.text(row.label, label, accent.contrasting())
            if row.texts and box.top < self._placed[0][1].top:
                drawing.line(box._replace(y=box.top, height=0), LIGHT_GREY, 0.3)
            colours = chain([BLACK], repeat(DARK_GREY))
            drawing.text_column(row.texts, rest.split_left(_GAP * size)[1], colours)
        if self._more:
            drawing.text(*self._more, DARK_GREY)

    def _place_the_first(self, size: float) -> None:
        """Shows as many labels as fit, and counts the rest."""
        box, foot = self._box.split_top(self._box.height - 1.5 * size)
        bare: list[list[str]] = [[] for _look in self._looks]
        best = max(range(1, _MOST_COLUMNS + 1), key=lambda n: self._place(bare, size, n, box))
        shown = self._place(bare, size, best, box)
        text = _("{shown} of {n} rounds are shown.", shown=shown, n=len(self._looks))
        self._more = single_line_block(shape(text), size), foot

    def _place(self, texts: Sequence[Sequence[str]], size: float, columns: int, box: Box) -> int:
        """Fills the columns in turn, and returns how many rounds they hold."""
        self._placed, gap = [], _GAP * size
        cells = [cell.inset(gap / 2, 0) for cell in box.inset(-gap / 2, 0).cells(columns)]
        widest = max(label.offsets[-1] + 2 * label.overhang for label in self._labels) / EM + 0.1
        label_width = min(widest, _WIDEST_LABEL) * size
        self._label_width = label_width + 2 * _PADDING * size
        width = cells[0].width - self._label_width - gap
        if width < (_LEAST_TEXT * size if texts[0] else -gap):
            return 0
        # Most arrangements can be ruled out before any line is broken.
        if sum(map(len, texts)) * size > columns * box.height:
            return 0
        a_column = -(-len(texts) // columns)
        stacks: list[list[_Row]] = [[]]
        with suppress(Unprintable):
            for look, label, own in zip(self._looks, self._labels, texts, strict=True):
                sizes = [size, *[size * _PRIZE_SHARE] * len(own)]
                blocks = [
                    fit(_shaped(text, not index), width, box.height, sizes[index], sizes[index])
                    for index, text in enumerate(own)
                ]
                row = _Row(look, fit(label, label_width, box.height, size, size), blocks)
                needed = sum(each.height + gap / 2 for each in [*stacks[-1], row])
                if len(stacks[-1]) == a_column or needed > box.height:
                    if len(stacks) == columns or row.height > box.height:
                        break
                    stacks.append([])
                stacks[-1].append(row)
        if not (stacks := list(filter(None, stacks))):
            return 0
        heights = [(sum(row.height for row in stack), len(stack)) for stack in stacks]
        spacing = min(_MOST_SPACING * size, *((box.height - h) / n for h, n in heights))
        for cell, stack in zip(cells, stacks, strict=False):
            rest = cell.centred(cell.width, max(h + n * spacing for h, n in heights))
            for row in stack:
                line, rest = rest.split_top(row.height + spacing)
                self._placed.append((row, line))
        return len(self._placed)


@lru_cache(maxsize=1_024)
def _shaped(text: str, bold: bool) -> Paragraph:
    return shape(text, bold, han_language(text, False))


def _ever_shorter(looks: Sequence[RoundLook]) -> Iterator[tuple[list[list[str]], float]]:
    """Yields each round's lines: with every prize, with its last, with none, and then no lines.

    With them comes the smallest size at which they are worth having.
    """
    titles_differ = len({look.design.title for look in looks}) > 1
    games = [_game_of(look, titles_differ) for look in looks]
    prizes = [
        [": ".join(filter(None, [p.label, " ".join(p.name.split())])) for p in look.prizes]
        for look in looks
    ]
    pairs = list(zip(games, prizes, strict=True))
    yield [[game, *own] for game, own in pairs], _EASY_SIZE
    yield [[game, " · ".join(own)] for game, own in pairs], 0
    yield [[game, *own[-1:]] for game, own in pairs], 0
    yield [[game] for game in games], 0
    yield [[] for _game in games], 0


def _game_of(look: RoundLook, titles_differ: bool) -> str:
    """A game goes by its title where that tells it from the others, and else by its kind."""
    rules, title = look.rules, look.design.title
    if title != Design.title and (titles_differ or not rules.has_numbers):
        return title
    if rules.has_numbers:
        return _("{n}-ball bingo", n=len(rules.labels))
    return _("Picture bingo") if rules.pictures else _("Word bingo")
