"""Every piece of text on an order's cards, typeset once. What cannot be printed is refused here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median_high

from icu4py.breakers import CharacterBreaker

from games.cards.rules import Rules
from games.printing.boxes import Box
from games.printing.card_layout import CardLayout
from games.printing.design import Design
from games.printing.pdf_fonts import runs_backwards
from games.printing.shaping import Paragraph, Unprintable, han_language, shape
from games.printing.sheets import Sheet
from games.printing.themes import THEMES
from games.printing.typesetting import Block, fit
from games.refusal import Refusal

_LARGEST_WORDS, _SMALLEST, _SMALLEST_TILED = 20, 8, 6
# This share of the items prints at one common size; only the longest go smaller.
_SHARE_AT_COMMON_SIZE = 0.8
_SIGNING_SHARE, _PICTURE_SIZE = 0.3, 0.55
_LEAST_PADDING = 1.8


@dataclass(frozen=True)
class Setting:
    """A block of text and the box that it is centred in."""

    block: Block
    box: Box


class Wording:
    """Boxes of squares are measured from the square's corner, the others from the tile's."""

    def __init__(self, rules: Rules, design: Design, sheet: Sheet) -> None:
        card, theme = sheet.card, THEMES[design.theme]
        self._smallest = _SMALLEST if len(sheet.tiles) == 1 else _SMALLEST_TILED
        self._context = "".join(map(str, rules.labels)) + design.title + design.subtitle

        self.title = self._set("title", design.title, card.title, 28 * card.scale, theme.bold_title)
        self.subtitle = None
        if design.subtitle:
            box = card.subtitle.inset(0, 1)
            self.subtitle = self._set("subtitle", design.subtitle, box, card.small * 1.2)
        self.headings = _headings(rules, design)
        self.letters = self._letters(card, rules.columns)

        square = card.squares[0]._replace(x=0, y=0).inset(card.side * theme.gap / 2)
        inside = square.inset(max(2, card.side * (0.06 - theme.gap / 4)))
        self._slack = square.inset(_LEAST_PADDING).width - inside.width
        self.item_box, self.signing_line = inside, None
        if design.sign_squares:
            self.item_box, below = inside.split_top(inside.height * (1 - _SIGNING_SHARE))
            self.signing_line = below.inset(2)._replace(height=0)
        typeset = self._numbers if rules.has_numbers else self._words
        self.items = typeset(rules, self.item_box)
        self.usual_size = median_high(item.size for item in self.items)
        self.free = None
        if rules.free:
            size = card.side / 4 if rules.has_numbers else min(self.usual_size, _LARGEST_WORDS)
            self.free = self._set("free_text", design.free_text, inside, size, bold=True)

    @property
    def warnings(self) -> list[str]:
        broken = [f"“{block.paragraph.text}”" for block in self.items if block.breaks_a_word]
        if not broken:
            return []
        named = ", ".join(broken[:5]) + (f" and {len(broken) - 5:,} more" if broken[5:] else "")
        remedy = "Larger paper, a smaller grid or fewer cards a page would give more room."
        return [
            f"A word is too wide for its square, and is broken across lines, in {named}. {remedy}"
        ]

    def _set(self, field: str, text: str, box: Box, size: float, bold: bool = False) -> Setting:
        with _refusing(field, text):
            return Setting(
                fit(self._shape(text, bold), box.width, box.height, size, self._smallest), box
            )

    def _shape(self, text: str, bold: bool = False) -> Paragraph:
        return shape(text, bold, han_language(text, self._context))

    def _letters(self, card: CardLayout, columns: int) -> list[Setting]:
        boxes = [box.inset(max(2, card.side * 0.06), 1) for box in card.letters.cells(columns)]

        def at(size: float) -> list[Setting]:
            pairs = zip(self.headings, boxes, strict=False)
            return [self._set("letters", text, box, size, bold=True) for text, box in pairs]

        return at(min((letter.block.size for letter in at(20 * card.scale)), default=0))

    def _numbers(self, rules: Rules, box: Box) -> list[Block]:
        size = min(box.height * 0.9, box.width * 0.68)
        return [self._set("per_page", str(n), box, size, bold=True).block for n in rules.labels]

    def _words(self, rules: Rules, box: Box) -> list[Block]:
        def at(size: float, paragraph: Paragraph) -> Block:
            if _is_pictures(paragraph):
                size = max(size, box.height * _PICTURE_SIZE)
            return fit(paragraph, box.width, box.height, size, self._smallest, self._slack)

        blocks, refusals = [], []
        for item in map(str, rules.labels):
            try:
                with _refusing("items", item):
                    blocks.append(at(_LARGEST_WORDS, self._shape(item)))
            except Refusal as refusal:
                refusals.append(refusal.message)
        if refusals:
            more = [f"{len(refusals) - 3:,} more items cannot be printed."] * (len(refusals) > 3)
            raise Refusal("items", " ".join(refusals[:3] + more))
        sizes = sorted((b.size for b in blocks if not _is_pictures(b.paragraph)), reverse=True)
        common = sizes[int(len(sizes) * _SHARE_AT_COMMON_SIZE)] if sizes else _LARGEST_WORDS
        return [at(common, block.paragraph) if block.size > common else block for block in blocks]


def _is_pictures(paragraph: Paragraph) -> bool:
    """Emoji alone are pictures rather than words, and may be larger."""
    drawn = (symbol for symbol in paragraph.symbols if not symbol.text.isspace())
    return all(symbol.font.layers(symbol.glyphs[0][0])[0].colour for symbol in drawn)


def _headings(rules: Rules, design: Design) -> list[str]:
    letters = design.letters or rules.letters
    headings = re.split(r"\s*,\s*" if "," in letters else r"\s+", letters.strip())
    if len(headings) == 1:
        headings = list(CharacterBreaker(headings[0], "und"))
    if letters and (len(headings) != rules.columns or not all(headings)):
        raise Refusal(
            "letters",
            f"This card has {rules.columns} columns. Give {rules.columns} letters, "
            f"or {rules.columns} headings with commas between them.",
        )
    return headings[::-1] if all(map(runs_backwards, headings)) else headings


@contextmanager
def _refusing(field: str, text: str) -> Iterator[None]:
    try:
        yield
    except Unprintable as why:
        shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
        shown = shown if len(shown) <= 60 else f"{shown[:57]}…"
        raise Refusal(field, f"“{shown}” {why}.") from None
