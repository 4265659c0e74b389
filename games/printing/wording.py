"""Typesets every piece of text on an order's cards once, and refuses what cannot be printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from games.cards.rounds import Banner
from games.cards.rules import Rules
from games.printing.boxes import Box
from games.printing.card_layout import CardLayout
from games.printing.design import Design
from games.printing.headings import headings_of
from games.printing.items import (
    ItemStyle,
    TypesetItems,
    refuse_unprintable,
    shape_all,
    typeset_items,
)
from games.printing.shaping import Paragraph, han_language, has_kana, shape
from games.printing.sheets import Sheet
from games.printing.spot_check import every_item, spot_check
from games.printing.themes import THEMES
from games.printing.typesetting import Block, Stack, fit

_LARGEST_WORDS, _SMALLEST, _SMALLEST_TILED = 20, 8, 6
_SIGNING_SHARE = 0.3
_CAPTION_SHARE, _LARGEST_CAPTION = 0.24, 14
# In a square so many times as wide as high, a caption stands beside its picture.
_CAPTION_BESIDE = 1.7
_LEAST_PADDING = 1.8


@dataclass(frozen=True)
class TextBox:
    """Holds a block of text and the box that it is centred in."""

    block: Block
    box: Box


class Wording:
    """Boxes of squares are measured from the square's corner, the others from the tile's.

    A `quick` wording checks only part of a long list, and estimates the common size from that.
    """

    def __init__(
        self, rules: Rules, design: Design, sheet: Sheet, banners: Sequence[Banner], quick: bool
    ) -> None:
        card, theme = sheet.card, THEMES[design.theme]
        self._smallest = _SMALLEST if len(sheet.tiles) == 1 else _SMALLEST_TILED
        lines = tuple(map(rules.lines, rules.values))
        self._labels = tuple(each.name for each in lines)
        self._clues = tuple(clue for clues in rules.clues for clue in clues)
        self._among_kana = any(map(has_kana, [design.title, design.subtitle, *self._labels]))
        part_of = spot_check if quick else every_item

        def title(field: str, *parts: str) -> TextBox:
            text = " · ".join(filter(None, parts))
            return self._set(field, text, card.title, 28 * card.scale, theme.bold_title)

        plain = title("title", design.title)
        self.titles = {
            banner: title("round_labels", design.title, banner.label) if banner.label else plain
            for banner in banners
        }
        self.subtitle = None
        if design.subtitle:
            box = card.subtitle.inset(0, 1)
            self.subtitle = self._set("subtitle", design.subtitle, box, card.small * 1.2)
        self.headings = headings_of(rules, design)
        self.letters = self._letters(card, rules.columns)

        square = card.squares[0]._replace(x=0, y=0).inset(card.side * theme.gap / 2)
        inside = square.inset(max(2, card.side * (0.06 - theme.gap / 4)))
        slack = square.inset(_LEAST_PADDING).width - inside.width
        self.item_box, self.signing_line = inside, None
        if design.sign_squares:
            self.item_box, below = inside.split_top(inside.height * (1 - _SIGNING_SHARE))
            self.signing_line = below.inset(2)._replace(height=0)
        self.picture_box, largest = self.item_box, _LARGEST_WORDS
        if rules.pictures and design.captions and inside.width > _CAPTION_BESIDE * inside.height:
            side = min(self.item_box.height, inside.width * 0.45)
            self.picture_box, rest = self.item_box.split_left(side)
            self.item_box, largest = rest.split_left(2)[1], _LARGEST_CAPTION
        elif rules.pictures and design.captions:
            height = self.item_box.height
            caption = min(height / 2, max(height * _CAPTION_SHARE, 1.6 * self._smallest))
            self.picture_box, self.item_box = self.item_box.split_top(height - caption)
            largest = _LARGEST_CAPTION
        self.items: list[Stack] | TypesetItems = []
        self.words, self.usual_size = None, card.side / 5
        if rules.has_numbers:
            self.items = self._numbers(rules, self.item_box)
            self.usual_size = median_high(item.size for item in self.items)
        elif design.captions or not rules.pictures:
            room = self.item_box.width, self.item_box.height
            style = ItemStyle(*room, largest, self._smallest, slack, self._among_kana)
            self.items = self.words = typeset_items(lines, style, part_of(self._labels))
            self.words.check()
            self.usual_size = self.words.usual_size
        # What only the caller's sheet prints must be printable too.
        for texts in filter(None, [() if self.items else self._labels, self._clues]):
            shape_all(tuple(texts[index] for index in part_of(texts).checked), self._among_kana)
        self.free = None
        if rules.free:
            size = card.side / 4 if rules.has_numbers else min(self.usual_size, _LARGEST_WORDS)
            self.free = self._set("free_text", design.free_text, inside, size, bold=True)

    @property
    def warnings(self) -> list[str]:
        return self.words.warnings if self.words else []

    @property
    def names(self) -> list[list[Paragraph]]:
        """Returns each item's text, with its second line if it has one."""
        printed = [[block.paragraph for block in item.blocks] for item in self.items]
        return printed or [[name] for name in shape_all(self._labels, self._among_kana)]

    @property
    def clues(self) -> dict[str, Paragraph]:
        return dict(zip(self._clues, shape_all(self._clues, self._among_kana), strict=True))

    def _set(self, field: str, text: str, box: Box, size: float, bold: bool = False) -> TextBox:
        with refuse_unprintable(field, text):
            paragraph = shape(text, bold, han_language(text, self._among_kana))
            return TextBox(fit(paragraph, box.width, box.height, size, self._smallest), box)

    def _letters(self, card: CardLayout, columns: int) -> list[TextBox]:
        boxes = [box.inset(max(2, card.side * 0.06), 1) for box in card.letters.cells(columns)]

        def at(size: float) -> list[TextBox]:
            pairs = zip(self.headings, boxes, strict=False)
            return [self._set("letters", text, box, size, bold=True) for text, box in pairs]

        return at(min((letter.block.size for letter in at(20 * card.scale)), default=0))

    def _numbers(self, rules: Rules, box: Box) -> list[Stack]:
        size = min(box.height * 0.9, box.width * 0.68)
        numbers = (self._set("per_page", str(n), box, size, bold=True) for n in rules.labels)
        return [Stack(number.block) for number in numbers]
