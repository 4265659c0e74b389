"""Typesets every piece of text on an order's cards once, and refuses what cannot be printed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median_high

from games.cards.rounds import Banner
from games.cards.rules import Rules
from games.language import gettext as _
from games.printing.boxes import Box
from games.printing.card_layout import CardLayout
from games.printing.design import Design
from games.printing.headings import headings_of
from games.printing.shaping import Paragraph, Unprintable, han_language, shape
from games.printing.sheets import Sheet
from games.printing.themes import THEMES
from games.printing.typesetting import Block, fit
from games.refusal import Refusal

_LARGEST_WORDS, _SMALLEST, _SMALLEST_TILED = 20, 8, 6
# This share of the items prints at one common size; only the longest go smaller.
_SHARE_AT_COMMON_SIZE = 0.8
_SIGNING_SHARE, _PICTURE_SIZE = 0.3, 0.55
_CAPTION_SHARE, _LARGEST_CAPTION = 0.24, 14
_LEAST_PADDING = 1.8


@dataclass(frozen=True)
class TextBox:
    """Holds a block of text and the box that it is centred in."""

    block: Block
    box: Box


class Wording:
    """Boxes of squares are measured from the square's corner, the others from the tile's."""

    def __init__(
        self, rules: Rules, design: Design, sheet: Sheet, banners: Sequence[Banner]
    ) -> None:
        card, theme = sheet.card, THEMES[design.theme]
        self._smallest = _SMALLEST if len(sheet.tiles) == 1 else _SMALLEST_TILED
        self._context = "".join(map(str, rules.labels)) + design.title + design.subtitle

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
        self._slack = square.inset(_LEAST_PADDING).width - inside.width
        self.item_box, self.signing_line = inside, None
        if design.sign_squares:
            self.item_box, below = inside.split_top(inside.height * (1 - _SIGNING_SHARE))
            self.signing_line = below.inset(2)._replace(height=0)
        self.picture_box, largest = self.item_box, _LARGEST_WORDS
        if rules.pictures and design.captions:
            height = self.item_box.height
            caption = min(height / 2, max(height * _CAPTION_SHARE, 1.6 * self._smallest))
            self.picture_box, self.item_box = self.item_box.split_top(height - caption)
            largest = _LARGEST_CAPTION
        self.items: list[Block] = []
        if rules.has_numbers:
            self.items = self._numbers(rules, self.item_box)
        elif design.captions or not rules.pictures:
            self.items = self._words(rules, self.item_box, largest)
        # The caller's sheet uses the names and clues.
        self.names = [item.paragraph for item in self.items] or self._shape_all(rules.labels)
        self.clues = self._shape_all(
            [clue or rules.labels[n] for n, clue in enumerate(rules.clues)]
        )
        self.usual_size = median_high([item.size for item in self.items] or [card.side / 5])
        self.free = None
        if rules.free:
            size = card.side / 4 if rules.has_numbers else min(self.usual_size, _LARGEST_WORDS)
            self.free = self._set("free_text", design.free_text, inside, size, bold=True)

    @property
    def warnings(self) -> list[str]:
        broken = [f"“{block.paragraph.text}”" for block in self.items if block.breaks_a_word]
        if not broken:
            return []
        named = ", ".join(broken[:5])
        if broken[5:]:
            named = _("{some} and {more:,} more", some=named, more=len(broken) - 5)
        return [
            _(
                "A word is too wide for its square, and is broken across lines, in {items}. "
                "Larger paper, a smaller grid or fewer cards a page would give more room.",
                items=named,
            )
        ]

    def _set(self, field: str, text: str, box: Box, size: float, bold: bool = False) -> TextBox:
        with _refuse_unprintable(field, text):
            return TextBox(
                fit(self._shape(text, bold), box.width, box.height, size, self._smallest), box
            )

    def _shape(self, text: str, bold: bool = False) -> Paragraph:
        return shape(text, bold, han_language(text, self._context))

    def _shape_all(self, texts: Sequence[object]) -> list[Paragraph]:
        paragraphs = []
        for text in map(str, texts):
            with _refuse_unprintable("items", text):
                paragraphs.append(self._shape(text))
        return paragraphs

    def _letters(self, card: CardLayout, columns: int) -> list[TextBox]:
        boxes = [box.inset(max(2, card.side * 0.06), 1) for box in card.letters.cells(columns)]

        def at(size: float) -> list[TextBox]:
            pairs = zip(self.headings, boxes, strict=False)
            return [self._set("letters", text, box, size, bold=True) for text, box in pairs]

        return at(min((letter.block.size for letter in at(20 * card.scale)), default=0))

    def _numbers(self, rules: Rules, box: Box) -> list[Block]:
        size = min(box.height * 0.9, box.width * 0.68)
        return [self._set("per_page", str(n), box, size, bold=True).block for n in rules.labels]

    def _words(self, rules: Rules, box: Box, largest: float) -> list[Block]:
        def at(size: float, paragraph: Paragraph) -> Block:
            if _is_all_emoji(paragraph):
                size = max(size, box.height * _PICTURE_SIZE)
            return fit(paragraph, box.width, box.height, size, self._smallest, self._slack)

        blocks, refusals = [], []
        for item in map(str, rules.labels):
            try:
                with _refuse_unprintable("items", item):
                    blocks.append(at(largest, self._shape(item)))
            except Refusal as refusal:
                refusals.append(refusal.message)
        if refusals:
            more = _("{n:,} more items cannot be printed.", n=len(refusals) - 3)
            raise Refusal("items", " ".join(refusals[:3] + [more] * (len(refusals) > 3)))
        sizes = sorted((b.size for b in blocks if not _is_all_emoji(b.paragraph)), reverse=True)
        common = sizes[int(len(sizes) * _SHARE_AT_COMMON_SIZE)] if sizes else largest
        return [at(common, block.paragraph) if block.size > common else block for block in blocks]


def _is_all_emoji(paragraph: Paragraph) -> bool:
    """Emoji alone are pictures rather than words, and may be larger."""
    drawn = (symbol for symbol in paragraph.symbols if not symbol.text.isspace())
    return all(symbol.font.layers(symbol.glyphs[0][0])[0].colour for symbol in drawn)


@contextmanager
def _refuse_unprintable(field: str, text: str) -> Iterator[None]:
    try:
        yield
    except Unprintable as why:
        shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
        shown = shown if len(shown) <= 60 else f"{shown[:57]}…"
        raise Refusal(field, _("“{text}” {why}.", text=shown, why=why)) from None
