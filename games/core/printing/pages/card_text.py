"""Typesets every piece of text on an order's cards once, and refuses what cannot be printed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median_high

from games.core.cards.rounds import Banner
from games.core.cards.rules import Lines, Rules
from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.design import SMALL, Design
from games.core.printing.pages.card_layout import CardLayout
from games.core.printing.pages.headings import headings_of
from games.core.printing.pages.tiling import Sheet
from games.core.printing.text.fonts import Font, chosen_font
from games.core.printing.text.item_style import CAPTION_BESIDE, ItemStyle
from games.core.printing.text.items import (
    TypesetItems,
    refuse_unprintable,
    shape_all,
    typeset_items,
)
from games.core.printing.text.shaping import Paragraph, Unprintable, han_language, has_kana, shape
from games.core.printing.text.small_squares import LEAST_CAPTION, most_legible
from games.core.printing.text.spot_check import every_item, spot_check
from games.core.printing.text.typefaces import JOINED_TYPEFACES, LOW_VISION_TYPEFACE, is_font_file
from games.core.printing.text.typesetting import Block, Stack, fit, unbroken_size
from games.core.printing.themes.catalogue import THEMES
from games.core.refusal import Refusal, blamed_on

_LARGEST_WORDS, _SMALLEST, _SMALLEST_TILED = 20, 8, 6
# Paper narrower than A5 takes the small type of cards that share a page.
_NARROW_PAPER = 415
_SIGNING_SHARE = 0.3
_CAPTION_SHARE, _LARGEST_CAPTION = 0.24, 14
# Fitted words and captions take at most these shares of the height that they have.
_FITTED_WORDS, _FITTED_CAPTION, _FITTED_LARGE_PRINT = 0.62, 0.72, 0.75
# A free square of at least this size has the theme's emblem over its text.
_ROOM_FOR_EMBLEM, _EMBLEM_SHARE = 26, 0.62
# Nobody has to read the free square, so its text goes this small rather than be broken.
_SMALLEST_FREE_TEXT = 4
_LEAST_PADDING = 1.8
# These are shares of a square's side.
_PADDING, _LARGE_PRINT_PADDING = 0.06, 0.045
# A picture clears a square's round corner if it stands this share of the radius from the sides.
_CLEAR_OF_CORNER = 0.45
# A title shrinks to this share of its size rather than take a second line.
_ONE_LINE_TITLE = 0.7
# Initials are shorter than this, and can be read in any typeface.
_CAPITALS = re.compile("[A-ZÀ-ÖØ-Þ]{4}")


@dataclass(frozen=True)
class TextBox:
    """Holds a block of text and the box that it is centred in."""

    block: Block
    box: Box


class CardText:
    """Boxes of squares are measured from the square's corner, the others from the tile's.

    A `quick` card_text checks only part of a long list, and estimates the common size from that.
    """

    def __init__(
        self, rules: Rules, design: Design, sheet: Sheet, banners: Sequence[Banner], quick: bool
    ) -> None:
        card, self._design = sheet.card, design
        is_small = len(sheet.tiles) > 1 or min(sheet.page[2:]) < _NARROW_PAPER
        self._smallest = _SMALLEST_TILED if is_small else _SMALLEST
        is_crowded = is_small and design.fits_small_squares and design.text_size != SMALL
        self._least_caption = LEAST_CAPTION if is_crowded else 0
        lines = tuple(map(rules.lines, rules.values))
        self._labels = tuple(each.name for each in lines)
        self._clues = tuple(clue for clues in rules.clues for clue in clues)
        self._among_kana = any(map(has_kana, [design.title, design.subtitle, *self._labels]))
        self._font, self._bold = (chosen_font(design.squares_typeface, b) for b in (False, True))
        # The caller's sheet is in the plain typeface. But an organiser's own font may be the only
        # one with their letters, and the caller may be the one who has low vision.
        is_needed = is_font_file(design.font) or design.font == LOW_VISION_TYPEFACE
        self._sheet_font = self._font if is_needed else None
        self._is_plain = design.text_size == SMALL and not THEMES[design.theme].decor
        self.name_font = None if self._is_plain else self._bold
        part_of = spot_check if quick else every_item

        with blamed_on("title_font", "font"):
            self._set_titles(card, banners)
        self.subtitle = self.sponsor = None
        if design.subtitle:
            size = card.small * (1.5 if THEMES[design.theme].decor else 1.2)
            self.subtitle = self._set("subtitle", design.subtitle, card.subtitle.inset(0, 1), size)
        self.sponsor_picture_box = box = card.sponsor.inset(card.sponsor.height * 0.1)
        if design.sponsor_text:
            if design.sponsor:
                self.sponsor_picture_box, box = box.split_left(box.width * 0.36)
            box = box.inset(3, 0 if design.sponsor else -card.sponsor.height * 0.1)
            self.sponsor = self._set("sponsor_text", design.sponsor_text, box, card.small * 1.4)
        self.headings = headings_of(rules, design)
        self.letters = self._letters(card, rules.columns)

        gap = THEMES[design.theme].gap
        square = card.squares[0]._replace(x=0, y=0).inset(card.side * gap / 2)
        padding = _LARGE_PRINT_PADDING if design.large_print else _PADDING - gap / 4
        inside = square.inset(max(2, card.side * padding))
        has_captions = bool(rules.pictures) and design.captions
        self._divide_square(inside, has_captions)
        self.items: list[Stack] | TypesetItems = []
        self.words, self.usual_size, self.is_narrowed = None, card.side / 5, False
        if rules.has_numbers:
            self.items = self._numbers(rules, self.item_box)
            self.usual_size = median_high(item.size for item in self.items)
        elif has_captions or not rules.pictures:
            style = self._item_style(
                has_captions, square.inset(_LEAST_PADDING).width - inside.width
            )
            if is_crowded:
                style = self._make_legible(lines, style, has_captions)
            self.items = self.words = typeset_items(lines, style, part_of(self._labels))
            self.words.check()
            self.usual_size = self.words.usual_size
        self._clear_round_corners(card.side, inside.x - square.x)
        # What only the caller's sheet prints must be printable too.
        for texts in filter(None, [() if self.items else self._labels, self._clues]):
            self._shape_all(tuple(texts[index] for index in part_of(texts).checked))
        self.free: TextBox | None = None
        self.emblem_box: Box | None = None
        if rules.free:
            self._set_free(inside, card.side, rules.has_numbers)

    @property
    def warnings(self) -> list[str]:
        warnings, design = self.words.warnings if self.words else [], self._design
        is_joined = design.show_title and design.title_typeface in JOINED_TYPEFACES
        if is_joined and design.title != Design.title and _CAPITALS.search(design.title):
            message = _(
                "The title has a word in capitals, which is hard to read in a joined typeface. "
                "Write it in small letters, or choose another typeface for the title."
            )
            return [*warnings, message]
        return warnings

    @property
    def names(self) -> list[list[Paragraph]]:
        """Returns each item's text, with its second line if it has one, for the caller's sheet."""
        if self.words:
            items = map(self.words.paragraphs, range(len(self.words)))
            return [[self._for_the_caller(line) for line in lines] for lines in items]
        numbers = [[self._for_the_caller(item.first.paragraph, bold=True)] for item in self.items]
        return numbers or [[name] for name in self._shape_all(self._labels)]

    @property
    def clues(self) -> dict[str, Paragraph]:
        return dict(zip(self._clues, self._shape_all(self._clues), strict=True))

    def _for_the_caller(self, line: Paragraph, bold: bool = False) -> Paragraph:
        if self._font is not self._sheet_font:
            # A text with a sign that only the squares' typeface has stays in that typeface.
            with suppress(Unprintable):
                language = han_language(line.text, self._among_kana)
                return shape(line.text, bold, language, None, self._design.stack_fractions)
        return line

    def _shape_all(self, texts: tuple[str, ...]) -> list[Paragraph]:
        return shape_all(texts, self._among_kana, self._sheet_font)

    def _shape(self, text: str, bold: bool, font: Font | None) -> Paragraph:
        return shape(text, bold, han_language(text, self._among_kana), font)

    def _set(self, field: str, text: str, box: Box, size: float, bold: bool = False) -> TextBox:
        with refuse_unprintable(field, text):
            paragraph = self._shape(text, bold, self._bold if bold else self._font)
            return TextBox(fit(paragraph, box.width, box.height, size, self._smallest), box)

    def _set_titles(self, card: CardLayout, banners: Sequence[Banner]) -> None:
        """Each round's sheet has its full title, and its cards have what the design shows of it."""
        design = self._design
        bold = THEMES[design.theme].bold_title
        font = chosen_font(design.title_typeface, bold)
        title = design.shown_title

        def shaped(*parts: str) -> Paragraph:
            paragraph = self._shape(" · ".join(filter(None, parts)), bold, font)
            # Search and copying find the title as it was given, whatever its letters' case.
            return replace(paragraph, text=paragraph.text.replace(title, design.title, 1))

        self.full_titles: dict[Banner, Paragraph] = {}
        self.titles: dict[Banner, TextBox] = {}
        # The title goes first without a label, so that its own faults are not blamed on a round.
        for banner in dict.fromkeys([Banner(), *banners]):
            text = " · ".join(filter(None, [design.title, banner.label]))
            with refuse_unprintable("round_labels" if banner.label else "title", text):
                shown = self.full_titles[banner] = shaped(title, banner.label)
                if design.show_title or banner.label:
                    shown = shown if design.show_title else shaped(banner.label)
                    self.titles[banner] = TextBox(self._fit_title(shown, card), card.title)

    def _fit_title(self, title: Paragraph, card: CardLayout) -> Block:
        block = fit(title, *card.title[2:], card.title_size, self._smallest)
        size = unbroken_size(title, card.title.width)
        is_close = max(self._smallest, _ONE_LINE_TITLE * block.size) <= size < block.size
        if is_close and self._design.text_size != SMALL:
            return fit(title, *card.title[2:], size, self._smallest)
        return block

    def _letters(self, card: CardLayout, columns: int) -> list[TextBox]:
        boxes = [box.inset(max(2, card.side * 0.06), 1) for box in card.letters.cells(columns)]

        def at(size: float) -> list[TextBox]:
            pairs = zip(self.headings, boxes, strict=False)
            return [self._set("letters", text, box, size, bold=True) for text, box in pairs]

        return at(min((letter.block.size for letter in at(card.letter_size)), default=0))

    def _divide_square(self, inside: Box, has_captions: bool) -> None:
        self.inside = self.item_box = inside
        self.signing_line: Box | None = None
        if self._design.sign_squares:
            self.item_box, below = inside.split_top(inside.height * (1 - _SIGNING_SHARE))
            self.signing_line = below.inset(2)._replace(height=0)
        self.picture_box, height = self.item_box, self.item_box.height
        if has_captions and inside.width > CAPTION_BESIDE * inside.height:
            self.picture_box, rest = self.item_box.split_left(min(height, inside.width * 0.45))
            self.item_box = rest.split_left(2)[1]
        elif has_captions:
            line = max(1.6 * self._smallest, self._least_caption / _FITTED_CAPTION)
            caption = min(height / 2, max(height * _CAPTION_SHARE, line))
            self.picture_box, self.item_box = self.item_box.split_top(height - caption)

    def _make_legible(
        self, lines: tuple[Lines, ...], style: ItemStyle, has_captions: bool
    ) -> ItemStyle:
        """A caption under an uploaded picture may take some of the picture's room."""
        picture, caption = self.picture_box, self.item_box
        shared = picture.top - caption.y if has_captions else 0
        style = most_legible(lines, style, bool(self._design.font), shared)
        self.is_narrowed = style.font is not self._font
        if style.height > caption.height:
            self.picture_box, _ = picture.split_top(shared - style.height)
            self.item_box = caption._replace(height=style.height)
        return style

    def _clear_round_corners(self, side: float, padding: float) -> None:
        if (theme := THEMES[self._design.theme]).decor:
            clearance = _CLEAR_OF_CORNER * theme.rounding * side
            self.picture_box = self.picture_box.inset(max(0, clearance - padding))

    def _item_style(self, has_captions: bool, slack: float) -> ItemStyle:
        design, box = self._design, self.item_box
        is_plain, chosen = design.text_size == SMALL, design.largest_size()
        if is_plain:
            largest: float = _LARGEST_CAPTION if has_captions else _LARGEST_WORDS
        else:
            share = _FITTED_CAPTION if has_captions else _FITTED_WORDS
            share = max(share, _FITTED_LARGE_PRINT) if design.large_print else share
            largest = chosen or max(self._smallest, round(min(box[2:]) * share))
        return ItemStyle(
            box.width,
            box.height,
            largest,
            min(self._smallest, largest),
            slack,
            self._among_kana,
            self._font,
            design.stack_fractions,
            is_plain=is_plain,
            is_capped=is_plain or bool(chosen),
            is_themed=bool(THEMES[design.theme].decor),
            least_caption=self._least_caption,
            is_large_print=design.large_print,
        )

    def _numbers(self, rules: Rules, box: Box) -> list[Stack]:
        def at(size: float) -> list[Stack]:
            numbers = (self._set("per_page", str(n), box, size, bold=True) for n in rules.labels)
            try:
                return [Stack(number.block) for number in numbers]
            except Refusal as refusal:
                if refusal.field != "per_page":
                    raise
                message = _(
                    "The squares are too small for their numbers. "
                    "Make more room with larger paper or fewer cards a page."
                )
                raise Refusal("per_page", message) from None

        size = min(box.height * 0.9, box.width * 0.68)
        if self._bold:
            # Figures differ in width from face to face, so the widest number decides for all.
            ease = 0.96 if self._design.large_print else 0.88
            size = ease * min(number.size for number in at(size))
        return at(min(size, self._design.largest_size() or size))

    def _set_free(self, inside: Box, side: float, has_numbers: bool) -> None:
        design = self._design
        largest = _LARGEST_WORDS if design.text_size == SMALL else side / 4
        size = side / 4 if has_numbers else min(self.usual_size, largest)
        is_joined = design.squares_typeface in JOINED_TYPEFACES
        text = design.free_square_text
        text = text.capitalize() if is_joined and design.free_text == Design.free_text else text
        self.free = self._set("free_text", text, inside, size, bold=True)
        if self.free.block.breaks_a_word and not self._is_plain:
            block = fit(self.free.block.paragraph, *inside[2:], size, _SMALLEST_FREE_TEXT)
            self.free = self.free if block.breaks_a_word else TextBox(block, inside)
        if THEMES[design.theme].decor and side >= _ROOM_FOR_EMBLEM:
            emblem, under = inside.split_top(inside.height * _EMBLEM_SHARE)
            # A longer text keeps the whole square.
            with suppress(Refusal):
                free = self._set("free_text", text, under, side / 6, bold=True)
                if free.block.size >= min(size, side / 8) and not free.block.breaks_a_word:
                    self.free, self.emblem_box = free, emblem
