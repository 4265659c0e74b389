"""Draws a book's cover: the event's name, date and logo, its programme and the book's number."""

import string
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time

from games.core.cards.programme import PrintOptions
from games.core.cards.rounds import Banner
from games.core.language import ENGLISH, speaking
from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.colours import WHITE
from games.core.printing.looks import RoundLook
from games.core.printing.pages.backdrop import draw_ornament
from games.core.printing.pages.cover_programme import CoverProgramme
from games.core.printing.pages.cover_seal import CoverSeal, PrintedSeal
from games.core.printing.pages.palette import palette_of
from games.core.printing.pages.tiling import Sheet, within_ornament
from games.core.printing.pdf.document import Document
from games.core.printing.pdf.drawing import Drawing, Stamp
from games.core.printing.text.fonts import chosen_font
from games.core.printing.text.items import refuse_unprintable
from games.core.printing.text.shaping import han_language, shape
from games.core.printing.text.typesetting import fit
from games.core.printing.themes.catalogue import THEMES

_SMALLEST = 5
# A cover this many times as wide as high has its programme beside its name.
_WIDE = 1.3
# This many ems hold the longest book number, and each letter by which its word is longer.
_NUMBER_WIDTH, _LETTER_WIDTH = 7.2, 0.55


def date_in_words(day: date, language: str) -> str:
    # It is imported late, since most orders have no cover.
    from icu import DateTimePatternGenerator, Locale, SimpleDateFormat, TimeZone

    locale = Locale(language)
    usual = DateTimePatternGenerator.createInstance(locale).getBestPattern("yMMMMEEEEd")
    # The English form is spelt out, so that an old cover reprints the same with any version of ICU.
    formatter = SimpleDateFormat("EEEE d MMMM y" if language == ENGLISH else usual, locale)
    formatter.setTimeZone(TimeZone.getGMT())
    text: str = formatter.format(datetime.combine(day, time(), UTC).timestamp())
    return text[0].upper() + text[1:]


class Cover:
    """It has the first round's theme, and is measured from the corner of its first tile."""

    def __init__(
        self, options: PrintOptions, looks: Sequence[RoundLook], sheet: Sheet, tiles: int
    ) -> None:
        self._logo, self._theme = options.logo, THEMES[looks[0].design.theme]
        design = self._design = replace(looks[0].design, background="")
        self._sheet, self._palette = sheet, palette_of(design, Banner())
        self._accent = self._palette.accent
        self._is_filled = self._theme.panel or self._theme.letters != "plain"
        first, last = sheet.tiles[0], sheet.tiles[tiles - 1]
        area = Box(0, last.y - first.y, last.right - first.x, first.top - last.y)
        self.tiles, self.bounds = tiles, area.inset(-50)
        self._area, self._stage = area, area.inset(sheet.stage.x)
        decor = self._theme.decor
        whole = within_ornament(self._stage, decor) if decor else area.inset(sheet.padding)
        self._whole = whole
        if whole.width > _WIDE * whole.height:
            self._head, rest = whole.split_left(whole.width * 0.38)
        else:
            self._head, rest = whole.split_top(whole.height * (0.34 if len(looks) > 4 else 0.45))
        self._margin = margin = min(whole.width, whole.height) / 24
        self._programme_box, self._looks = rest, looks
        self._room = rest.inset(1.2 * margin, margin)
        with speaking(design.language):
            self._programme = CoverProgramme(looks, self._room)
            self._book = _("Book {n}", n="%d")
        self._set_head(options, self._head.inset(margin))

    def _set_head(self, options: PrintOptions, room: Box) -> None:
        """Stacks the logo, name, date and number in the middle of the room."""
        small = max(_SMALLEST + 1, min(room.width / 16, room.height / 12, 18))
        self._number_size, gap = 1.15 * small, 0.5 * small
        number, day = 1.7 * self._number_size, 1.5 * small * bool(options.date)
        spare = room.height - number - day - gap
        logo = min(0.45 * spare, 0.4 * room.width) if self._logo else 0
        with refuse_unprintable("name", options.name):
            text = " ".join(options.name.split())
            bold = self._theme.bold_title
            font = chosen_font(self._design.title_typeface, bold)
            name = shape(text, bold, han_language(text, False), font)
            height = spare - logo - gap * bool(logo)
            block = fit(name, room.width, 0.9 * height, (3.2 if font else 2.3) * small, _SMALLEST)
            heights = [logo, gap * bool(logo), min(height, block.line_height), day, gap, number]
            parts = room.stacked(heights)
            self._texts = [(block, parts[2])]
            if options.date:
                when = date.fromisoformat(options.date)
                words = shape(date_in_words(when, self._design.language))
                self._texts.append((fit(words, room.width, day, small, _SMALLEST), parts[3]))
        self._logo_box = parts[0]
        ems = _NUMBER_WIDTH + _LETTER_WIDTH * max(0, len(self._book) - len("Book %d"))
        self._number = parts[5].centred(ems * self._number_size, number)

    def stamp(self, document: Document) -> Stamp:
        colour = self._accent.legible_on_white()
        return Stamp(
            document.fonts, self._book + string.digits, self._number_size, colour, bold=True
        )

    def numbered(self, stamp: Stamp, book: int, tile: Box) -> str:
        """Returns the operators that put one book's cover on a page that has the form "Cover"."""
        number = stamp(self._book % book, self._number, "centre")
        # The cover reaches down from its first tile, where it has more than one.
        placed = self._area._replace(x=tile.x, y=tile.y + self._area.y)
        entering = f"{self._sheet.entering(placed)} 1 0 0 1 0 {-self._area.y:.2f} cm"
        return f"q {entering} /Cover Do {number} Q\n"

    def face(self, document: Document, seal: PrintedSeal | None = None) -> Drawing:
        """Draws all that is the same on every cover."""
        drawing, accent, theme = Drawing(document.fonts), self._accent, self._theme
        radius = self._margin * 0.7 if theme.rounding else 0
        colour = accent.contrasting() if self._is_filled else accent.legible_on_white()
        if theme.decor:
            paper, colour = self._palette.paper, self._palette.title
            draw_ornament(drawing, self._design.theme, paper, self._stage, self._sheet.bleed)
            drawing.fill(self._programme_box, WHITE, radius)
            drawing.outline(self._programme_box, self._palette.lines, 0.6, radius)
        elif self._is_filled:
            drawing.fill(self._head, accent, radius)
            drawing.outline(self._whole, accent, 1.5, radius)
        else:
            drawing.outline(self._head, accent, 0.4)
            for index, width in enumerate(theme.borders):
                drawing.outline(self._whole.inset(-2 * index), accent, width)
        if self._logo:
            picture, box = document.picture(self._logo), self._logo_box
            padding = box.height * 0.08
            inner = box.inset(padding)
            scale = min(inner.width / picture.width, inner.height / picture.height)
            inner = inner.centred(picture.width * scale, picture.height * scale)
            # A logo is made for white paper, and might be lost on the accent colour.
            drawing.fill(inner.inset(-padding), WHITE, 1.5 * padding)
            drawing.picture(picture, inner)
        for block, box in self._texts:
            drawing.text(block, box, colour)
        drawing.fill(self._number, WHITE, self._number.height / 2)
        drawing.outline(self._number, accent, 0.6, self._number.height / 2)
        if seal:
            # The seal is known only once the cards are dealt, so the programme is set again.
            with speaking(self._design.language):
                (foot := CoverSeal(seal, self._room)).draw(drawing)
                CoverProgramme(self._looks, foot.rest).draw(drawing)
        else:
            self._programme.draw(drawing)
        return drawing
