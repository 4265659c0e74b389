"""Typesets a list's items. The result is cached by what it depends on, which the title is not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_high

from games.cards.rules import Lines
from games.language import gettext as _
from games.printing.shaping import Paragraph, Unprintable, han_language, shape
from games.printing.spot_check import SpotCheck
from games.printing.typesetting import SECOND_LINE_SHARE, Stack, fit, fit_stack
from games.refusal import Refusal

# This share of the items prints at one common size; only the longest go smaller.
_SHARE_AT_COMMON_SIZE = 0.8
_EMOJI_SIZE = 0.55
_MOST_REFUSALS_NAMED, _MOST_WARNINGS_NAMED = 3, 5


@dataclass(frozen=True)
class ItemStyle:
    """This is all that an item's typesetting depends on, apart from the list."""

    width: float
    height: float
    largest: float
    smallest: float
    slack: float
    among_kana: bool


class TypesetItems:
    """Gives each item's stack by its index. One that was not checked is set when asked for."""

    def __init__(self, texts: Sequence[Lines], style: ItemStyle, part: SpotCheck) -> None:
        self._texts, self._style = texts, style
        self.is_whole = len(part.checked) == len(texts)
        self._checked: dict[int, Stack] = {}
        self._others: dict[int, Stack] = {}
        self._refusals: list[str] = []
        for index in part.checked:
            try:
                self._checked[index] = self._set(index, style.largest)
            except Refusal as refusal:
                self._refusals.append(refusal.message)
        if self._refusals:
            return
        typical = [self._checked[index] for index in part.typical]
        words = (stack for stack in typical if not _is_all_emoji(stack.first.paragraph))
        sizes = sorted((stack.size for stack in words), reverse=True)
        self._common = sizes[int(len(sizes) * _SHARE_AT_COMMON_SIZE)] if sizes else style.largest
        for index, stack in self._checked.items():
            if stack.size > self._common:
                paragraphs = [block.paragraph for block in stack.blocks]
                self._checked[index] = self._fit(paragraphs, self._common)
        self.usual_size = median_high(self._checked[index].size for index in part.typical)

    def __len__(self) -> int:
        return len(self._texts)

    def __iter__(self) -> Iterator[Stack]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Stack:
        if not (stack := self._checked.get(index) or self._others.get(index)):
            stack = self._others[index] = self._set(index, self._common)
        return stack

    def check(self) -> None:
        if not self._refusals:
            return
        named = self._refusals[:_MOST_REFUSALS_NAMED]
        if (more := len(self._refusals) - len(named)) and self.is_whole:
            named.append(_("{n:,} more items cannot be printed.", n=more))
        elif more:
            named.append(_("At least {n:,} more items cannot be printed.", n=more))
        raise Refusal("items", " ".join(named))

    @property
    def smallest(self) -> int:
        """Returns the index of the checked item that prints smallest."""
        return min(self._checked, key=lambda index: self._checked[index].size)

    @property
    def broken(self) -> list[str]:
        """Names the checked items in which a word is broken across lines."""
        return [
            self._texts[index].name
            for index, stack in self._checked.items()
            if any(block.breaks_a_word for block in stack.blocks)
        ]

    @property
    def warnings(self) -> list[str]:
        broken = [f"“{name}”" for name in self.broken]
        if not broken:
            return []
        named = ", ".join(broken[:_MOST_WARNINGS_NAMED])
        if (more := len(broken[_MOST_WARNINGS_NAMED:])) and self.is_whole:
            named = _("{some} and {more:,} more", some=named, more=more)
        elif more:
            named = _("{some} and at least {more:,} more", some=named, more=more)
        return [
            _(
                "A word is too wide for its square, and is broken across lines, in {items}. "
                "Larger paper, a smaller grid or fewer cards a page would give more room.",
                items=named,
            )
        ]

    def _set(self, index: int, size: float) -> Stack:
        lines = self._texts[index]
        with refuse_unprintable("items", lines.name):
            texts = lines if lines.second_line else [lines.text]
            kana = self._style.among_kana
            return self._fit([shape(text, False, han_language(text, kana)) for text in texts], size)

    def _fit(self, paragraphs: Sequence[Paragraph], size: float) -> Stack:
        style, (first, *under) = self._style, paragraphs
        largest = max(size, style.height * _EMOJI_SIZE) if _is_all_emoji(first) else size
        room = style.width, style.height, largest, style.smallest, style.slack
        if not under:
            return Stack(fit(first, *room))
        return fit_stack(first, under[0], *room, second_largest=size * SECOND_LINE_SHARE)


typeset_items = lru_cache(maxsize=8)(TypesetItems)


@lru_cache(maxsize=4)
def shape_all(texts: tuple[str, ...], among_kana: bool) -> list[Paragraph]:
    """Shapes texts that only the caller's sheet prints, and that need fit no square."""
    paragraphs = []
    for text in texts:
        with refuse_unprintable("items", text):
            paragraphs.append(shape(text, False, han_language(text, among_kana)))
    return paragraphs


def _is_all_emoji(paragraph: Paragraph) -> bool:
    """Emoji alone are pictures rather than words, and may be larger."""
    drawn = (symbol for symbol in paragraph.symbols if not symbol.text.isspace())
    return all(symbol.font.layers(symbol.glyphs[0][0])[0].colour for symbol in drawn)


@contextmanager
def refuse_unprintable(field: str, text: str) -> Iterator[None]:
    try:
        yield
    except Unprintable as why:
        shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
        shown = shown if len(shown) <= 60 else f"{shown[:57]}…"
        raise Refusal(field, _("“{text}” {why}.", text=shown, why=why)) from None
