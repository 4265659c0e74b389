"""Decides how large an item prints, and how its parts share its square."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from games.core.cards.rules import Lines
from games.core.printing.boxes import Box
from games.core.printing.text.fonts import Font
from games.core.printing.text.shaping import Paragraph, Unprintable, han_language, shape
from games.core.printing.text.symbols import Symbol
from games.core.printing.text.typesetting import (
    SECOND_LINE_SHARE,
    Stack,
    fit,
    fit_stack,
    unbroken_size,
)

# This share of the items of a kind prints at one common size; only the longest go smaller.
_SHARE_AT_COMMON_SIZE = 0.8
# Two sizes this close look like a mistake, so the common size comes down, unless it is small.
_NEARLY_THE_SAME, _TOO_SMALL_TO_MATCH = 0.77, 9
# Fitted text is eased down by this share, so that it stands clear of the lines, unless it is small.
_EASE, _TOO_SMALL_TO_EASE = 0.9, 11
# A theme for an occasion eases and matches words down to this size, as its squares are smaller.
_LEAST_THEMED_WORDS = 8
# Its common size then comes down once more, to any item that is within this share of it.
_STILL_NEARLY_THE_SAME = 0.8
# Its captions have this size where they fit, however small the square.
_THEMED_CAPTION_SIZE = 7.5
# Its emoji take these shares of their place: as a rule, and over a caption that overflows its own.
_THEMED_EMOJI_EASE, _CROWDED_EMOJI_EASE = 0.82, 0.7
# Among words, figures are at most so many times as large.
_FIGURES_AMONG_WORDS = 1.7
# These are shares of the square's height.
_SMALL_EMOJI, _LARGE_EMOJI, _CAPTION, _CAPTION_SIZE = 0.55, 0.72, 0.31, 0.16
_LARGE_CAPTION_SIZE, _LARGE_EMOJI_EASE = 0.25, 0.94
# To keep its size, a caption may take this share of the height instead.
MOST_FOR_A_CAPTION = 0.56
# In a square so many times as wide as high, a caption stands beside its picture.
CAPTION_BESIDE = 1.7
_MOST_EMOJI_OVER_A_CAPTION, _EMOJI_EASE = 3, 0.88
# A number or a sum has no word in it. It reads badly on two lines, so it shrinks rather than break.
_WORD, _LONGEST_SUM, _SMALLEST_UNBROKEN_SUM = re.compile(r"[^\W\d_]{3}"), 16, 10


class ItemKind(Enum):
    """Items of a kind share a size."""

    WORDS = auto()
    FIGURES = auto()
    EMOJI = auto()
    CAPTIONED_EMOJI = auto()


@dataclass(frozen=True)
class ShapedItem:
    kind: ItemKind
    # This is the text, and any second line.
    lines: list[Paragraph]
    # A captioned emoji has its text in these two parts as well.
    emoji: Paragraph | None = None
    caption: Paragraph | None = None


@dataclass(frozen=True)
class ItemStyle:
    """This is all that an item's typesetting depends on, apart from the list."""

    width: float
    height: float
    largest: float
    smallest: float
    slack: float
    among_kana: bool
    font: Font | None = None
    stack_fractions: bool = False
    # The plain page sets figures as it does words, and an emoji in line with its caption.
    is_plain: bool = True
    # The organiser chose the largest size, rather than have it fitted.
    is_capped: bool = True
    # The card has a theme for an occasion.
    is_themed: bool = False
    # Captions take room from their pictures rather than go under this size.
    least_caption: float = 0
    # Large print is never made smaller for the sake of its looks.
    is_large_print: bool = False

    def shape(self, lines: Lines) -> ShapedItem:
        shaped = [self._shape(text) for text in (lines if lines.second_line else [lines.text])]
        first, text = shaped[0], lines.text
        if all(map(_is_emoji_or_space, first.symbols)):
            return ShapedItem(ItemKind.EMOJI, shaped)
        if self.is_plain:
            return ShapedItem(ItemKind.WORDS, shaped)
        # Most items are words in ASCII, which holds no pictures.
        if text.isascii() and _WORD.search(text) and not _is_emoji_or_space(first.symbols[0]):
            return ShapedItem(ItemKind.WORDS, shaped)
        categories = set(map(unicodedata.category, set(text) - {" "}))
        if categories == {"So"}:
            # Dice and notes are pictures too.
            return ShapedItem(ItemKind.EMOJI, shaped)
        leading = list(takewhile(_is_emoji_or_space, first.symbols))
        if 0 < sum(symbol.is_emoji for symbol in leading) <= _MOST_EMOJI_OVER_A_CAPTION:
            cut = first.starts[len(leading)]
            # A sum of pictures, such as "🍎 + 🍎", is no caption.
            if text[cut].isalnum() or _WORD.search(text[cut:]):
                parts = self._shape(text[:cut].strip()), self._shape(text[cut:])
                return ShapedItem(ItemKind.CAPTIONED_EMOJI, shaped, *parts)
        elif text[1:2] == " " and unicodedata.category(text[0]) == "So" and _WORD.search(text):
            # People type ☂ and ❤ without the selector that makes them emoji.
            parts = self._shape(f"{text[0]}\ufe0f"), self._shape(text[2:])
            return ShapedItem(ItemKind.CAPTIONED_EMOJI, shaped, *parts)
        is_figure = len(text) <= _LONGEST_SUM and not _WORD.search(text)
        is_sum = not categories.isdisjoint(["Nd", "Nl", "No", "Sm"])
        is_sign = len(text) == 1 or not any(map(str.isalpha, text))
        return ShapedItem(
            ItemKind.FIGURES if is_figure and (is_sum or is_sign) else ItemKind.WORDS, shaped
        )

    def fit(self, item: ShapedItem, size: float) -> Stack:
        """Sets the item at this size, or at the largest below it that fits."""
        first, *under = item.lines
        if item.emoji and item.caption:
            # A caption too long for its place takes the whole square, with the emoji in line.
            with suppress(Unprintable):
                return self._fit_captioned(item.emoji, [item.caption, *under], size)
        largest = size
        if item.kind is ItemKind.EMOJI:
            largest = max(size, self.height * (_SMALL_EMOJI if self.is_plain else _LARGE_EMOJI))
        elif item.kind is ItemKind.FIGURES:
            largest = min(size, max(unbroken_size(first, self.width), _SMALLEST_UNBROKEN_SUM))
        return self._fit_lines(item.lines, self.width, self.height, largest, size)

    def common_sizes(self, fitted: Sequence[tuple[ItemKind, float]]) -> dict[ItemKind, float]:
        """Takes the largest size at which each typical item fits."""
        sizes: dict[ItemKind, list[float]] = {}
        for kind, size in sorted(fitted, key=lambda each: -each[1]):
            sizes.setdefault(kind, []).append(size)
        common = {kind: self._common_size(kind, each) for kind, each in sizes.items()}
        words = common.get(ItemKind.WORDS, self.largest)
        figures = min(common.get(ItemKind.FIGURES, words), words * _FIGURES_AMONG_WORDS)
        figures = max(figures, common.get(ItemKind.WORDS, 0))
        # The second line under an emoji is a caption, and has a caption's size.
        caption = words if self.is_plain else min(words, self._caption_size / SECOND_LINE_SHARE)
        return (
            dict.fromkeys(ItemKind, words)
            | common
            | {ItemKind.FIGURES: figures, ItemKind.EMOJI: caption}
        )

    @property
    def _caption_size(self) -> float:
        least = _THEMED_CAPTION_SIZE if self.is_themed else 0
        share = _LARGE_CAPTION_SIZE if self.is_large_print else _CAPTION_SIZE
        return max(self.height * share, self.smallest, least, self.least_caption)

    def _common_size(self, kind: ItemKind, largest_first: Sequence[float]) -> float:
        size = largest_first[int(len(largest_first) * _SHARE_AT_COMMON_SIZE)]
        if self.is_capped or self.is_large_print:
            return size
        eases_to: float = _TOO_SMALL_TO_EASE
        matches_to: float = _TOO_SMALL_TO_MATCH
        if self.is_themed and kind is ItemKind.CAPTIONED_EMOJI:
            matches_to = max(self.smallest, self.least_caption)
        elif self.is_themed:
            eases_to = matches_to = _LEAST_THEMED_WORDS

        def matched(size: float, share: float) -> float:
            least = max(size * share, min(size, matches_to))
            return min(size, *(each for each in largest_first if each >= least))

        eased = max(min(size, eases_to), round(2 * size * _EASE) / 2)
        common = min(eased, matched(size, _NEARLY_THE_SAME))
        return matched(common, _STILL_NEARLY_THE_SAME) if self.is_themed else common

    def _shape(self, text: str) -> Paragraph:
        language = han_language(text, self.among_kana)
        return shape(text, False, language, self.font, self.stack_fractions)

    def _fit_lines(
        self, lines: Sequence[Paragraph], width: float, height: float, largest: float, size: float
    ) -> Stack:
        room = width, height, largest, self.smallest, self.slack
        if len(lines) == 1:
            return Stack(fit(lines[0], *room))
        return fit_stack(lines[0], lines[1], *room, second_largest=size * SECOND_LINE_SHARE)

    def _fit_captioned(self, emoji: Paragraph, lines: Sequence[Paragraph], size: float) -> Stack:
        _, caption = split_for_caption(square := Box(0, 0, self.width, self.height))
        size = min(size, self._caption_size * caption.height / (self.height * _CAPTION))
        stack = self._fit_caption(lines, caption, size)
        picture, caption = split_for_caption(square, stack.caption_height)
        ease = _LARGE_EMOJI_EASE if self.is_large_print else _EMOJI_EASE
        if self.is_themed:
            ease = _CROWDED_EMOJI_EASE if stack.height > caption.height else _THEMED_EMOJI_EASE
        return replace(stack, emoji=fit(emoji, *picture[2:], picture.height * ease, self.smallest))

    def _fit_caption(self, lines: Sequence[Paragraph], place: Box, size: float) -> Stack:
        if not self.least_caption or place.height == self.height:
            return self._fit_lines(lines, place.width, place.height, size, size)
        least = min(size, self.least_caption)
        with suppress(Unprintable):
            stack = self._fit_lines(lines, place.width, place.height, size, size)
            if stack.size >= least:
                return stack
        stack = self._fit_lines(lines, place.width, self.height * MOST_FOR_A_CAPTION, least, least)
        return replace(stack, caption_height=stack.height)


def split_for_caption(box: Box, least_height: float = 0) -> tuple[Box, Box]:
    """Returns the places of an emoji and of its caption."""
    if box.width > CAPTION_BESIDE * box.height:
        return box.split_left(min(box.height, box.width * 0.45))
    return box.split_top(min(box.height * (1 - _CAPTION), box.height - least_height))


def _is_emoji_or_space(symbol: Symbol) -> bool:
    return symbol.text.isspace() or symbol.is_emoji
