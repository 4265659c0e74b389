"""Draws the parts of a card in its theme."""

from itertools import cycle

from games.core.cards.rules import BLANK
from games.core.language import gettext as _
from games.core.language import translated
from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, DARK_GREY, GREY, WHITE, Colour
from games.core.printing.looks import RoundLook
from games.core.printing.pages.backdrop import draw_ornament
from games.core.printing.pages.card_layout import PRIZE_PADDING
from games.core.printing.pages.card_text import CardText, TextBox
from games.core.printing.pages.palette import palette_of
from games.core.printing.pages.prizes import draw_prizes, set_prizes
from games.core.printing.pages.tiling import Sheet
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Align, Drawing
from games.core.printing.text.fonts import EM
from games.core.printing.text.names import set_name
from games.core.printing.text.shaping import shape
from games.core.printing.text.typesetting import single_line_block
from games.core.printing.themes.catalogue import THEMES
from games.core.printing.themes.ornaments import emblem

_PRIZES_TINT = 0.06
# Over artwork, the small print stands on a white label of this opacity, so that it can be read.
_LABEL_OPACITY = 88
# A theme with no lines has them this thick where they are asked for, or needed over artwork.
_ADDED_LINE = 0.8
_LARGE_PRINT_LINE = 2


def _is_one_letter(heading: TextBox) -> bool:
    return len(heading.block.paragraph.symbols) == 1


class CardPainter:
    """Draws the cards of one round."""

    def __init__(self, look: RoundLook, sheet: Sheet, card_text: CardText) -> None:
        design, banner, card = look.design, look.banner, sheet.card
        self._rules, self._design, self._sheet, self._card_text = (
            look.rules,
            design,
            sheet,
            card_text,
        )
        self._prizes = (
            set_prizes(look.prizes, card.prizes, card.prize_size, card.has_prizes_beside)
            if look.prizes
            else []
        )
        self._card, self._theme = sheet.card, THEMES[design.theme]
        self._palette = palette_of(design, banner)
        self._title = card_text.titles.get(banner)
        self._has_panel = self._theme.panel and not design.background
        # White is then a colour that has to be painted.
        self._is_on_colour = bool(self._theme.panel or self._theme.decor or design.background)
        self._opacity = design.square_opacity if design.background else 100
        self.small_colour = self._palette.small_print

    def face(self, document: Document) -> Drawing:
        """Draws all that is the same on every card."""
        drawing, card_text, card = Drawing(document.fonts), self._card_text, self._card
        align: Align = "left" if card.is_flat else "centre"
        self._draw_backdrop(drawing, document)
        spare = 0.0
        if card.logo.width:
            spare = drawing.picture(document.picture(self._design.logo), card.logo, "left")
        if title := self._title:
            box = title.box._replace(x=title.box.x - spare) if card.is_flat else title.box
            drawing.text(title.block, box, self._palette.title, align)
        if subtitle := card_text.subtitle:
            colour = self._palette.title if self._design.background else self.small_colour
            drawing.text(subtitle.block, subtitle.box, colour, align)
        if self._design.qr_code:
            drawing.fill(card.qr_code, WHITE, radius=2)
        self._draw_letters(drawing)
        self._tint_squares(drawing)
        if self._prizes:
            self._draw_prizes(drawing)
        if card.sponsor.height:
            self._draw_sponsor(drawing, document)
        return drawing

    def name(self, document: Document, name: str = "", group: str = "") -> Drawing:
        """Draws a player's name, or without one the line to write it on."""
        drawing, strip = Drawing(document.fonts), self._card.name_line.inset(2, 0.5)
        if name:
            size = min(1.7 * self._card.small, 0.7 * strip.height)
            block = set_name(name, group, strip, size, self._card_text.name_font)
            colour = self.small_colour if self._theme.decor else self._palette.paper.contrasting()
            drawing.text(block, strip, colour)
        else:
            self._draw_name_line(drawing)
        return drawing

    def square(self, document: Document, value: int) -> Drawing:
        """Draws what a square shows for one value, measured from the square's corner."""
        drawing, card_text, palette = Drawing(document.fonts), self._card_text, self._palette
        if value == BLANK:
            self._draw_blank(drawing, document)
            return drawing
        if self._rules.pictures:
            drawing.picture(
                document.picture(self._rules.pictures[value - 1]), card_text.picture_box
            )
        if card_text.items:
            stack = card_text.items[value - 1]
            drawing.item(stack, card_text.item_box, palette.text, palette.second_line)
        if card_text.signing_line:
            drawing.line(card_text.signing_line, BLACK if self._design.large_print else GREY, 0.4)
        return drawing

    def lines(self, document: Document) -> Drawing:
        """Draws the grid's lines, which go on top of the squares."""
        drawing, card, theme = Drawing(document.fonts), self._card, self._theme
        colour, width = self._palette.lines, theme.line
        if not width and (self._design.line_colour or self._design.background):
            width = _ADDED_LINE
        if self._design.large_print:
            width = _LARGE_PRINT_LINE * card.scale
        elif theme.decor:
            # A ticket's gaps are too thin to part its numbers without a line.
            width = (width or _ADDED_LINE * bool(self._rules.strip)) * max(card.scale, 0.6)
        elif not width and self._rules.strip and not theme.panel:
            colour, width = colour.tint(0.6), 0.5
        for square in card.squares if width else ():
            inner = square.inset(card.side * theme.gap / 2)
            drawing.outline(inner, colour, width, card.side * theme.rounding)
        framed = card.grid
        if theme.letters == "band":
            framed = framed._replace(height=framed.height + card.letters.height)
        for width in theme.borders:
            width *= max(card.scale, 0.6)
            drawing.outline(framed.inset(-width / 2), self._palette.lines, width)
            framed = framed.inset(-width - 2 * card.scale)
        return drawing

    def _draw_backdrop(self, drawing: Drawing, document: Document) -> None:
        design, sheet, card = self._design, self._sheet, self._card
        if design.background:
            drawing.cover_with(document.picture(design.background), sheet.tile.inset(-sheet.bleed))
            with drawing.translucent(_LABEL_OPACITY):
                for label in (card.serial_label, card.name_line.inset(0, card.small / 5)):
                    if label.height > 0:
                        drawing.fill(label, WHITE, card.small / 2)
        elif self._theme.decor:
            draw_ornament(drawing, design.theme, self._palette.paper, sheet.stage, sheet.bleed)
        elif self._has_panel and sheet.bleed:
            drawing.fill(sheet.tile.inset(-sheet.bleed), self._palette.paper)
        elif self._has_panel:
            outset = min(14 * card.scale, 0.6 * sheet.padding)
            drawing.fill(card.whole.inset(-outset), self._palette.paper, radius=outset)

    def _draw_blank(self, drawing: Drawing, document: Document) -> None:
        """Draws the free square, or a ticket's empty one."""
        design, card_text, palette = self._design, self._card_text, self._palette
        has_logo = card_text.free and design.logo and design.logo_place == "free"
        colour = palette.free if card_text.free else palette.blank
        if design.free_colour or (colour != WHITE and not has_logo):
            with drawing.translucent(100 if design.free_colour else self._opacity):
                self._fill_square(drawing, self._card.squares[0]._replace(x=0, y=0), colour)
        if has_logo:
            drawing.picture(document.picture(design.logo), card_text.inside)
        elif card_text.free:
            if card_text.emblem_box:
                drawing.add(emblem(design.theme, card_text.emblem_box.inset(1), colour))
            drawing.text(card_text.free.block, card_text.free.box, palette.free_text)

    def _fill_square(self, drawing: Drawing, square: Box, colour: Colour) -> None:
        side, theme = self._card.side, self._theme
        drawing.fill(square.inset(side * theme.gap / 2), colour, side * theme.rounding)

    def _draw_letters(self, drawing: Drawing) -> None:
        theme, card, letters = self._theme, self._card, self._card_text.letters
        band, gap = card.letters, card.side * theme.gap
        if theme.letters == "band" and band.height:
            drawing.fill(band.inset(gap / 2), self._palette.letters[0], card.side * theme.rounding)
        for letter, behind in zip(letters, cycle(self._palette.letters)):
            if theme.letters == "balls":
                height = band.height * (0.9 if theme.decor else 0.96)
                widest = card.squares[0].width - gap
                width = min(height, widest) if all(map(_is_one_letter, letters)) else widest
                ball = letter.box.centred(width, height)
                drawing.fill(ball, behind, radius=height / (2 if width == height else 4))
            colour = self._palette.title if theme.letters == "plain" else behind.contrasting()
            drawing.text(letter.block, letter.box, colour)

    def _tint_squares(self, drawing: Drawing) -> None:
        # On tickets a tint means a blank, so their numbers stand on white.
        colours = (WHITE,) if self._rules.strip else self._palette.squares
        if self._rules.strip and self._theme.decor and self._palette.paper == WHITE:
            colours = self._palette.squares
        with drawing.translucent(self._opacity):
            for index, square in enumerate(self._card.squares):
                colour = colours[sum(divmod(index, self._rules.columns)) % len(colours)]
                if colour != WHITE or self._is_on_colour:
                    self._fill_square(drawing, square, colour)

    def _draw_prizes(self, drawing: Drawing) -> None:
        card, theme, accent = self._card, self._theme, self._palette.accent
        frame = card.prizes.inset(-PRIZE_PADDING * card.prize_size)
        radius = card.prize_size * 0.6 if theme.rounding else 0
        # On colour the prizes stand on white, or their pictures would read in reverse.
        if self._is_on_colour:
            drawing.fill(frame.inset(card.side * theme.gap / 2, 0), WHITE, radius)
        elif card.has_prizes_beside and theme.letters == "plain":
            drawing.outline(frame, accent, theme.line)
        elif card.has_prizes_beside:
            drawing.fill(frame, accent.tint(_PRIZES_TINT), radius)
        draw_prizes(drawing, self._prizes, accent.legible_on_white(), theme.saves_ink)

    def _draw_sponsor(self, drawing: Drawing, document: Document) -> None:
        card, card_text = self._card, self._card_text
        frame = card.sponsor.inset(card.side * self._theme.gap / 2, 0)
        radius = min(frame.height / 4, card.side * self._theme.rounding)
        # An advert is made for white paper.
        drawing.fill(frame, WHITE, radius)
        drawing.outline(frame, self._palette.lines, 0.5, radius)
        if self._design.sponsor:
            drawing.picture(document.picture(self._design.sponsor), card_text.sponsor_picture_box)
        if card_text.sponsor:
            colour = BLACK if self._design.large_print else DARK_GREY
            drawing.text(card_text.sponsor.block, card_text.sponsor.box, colour)

    def _draw_name_line(self, drawing: Drawing) -> None:
        strip, size = self._card.name_line, self._card.small
        strip = strip.centred(min(strip.width - 4, 30 * size), strip.height)
        name = single_line_block(shape(translated(_("Name"), self._design.language)), size)
        width = name.width_of(name.lines[0]) * size / EM + size / 2
        label, rest = strip._replace(height=size * 1.2).split_left(width)
        if self._design.background:
            label, rest = (box._replace(y=box.y + size / 3) for box in (label, rest))
        drawing.text(name, label, self.small_colour, "left")
        if self._has_panel or self._palette.paper.contrasting() != BLACK:
            drawing.fill(rest._replace(height=strip.height * 0.8), WHITE, radius=2)
        else:
            drawing.line(rest._replace(y=rest.y + size / 4, height=0), self.small_colour, 0.5)
