"""Typesets a deck for one size of calling card, and draws its cards from their own corner."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import median_high

from games.core.cards.rules import Lines
from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, WHITE
from games.core.printing.pages.headings import heading_by_value
from games.core.printing.pages.palette import Palette, palette_of
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.sheets.calling_decks import CallingDeck
from games.core.printing.text.fonts import Font, chosen_font
from games.core.printing.text.item_style import ItemStyle
from games.core.printing.text.items import TypesetItems, refuse_unprintable
from games.core.printing.text.shaping import han_language, has_kana, shape
from games.core.printing.text.spot_check import spot_check
from games.core.printing.text.typefaces import JOINED_TYPEFACES
from games.core.printing.text.typesetting import Block, Stack, fit
from games.core.printing.themes.catalogue import THEMES
from games.core.printing.themes.ornaments import emblem
from games.core.refusal import Refusal

_SMALLEST_CALL, _SMALLEST_PRINT = 7, 5.5
# WCAG 2 asks for this ratio in large text.
_LEAST_CONTRAST = 3
# The title's band and the round's are so many units high. A unit is the size of the small print.
_HEAD, _FOOT = 2.1, 1.7
# These are shares of the height of the panel that holds the call.
_LARGEST_WORDS, _LARGEST_CLUE, _ANSWER, _CAPTION, _HEADING = 0.5, 0.36, 0.25, 0.23, 0.15
# These are shares of a ball's width.
_RING, _LETTER, _NUMBER, _NUMBER_UNDER_A_LETTER = 0.07, 0.2, 0.56, 0.46


def _palette_without_artwork(deck: CallingDeck) -> Palette:
    """These cards leave the artwork out, so a colour that shows only against it gives way."""
    design = deck.look.design
    palette = palette_of(design, deck.banner)
    if design.background and palette.title.contrast_with(palette.paper) < _LEAST_CONTRAST:
        palette = replace(palette, title=palette.paper.contrasting())
    if design.background and palette.text.contrast_with(palette.squares[0]) < _LEAST_CONTRAST:
        palette = replace(palette, text=BLACK, second_line=BLACK)
    return palette


class CallingCardFaces:
    """Making one sets every card, or raises a `Refusal` that names a text too long for it."""

    def __init__(self, deck: CallingDeck, calls: Sequence[tuple[int, str]], card: Box) -> None:
        rules, design = self._rules, self._design = deck.look.rules, deck.look.design
        self._theme, self._palette = THEMES[design.theme], _palette_without_artwork(deck)
        self._font, self._bold = (chosen_font(design.squares_typeface, b) for b in (False, True))
        self._among_kana = any(map(has_kana, [design.title, *map(str, rules.labels)]))
        # Small print grows more slowly than the card, since it is read from the hand.
        self._unit = unit = 0.62 * min(card[2:]) ** 0.55
        self._divide(card.inset(0.7 * unit), has_foot=bool(deck.names))
        self._title, self._round = self._set_title(), self._set_round(deck.names)
        self._heading_of = heading_by_value(rules, design)
        headings = dict.fromkeys(self._heading_of.values())
        if rules.has_numbers:
            self._set_numbers([value for value, _clue in calls], list(headings))
            return
        self._inside = self._panel.inset(unit, 0.7 * unit)
        if headings:
            self._heading_box, self._inside = self._inside.split_top(self._panel.height * _HEADING)
        self._headings = {h: self._set(h, self._heading_box, unit, self._bold) for h in headings}
        self._set_clues([(value, clue) for value, clue in calls if clue])
        self._set_items([value for value, clue in calls if not clue])

    def blank(self, document: Document) -> Drawing:
        """Draws all that is the same on every card."""
        drawing, palette, theme = Drawing(document.fonts), self._palette, self._theme
        radius = self._unit * (0.9 if theme.rounding else 0.25)
        surround, title, small_print = palette.paper, palette.title, palette.small_print
        # The band of the column letters holds the title, unless that has a colour of its own.
        if not theme.decor and theme.letters != "plain" and not self._design.title_colour:
            surround = palette.accent
            title = small_print = surround.contrasting()
        drawing.fill(self._frame, surround, radius)
        if surround.contrasting() == BLACK:
            drawing.outline(self._frame, palette.lines, self._unit / 12, radius)
        drawing.fill(self._panel, WHITE if self._rules.pictures else palette.squares[0], radius / 2)
        if surround.contrasting() == BLACK:
            drawing.outline(self._panel, palette.lines, self._unit / 24, radius / 2)
        if self._title:
            drawing.text(self._title, self._title_box, title)
        if self._round:
            drawing.text(self._round, self._foot, small_print)
        for box in self._emblems:
            drawing.add(emblem(self._design.theme, box, surround))
        return drawing

    def draw(self, drawing: Drawing, document: Document, value: int, clue: str) -> None:
        if self._rules.has_numbers:
            self._draw_ball(drawing, value)
            return
        palette = self._palette
        if heading := self._heading_of.get(value):
            drawing.text(self._headings[heading], self._heading_box, palette.second_line)
        if clue:
            drawing.item(self._clues[value], self._clue_box, palette.text, palette.second_line)
            rule = self._answer_box._replace(y=self._answer_box.top + self._unit / 4, height=0)
            drawing.line(rule.centred(rule.width / 4, 0), palette.lines, self._unit / 16)
        if self._rules.pictures:
            picture = document.picture(self._rules.pictures[value - 1])
            drawing.picture(picture, self._answer_picture_box if clue else self._picture_box)
        if value in self._answers:
            drawing.text(self._answers[value], self._answer_text_box, palette.second_line)
        if value in self._items:
            drawing.item(self._items[value], self._item_box, palette.text, palette.second_line)

    def _divide(self, frame: Box, has_foot: bool) -> None:
        unit, edge = self._unit, 0.4 * self._unit
        self._frame, has_head = frame, self._design.show_title or self._theme.decor
        head, rest = frame.inset(edge, 0).split_top(_HEAD * unit if has_head else edge)
        self._panel, foot = rest.split_top(rest.height - (_FOOT * unit if has_foot else edge))
        self._foot, self._title_box, self._emblems = foot.inset(1), head.inset(1), []
        if self._theme.decor:
            ends = head.split_left(head.height)[0], head.split_left(head.width - head.height)[1]
            self._emblems = [end.inset(0.2 * unit) for end in ends]
            self._title_box = head.inset(head.height, 1)

    def _set(
        self, text: str, box: Box, size: float, font: Font | None, bold: bool = False
    ) -> Block:
        with refuse_unprintable("items", text):
            language = han_language(text, self._among_kana)
            paragraph = shape(text, bold, language, font, self._design.stack_fractions)
            return fit(paragraph, box.width, box.height, size, min(size, _SMALLEST_PRINT))

    def _set_title(self) -> Block | None:
        design, bold = self._design, self._theme.bold_title
        if design.show_title:
            # A title is only decoration here, so one that has no room is left out.
            with suppress(Refusal):
                font = chosen_font(design.title_typeface, bold)
                size = self._unit * (1.45 if design.title_typeface in JOINED_TYPEFACES else 1.15)
                return self._set(design.shown_title, self._title_box, size, font, bold)
        return None

    def _set_round(self, names: Sequence[str]) -> Block | None:
        def set_(name: str) -> Block:
            return self._set(name, self._foot, 0.9 * self._unit, self._bold, bold=True)

        for name in names[:-1]:
            with suppress(Refusal):
                return set_(name)
        return set_(names[-1]) if names else None

    def _set_all(self, texts: dict[int, Lines], box: Box, largest: float) -> dict[int, Stack]:
        if not texts:
            return {}
        style = ItemStyle(
            box.width,
            box.height,
            max(_SMALLEST_CALL, round(largest)),
            _SMALLEST_CALL,
            slack=0,
            among_kana=self._among_kana,
            font=self._font,
            stack_fractions=self._design.stack_fractions,
            is_plain=False,
            is_capped=False,
        )
        lines = list(texts.values())
        items = TypesetItems(lines, style, spot_check(tuple(each.name for each in lines)))
        items.check()
        return dict(zip(texts, items, strict=True))

    @property
    def _shows_names(self) -> bool:
        """Without captions, a picture's name is only that of its file."""
        return self._design.captions or not self._rules.pictures

    def _set_items(self, values: Sequence[int]) -> None:
        self._item_box = self._picture_box = box = self._inside
        largest = self._panel.height * _LARGEST_WORDS
        if self._rules.pictures and self._shows_names:
            self._picture_box, self._item_box = box.split_top(box.height * (1 - _CAPTION))
            largest = 0.6 * self._item_box.height
        if self._clues:
            # An item that has no clue is read out as the clues are, so it is no larger than they.
            largest = min(largest, median_high(clue.size for clue in self._clues.values()))
        texts = {value: self._rules.lines(value) for value in values if self._shows_names}
        self._items = self._set_all(texts, self._item_box, largest)

    def _set_clues(self, calls: Sequence[tuple[int, str]]) -> None:
        height = min(
            self._panel.height * _ANSWER, (3 if self._rules.pictures else 1.7) * self._unit
        )
        above, box = self._inside.split_top(self._inside.height - height)
        self._clue_box = above.split_top(above.height - 0.7 * self._unit)[0]
        self._answer_box = self._answer_text_box = self._answer_picture_box = box
        if self._rules.pictures and self._shows_names:
            self._answer_picture_box = box.split_left(height)[0]
            self._answer_text_box = box.inset(height + 2, 0)
        clues = {value: Lines(clue) for value, clue in calls}
        self._clues = self._set_all(clues, self._clue_box, self._panel.height * _LARGEST_CLUE)
        # The answer stays small on a flashcard, so that the room cannot read it.
        size = min(1.1 * self._unit, 11)
        self._answers = {
            value: self._set(self._rules.lines(value).name, self._answer_text_box, size, self._font)
            for value in (clues if self._shows_names else ())
        }

    def _set_numbers(self, values: Sequence[int], letters: Sequence[str]) -> None:
        width = 0.9 * min(self._panel[2:])
        self._ball = self._panel.centred(width, width)
        box, size = self._ball.centred(0.66 * width, 0.56 * width), width * _NUMBER
        if letters:
            above, box = self._ball.centred(0.6 * width, 0.66 * width).split_top(0.23 * width)
            self._heading_box, size = above.inset(0.07 * width, 0), width * _NUMBER_UNDER_A_LETTER
        self._headings = {
            letter: self._set(letter, self._heading_box, width * _LETTER, self._bold, bold=True)
            for letter in letters
        }
        self._item_box, labels = box, self._rules.labels
        blocks = [self._set(str(labels[v - 1]), box, size, self._bold, bold=True) for v in values]
        size = min(block.size for block in blocks)
        self._numbers = {v: replace(b, size=size) for v, b in zip(values, blocks, strict=True)}

    def _draw_ball(self, drawing: Drawing, value: int) -> None:
        palette, ball = self._palette, self._ball
        column = next(n for n, values in enumerate(self._rules.column_values) if value in values)
        colour = palette.letters[column % len(palette.letters)]
        ring = ball.width * (_RING / 4 if self._theme.saves_ink else _RING)
        drawing.outline(ball.inset(ring / 2), colour, ring, (ball.width - ring) / 2)
        if letter := self._heading_of.get(value):
            drawing.text(self._headings[letter], self._heading_box, palette.second_line)
        drawing.text(self._numbers[value], self._item_box, palette.text)
