"""Draws the parts of a card in its theme."""

from games.cards.rounds import Banner
from games.cards.rules import BLANK
from games.language import gettext as _
from games.printing.boxes import Box
from games.printing.card_layout import PRIZE_PADDING
from games.printing.colours import BLACK, DARK_GREY, GREY, WHITE, Colour
from games.printing.design import Design
from games.printing.document import Document
from games.printing.drawing import Align, Drawing
from games.printing.fonts import EM
from games.printing.looks import RoundLook
from games.printing.names import set_name
from games.printing.prizes import draw_prizes, set_prizes
from games.printing.shaping import shape
from games.printing.sheets import Sheet
from games.printing.themes import THEMES
from games.printing.typesetting import one_line
from games.printing.wording import TextBox, Wording

_FREE_SQUARE = Colour(1, 0.97, 0.78)
_BLANK_TINT, _PRIZES_TINT = 0.2, 0.06
# Printers leave about this much of the edge white.
_MARK_FROM_EDGE, _MARK_LENGTH = 10, 10


def accent_of(design: Design, banner: Banner) -> Colour:
    theme = THEMES[design.theme]
    return (
        BLACK
        if theme.saves_ink
        else Colour.from_hex(banner.colour or design.accent or theme.accent)
    )


def _is_one_letter(heading: TextBox) -> bool:
    return len(heading.block.paragraph.symbols) == 1


class Artwork:
    """Draws the cards of one round."""

    def __init__(self, look: RoundLook, sheet: Sheet, wording: Wording) -> None:
        design, banner, card = look.design, look.banner, sheet.card
        self._rules, self._design, self._sheet, self._wording = look.rules, design, sheet, wording
        self._prizes = (
            set_prizes(look.prizes, card.prizes, card.prize_size, card.has_prizes_beside)
            if look.prizes
            else []
        )
        self._card, self._theme = sheet.card, THEMES[design.theme]
        self._accent = accent_of(design, banner)
        self._title = wording.titles[banner]
        on_panel = self._accent.contrasting() if self._theme.panel else None
        self._heading_colour = on_panel or self._accent.legible_on_white()
        self.small_colour = on_panel or (BLACK if self._theme.saves_ink else GREY)

    def face(self, document: Document) -> Drawing:
        """Draws all that is the same on every card."""
        drawing, wording = Drawing(document.fonts), self._wording
        align: Align = "left" if self._card.is_flat else "centre"
        if self._theme.panel:
            outset = min(14 * self._card.scale, 0.6 * self._sheet.padding)
            drawing.fill(self._card.whole.inset(-outset), self._accent, radius=outset)
        title = self._title.box
        if self._card.logo.width:
            spare = drawing.picture(document.picture(self._design.logo), self._card.logo, "left")
            title = title._replace(x=title.x - spare) if align == "left" else title
        drawing.text(self._title.block, title, self._heading_colour, align)
        if wording.subtitle:
            drawing.text(wording.subtitle.block, wording.subtitle.box, self.small_colour, align)
        if self._design.qr_code:
            drawing.fill(self._card.qr_code, WHITE, radius=2)
        self._draw_letters(drawing)
        self._tint_squares(drawing)
        if self._prizes:
            self._draw_prizes(drawing)
        return drawing

    def name(self, document: Document, name: str = "", group: str = "") -> Drawing:
        """Draws a player's name, or without one the line to write it on."""
        drawing, strip = Drawing(document.fonts), self._card.name_line.inset(2, 0.5)
        if name:
            block = set_name(name, group, strip, min(1.7 * self._card.small, 0.7 * strip.height))
            drawing.text(block, strip, self._heading_colour if self._theme.panel else BLACK)
        else:
            self._draw_name_line(drawing)
        return drawing

    def square(self, document: Document, value: int) -> Drawing:
        """Draws what a square shows for one value, measured from the square's corner."""
        drawing, wording, theme = Drawing(document.fonts), self._wording, self._theme
        if value != BLANK:
            if self._rules.pictures:
                picture = document.picture(self._rules.pictures[value - 1])
                drawing.picture(picture, wording.picture_box)
            if wording.items:
                placed = wording.items[value - 1].placed_in(wording.item_box)
                colours = BLACK, BLACK if theme.saves_ink else DARK_GREY
                for (block, box), colour in zip(placed, colours, strict=False):
                    drawing.text(block, box, colour)
            if wording.signing_line:
                drawing.line(wording.signing_line, GREY, 0.4)
            return drawing
        if wording.free and self._design.logo and self._design.logo_place == "free":
            drawing.picture(document.picture(self._design.logo), wording.free.box)
            return drawing
        if not theme.saves_ink:
            colour = _FREE_SQUARE if wording.free else self._accent.tint(_BLANK_TINT)
            self._fill_square(drawing, self._card.squares[0]._replace(x=0, y=0), colour)
        if wording.free:
            drawing.text(wording.free.block, wording.free.box)
        return drawing

    def lines(self, document: Document) -> Drawing:
        """Draws the grid's lines, which go on top of the squares."""
        drawing, card, theme, colour = (
            Drawing(document.fonts),
            self._card,
            self._theme,
            self._accent,
        )
        if theme.line:
            for square in card.squares:
                drawing.outline(square, colour, theme.line)
        elif self._rules.strip and not theme.panel:
            for square in card.squares:
                inner = square.inset(card.side * theme.gap / 2)
                drawing.outline(inner, colour.tint(0.6), 0.5, card.side * theme.rounding)
        framed = card.grid
        if theme.letters == "band":
            framed = framed._replace(height=framed.height + card.letters.height)
        for width in theme.borders:
            width *= max(card.scale, 0.6)
            drawing.outline(framed.inset(-width / 2), colour, width)
            framed = framed.inset(-width - 2 * card.scale)
        return drawing

    def cut_marks(self, document: Document) -> Drawing:
        """Draws a tick at each end of every cut, and a cross where two meet."""
        drawing, page, tiles = Drawing(document.fonts), self._sheet.page, self._sheet.tiles
        xs, ys = sorted({tile.x for tile in tiles})[1:], sorted({tile.y for tile in tiles})[1:]
        far = _MARK_FROM_EDGE + _MARK_LENGTH
        marks = [Box(x, y, 0, _MARK_LENGTH) for x in xs for y in (_MARK_FROM_EDGE, page.top - far)]
        marks += [
            Box(x, y, _MARK_LENGTH, 0) for y in ys for x in (_MARK_FROM_EDGE, page.right - far)
        ]
        for crossing in (Box(x, y, 0, 0) for x in xs for y in ys):
            marks += [crossing.inset(-3, 0), crossing.inset(0, -3)]
        for mark in marks:
            drawing.line(mark, BLACK, 0.3)
        return drawing

    def _fill_square(self, drawing: Drawing, square: Box, colour: Colour) -> None:
        side, theme = self._card.side, self._theme
        drawing.fill(square.inset(side * theme.gap / 2), colour, side * theme.rounding)

    def _draw_letters(self, drawing: Drawing) -> None:
        style, band = self._theme.letters, self._card.letters
        if style == "band" and band.height:
            drawing.fill(band, self._accent)
        for letter in self._wording.letters:
            if style == "balls":
                height = band.height * 0.96
                widest = self._card.squares[0].width - self._card.side * self._theme.gap
                width = height if all(map(_is_one_letter, self._wording.letters)) else widest
                ball = letter.box.centred(width, height)
                drawing.fill(ball, self._accent, radius=height / (2 if width == height else 4))
            colour = self._heading_colour if style == "plain" else self._accent.contrasting()
            drawing.text(letter.block, letter.box, colour)

    def _tint_squares(self, drawing: Drawing) -> None:
        card, theme, columns = self._card, self._theme, self._rules.columns
        # On tickets a tint means a blank, so their numbers stand on white.
        tints = (0,) if self._rules.strip else theme.tints
        for index, square in enumerate(card.squares):
            tint = tints[sum(divmod(index, columns)) % len(tints)]
            if tint or theme.panel:
                self._fill_square(drawing, square, self._accent.tint(tint) if tint else WHITE)

    def _draw_prizes(self, drawing: Drawing) -> None:
        card, theme = self._card, self._theme
        frame = card.prizes.inset(-PRIZE_PADDING * card.prize_size)
        radius = card.prize_size * 0.6 if theme.rounding else 0
        # On a panel the prizes stand on white, or their pictures would read in reverse.
        if theme.panel:
            drawing.fill(frame.inset(card.side * theme.gap / 2, 0), WHITE, radius)
        elif card.has_prizes_beside and theme.letters == "plain":
            drawing.outline(frame, self._accent, theme.line)
        elif card.has_prizes_beside:
            drawing.fill(frame, self._accent.tint(_PRIZES_TINT), radius)
        draw_prizes(drawing, self._prizes, self._accent.legible_on_white(), theme.saves_ink)

    def _draw_name_line(self, drawing: Drawing) -> None:
        strip, size = self._card.name_line, self._card.small
        strip = strip.centred(min(strip.width - 4, 30 * size), strip.height)
        name = one_line(shape(_("Name")), size)
        width = name.width_of(name.lines[0]) * size / EM + size / 2
        label, rest = strip._replace(height=size * 1.2).split_left(width)
        drawing.text(name, label, self.small_colour, "left")
        if self._theme.panel:
            drawing.fill(rest._replace(height=strip.height * 0.8), WHITE, radius=2)
        else:
            drawing.line(rest._replace(y=rest.y + size / 4, height=0), self.small_colour, 0.5)
