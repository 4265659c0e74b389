"""Prints the poster that leads to an event's reservations, in the look of its cards."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import segno

from games.core.cards.rounds import Banner
from games.core.language import ENGLISH
from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, WHITE, Colour
from games.core.printing.design import Design
from games.core.printing.pages.backdrop import draw_ornament
from games.core.printing.pages.palette import palette_of
from games.core.printing.pages.tiling import MARGIN, within_ornament
from games.core.printing.papers import paper_size
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.text.fonts import Font, chosen_font
from games.core.printing.text.items import refuse_unprintable
from games.core.printing.text.shaping import Unprintable, han_language, has_kana, shape
from games.core.printing.text.typesetting import Block, fit
from games.core.printing.themes.catalogue import THEMES

# Sizes are in points, on A4 or Letter. All but the logo is vectors, so a printer can enlarge it.
_PADDING, _GAP, _SMALLEST = 20, 12, 7
_CODE, _ADDRESS, _LOGO, _BALL = 186, 38, 84, 44
_NAME, _SMALL_NAME, _PRIZE = 84, 24, 36
_QUIET_MODULES = 4
_TEXT_CONTRAST = 4.5
# Small text keeps clear of the typefaces that are made for titles.
_TEXT_TYPEFACES = ("serif", "book", "rounded", "geometric", "condensed", "school", "low-vision")


class Poster(NamedTuple):
    """Holds its words, in the event's language. What is blank is left out."""

    name: str
    day: str
    note: str
    prize: str
    condition: str
    invitation: str
    price: str
    payment: str
    url: str
    language: str = ENGLISH


class _Line(NamedTuple):
    block: Block
    colour: Colour
    space_above: float = 0


def print_poster(poster: Poster, design: Design, logo: bytes | None = None) -> bytes:
    # A game's own paper may be as small as a card.
    page = Box(0, 0, *paper_size("letter" if design.paper in ("letter", "legal") else "a4"))
    document = Document(poster.name, poster.language, page, {"logo": logo} if logo else {})
    painter = _Painter(poster, replace(design, background=""), document, bool(logo))
    document.add_page(str(painter.paint(page.inset(MARGIN))))
    document.save(file := io.BytesIO())
    return file.getvalue()


class _Painter:
    def __init__(self, poster: Poster, design: Design, document: Document, has_logo: bool) -> None:
        self._poster, self._design, self._theme = poster, design, THEMES[design.theme]
        self._logo = document.picture("logo") if has_logo else None
        self._drawing, self._palette = Drawing(document.fonts), palette_of(design, Banner())
        self._radius = 16 if self._theme.rounding else 0
        self._accent = self._palette.accent.legible_on_white()
        self._is_filled = not self._theme.decor and (
            self._theme.panel or self._theme.letters != "plain"
        )
        self._paper = self._palette.accent if self._is_filled else self._palette.paper
        self._title = self._paper.contrasting() if self._is_filled else self._palette.title
        is_legible = self._palette.text.contrast_with(self._paper) >= _TEXT_CONTRAST
        uses_text = is_legible and not self._is_filled
        self._text = self._palette.text if uses_text else self._paper.contrasting()

    def paint(self, stage: Box) -> Drawing:
        room = self._backdrop(stage)
        head, ticket = room.split_top(room.height - _CODE - _ADDRESS - _GAP)
        self._head(head.inset(room.width * 0.04, _GAP))
        self._ticket(ticket)
        return self._drawing

    def _backdrop(self, stage: Box) -> Box:
        """Returns the room that it leaves."""
        if decor := self._theme.decor:
            draw_ornament(self._drawing, self._design.theme, self._paper, stage, 0)
            return within_ornament(stage, decor).inset(4)
        if self._is_filled:
            self._drawing.fill(stage, self._paper, 1.5 * self._radius)
        else:
            for index, width in enumerate(self._theme.borders):
                self._drawing.outline(stage.inset(6 - 5 * index), self._accent, 1.5 * width)
        return stage.inset(1.8 * _PADDING)

    def _head(self, room: Box) -> None:
        """The name takes the room that is left. The rest shrinks so as not to outshine it."""
        for scale in (1, 0.9, 0.8, 0.7):
            lines = self._details(room.width, scale)
            # A theme's ornament does the work of the balls.
            mark: float = 0 if self._theme.decor else _BALL
            if self._logo:
                mark = min(_LOGO, 0.3 * (room.height - _height_of(lines)))
            above = mark and mark + _GAP
            share = self._theme.decor.title_width if self._theme.decor and not mark else 1
            name = self._name(share * room.width, 0.88 * (room.height - above - _height_of(lines)))
            if name.size >= scale * _PRIZE:
                break
        lines.insert(0, _Line(name, self._title))
        top, rest = room.stacked([above, _height_of(lines)])
        if self._logo:
            self._draw_logo(top.split_top(mark)[0])
        elif mark:
            self._draw_balls(top.split_top(mark)[0])
        self._write(lines, rest)

    def _name(self, width: float, height: float) -> Block:
        text, bold = self._poster.name, self._theme.bold_title
        font = chosen_font(self._design.title_typeface, bold)
        with refuse_unprintable("name", text):
            name = _fitted(text, bold, font, width, height, _NAME)
        if name.size < _SMALL_NAME:
            # A very long word is better broken than tiny.
            with suppress(Unprintable):
                name = fit(name.paragraph, width, height, _NAME, _SMALL_NAME)
        return _in_fewer_lines(name, width)

    def _details(self, width: float, scale: float) -> list[_Line]:
        poster, lines = self._poster, list[_Line]()
        if poster.day:
            day = self._set(poster.day, width, 34, scale * 25, bold=True)
            lines.append(_Line(day, self._text, scale * 8))
        if poster.note:
            with refuse_unprintable("poster_note", poster.note):
                lines.append(_Line(self._set(poster.note, width, 44, scale * 17), self._text, 4))
        if poster.prize:
            prize = self._set(poster.prize, width, 46, scale * _PRIZE, bold=True)
            lines.append(_Line(prize, self._title, scale * 1.2 * _GAP))
        if poster.condition:
            lines.append(_Line(self._set(poster.condition, width, 22, scale * 15), self._text))
        return lines

    def _draw_logo(self, box: Box) -> None:
        assert self._logo is not None
        inner = box.inset(box.width / 4, 6)
        scale = min(inner.width / self._logo.width, inner.height / self._logo.height)
        inner = inner.centred(self._logo.width * scale, self._logo.height * scale)
        # A logo is made for white paper, and might be lost on the theme's colour.
        self._drawing.fill(inner.inset(-6), WHITE, 6)
        self._drawing.picture(self._logo, inner)

    def _draw_balls(self, box: Box) -> None:
        cells = box.centred(5 * (_BALL + 8), _BALL).cells(5)
        for letter, cell in zip("BINGO", cells, strict=True):
            ball = cell.centred(_BALL, _BALL)
            if self._is_filled:
                self._drawing.fill(ball, self._title, _BALL / 2)
            else:
                self._drawing.outline(ball, self._title, 1, _BALL / 2)
            block = self._set(letter, _BALL, _BALL, 0.55 * _BALL, bold=True)
            self._drawing.text(block, ball, self._paper if self._is_filled else self._title)

    def _ticket(self, box: Box) -> None:
        """It is white in every theme, since a camera needs the code dark on light."""
        poster, drawing = self._poster, self._drawing
        drawing.fill(box, WHITE, self._radius)
        if not self._is_filled:
            drawing.outline(box, self._palette.lines, 1, self._radius)
        top, address = box.inset(_GAP / 2).split_top(_CODE)
        code, words = top.split_left(_CODE)
        drawing.add(_qr_code(poster.url, code))
        width = (words := words.inset(_GAP / 2)._replace(x=words.x)).width
        lines = [
            _Line(self._set(poster.invitation, width, 76, 27, bold=True), self._accent),
            _Line(self._set(poster.price, width, 36, 24, bold=True), BLACK, _GAP),
            _Line(self._set(poster.payment, width, 36, 14), BLACK, 2),
        ]
        self._write(lines, words)
        rule = address.inset(_GAP, 0)._replace(y=address.top, height=0)
        drawing.line(rule, self._palette.lines, 0.8, dash=3)
        # A browser tries https by itself, and the plain typeface has no letters to mistake.
        typed, address = poster.url.removeprefix("https://"), address.inset(_GAP, 0)
        block = _fitted(typed, True, None, address.width, 26, 20)
        drawing.text(block, address._replace(y=address.y - _GAP / 4))

    def _set(
        self, text: str, width: float, height: float, size: float, *, bold: bool = False
    ) -> Block:
        typeface = self._design.squares_typeface
        font = chosen_font(typeface, bold) if typeface in _TEXT_TYPEFACES else None
        return _fitted(text, bold, font, width, height, size)

    def _write(self, lines: Sequence[_Line], room: Box) -> None:
        boxes = room.stacked([h for n in lines for h in (n.space_above, n.block.line_height)])
        for line, box in zip(lines, boxes[1::2], strict=True):
            self._drawing.text(line.block, box, line.colour)


def _fitted(
    text: str, bold: bool, font: Font | None, width: float, height: float, size: float
) -> Block:
    paragraph = shape(text, bold, han_language(text, has_kana(text)), font)
    return fit(paragraph, width, height, size, _SMALLEST)


def _in_fewer_lines(name: Block, width: float) -> Block:
    """A name that is a little smaller looks better than a word on each line."""
    shrunk = (name.size * share / 100 for share in range(98, 76, -2))
    sizes = (size for size in shrunk if size >= _PRIZE and not name.breaks_a_word)
    smaller = (fit(name.paragraph, width, name.line_height, size, _SMALLEST) for size in sizes)
    return next((each for each in smaller if len(each.lines) < len(name.lines)), name)


def _height_of(lines: Sequence[_Line]) -> float:
    return sum(line.space_above + line.block.line_height for line in lines)


def _qr_code(url: str, box: Box) -> str:
    """Returns operators that fill the dark modules as one shape, so that no seams show."""
    rows = segno.make_qr(url, error="M").matrix
    unit = box.width / (len(rows) + 2 * _QUIET_MODULES)
    x, top = box.x + _QUIET_MODULES * unit, box.top - _QUIET_MODULES * unit
    dark = (f"{c} {r} 1 1 re" for r, row in enumerate(rows) for c, bit in enumerate(row) if bit)
    return f"q 0 g {unit:.3f} 0 0 {-unit:.3f} {x:.2f} {top:.2f} cm {' '.join(dark)} f Q"
