"""Prints an order's cards.

Everything is drawn once a file, as forms: each round's face, and a square for each item. A page is
then only a list of which forms go where, filled into a template.
"""

import string
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import IO

import numpy as np

from games.core.cards.manifest import NO_NAMES, Cards, Manifest, Names
from games.core.cards.programme import PrintOptions, blamed_on_round
from games.core.cards.rules import BLANK
from games.core.language import gettext as _
from games.core.language import speaking
from games.core.printing.boxes import Box
from games.core.printing.looks import RoundLook, rounds_by_game
from games.core.printing.pages.backdrop import artwork_warnings
from games.core.printing.pages.card_painter import CardPainter
from games.core.printing.pages.card_text import CardText
from games.core.printing.pages.cover import Cover
from games.core.printing.pages.cover_seal import PrintedSeal
from games.core.printing.pages.marks import draw_marks
from games.core.printing.pages.palette import contrast_warnings
from games.core.printing.pages.placed_grid import placing_warnings
from games.core.printing.pages.sheet_choice import plan_sheets
from games.core.printing.pages.tiling import Sheet
from games.core.printing.pages.volumes import CoverTile, Page, Run, lay_out_book, paginate
from games.core.printing.pdf.document import Document, fonts_in
from games.core.printing.pdf.drawing import Align, Drawing, Stamp
from games.core.printing.pdf.qr_codes import qr_operators
from games.core.printing.sheets.caller_sheet import print_caller_sheet
from games.core.refusal import Refusal

_CARDS_A_BOOKMARK = 100
# Forms are bounded this far outside the page, which is beyond any bleed and its marks.
_BEYOND_THE_PAGE = 60

# This maps each picture's name to its file.
Pictures = Mapping[str, bytes]


class Plate:
    """Holds the typeset game of one or more rounds, which differ in banners and prizes."""

    def __init__(self, looks: Sequence[RoundLook], sheet: Sheet, quick: bool) -> None:
        self.rules, self.design, self.sheet = looks[0].rules, looks[0].design, sheet
        if self.design.logo and self.design.logo_place == "free" and not self.rules.free:
            message = _("These cards have no free square. Put the logo in the header.")
            raise Refusal("logo_place", message)
        self.card_text = CardText(self.rules, self.design, sheet, [k.banner for k in looks], quick)
        with speaking(self.design.language):
            card = _("Ticket {n}", n="%d") if self.rules.strip else _("Card {n}", n="%d")
            group = _("Book {n}", n="%d") if self.design.per_book else _("Strip {n}", n="%d")
        self._serial, self._group = f"{card} · %s", f"{group} · %s"
        self.serial_letters = card + group
        self.templates = [self._template(tile) for tile in sheet.tiles]
        self.serial_align: Align = (
            "right" if sheet.card.is_flat or self.design.qr_code else "centre"
        )

    def serials(self, cards: Cards) -> list[str]:
        pairs = zip(cards.numbers.tolist(), cards.codes.tolist(), strict=True)
        serials = [self._serial % pair for pair in pairs]
        if self.design.per_book:
            groups = cards.places // self.design.per_book + 1
        elif self.sheet.card.names_its_strip:
            groups = cards.strips
        else:
            return serials
        return [self._group % pair for pair in zip(groups.tolist(), serials, strict=True)]

    def _template(self, tile: Box) -> str:
        """Takes the round, what is the card's own, each square's form, and the round again."""
        steps, x, y = [f"q {self.sheet.entering(tile)} /Face%d Do %s q"], 0.0, 0.0
        # Each move is from the square before, so that the moves repeat and pack well.
        for square in self.sheet.card.squares:
            steps.append(f"1 0 0 1 {square.x - x:.3f} {square.y - y:z.3f} cm/%s Do")
            x, y = square.x, square.y
        return "\n".join([*steps, "Q /Lines%d Do Q\n"])


class Press:
    """Making one typesets every item, or raises a `Refusal` that names what cannot be printed.

    A `quick` press typesets only part of a long list. It is for checks and samples, never orders.
    """

    def __init__(
        self, looks: Sequence[RoundLook], options: PrintOptions, quick: bool = False
    ) -> None:
        self._looks = looks
        self._per_book = looks[0].design.per_book
        self.title = options.name or looks[0].design.title
        for index, look in enumerate(looks):
            with blamed_on_round(index, look.banner.label, bool(options.name)):
                look.design.check()
        sheets, self._rounds_of = plan_sheets(looks), dict[Plate, list[int]]()
        for rounds in rounds_by_game(looks).values():
            with blamed_on_round(rounds[0], looks[rounds[0]].banner.label, bool(options.name)):
                plate = Plate([looks[index] for index in rounds], sheets[rounds[0]], quick)
            self._rounds_of[plate] = rounds
        plate_of = {index: plate for plate, rounds in self._rounds_of.items() for index in rounds}
        # Each round has its plate here.
        self.plates = [plate_of[index] for index in range(len(looks))]
        self._painters = []
        for index, (look, plate) in enumerate(zip(looks, self.plates, strict=True)):
            with blamed_on_round(index, look.banner.label, bool(options.name)):
                self._painters.append(CardPainter(look, plate.sheet, plate.card_text))
        self._cover = None
        if options.has_cover and self._per_book:
            book = lay_out_book(looks, len(sheets[0].tiles), has_cover=True)
            self._cover = Cover(options, looks, sheets[0], book.cover_tiles)

    @property
    def warnings(self) -> list[tuple[str, list[int]]]:
        """Returns each warning with the rounds that it is about."""
        found: list[tuple[str, list[int]]] = []
        for plate, rounds in self._rounds_of.items():
            about_all = [
                *plate.card_text.warnings,
                *artwork_warnings(plate.design, plate.sheet),
                *placing_warnings(plate.design, plate.sheet.tile, plate.sheet.card.grid),
            ]
            rounds_of = dict.fromkeys(about_all, rounds)
            for index in rounds:
                for text in contrast_warnings(plate.design, self._looks[index].banner):
                    rounds_of.setdefault(text, []).append(index)
            found += rounds_of.items()
        return found

    def warnings_on_artwork(self, pictures: Pictures) -> list[tuple[str, list[int]]]:
        """Returns the further warnings that only the artwork's own pixels can give."""
        found: list[tuple[str, list[int]]] = []
        for plate, rounds in self._rounds_of.items():
            if not plate.design.background:
                continue
            # It is imported late, since most cards have no picture.
            from games.core.printing.pages.artwork_contrast import Ground, faint_text_warnings

            ground = Ground(pictures[plate.design.background], plate.sheet)
            rounds_of: dict[str, list[int]] = {}
            for index in rounds:
                look = self._looks[index]
                for text in faint_text_warnings(ground, look, plate.sheet.card, plate.card_text):
                    rounds_of.setdefault(text, []).append(index)
            found += rounds_of.items()
        return found

    def print_cards(
        self,
        cards: Cards,
        runs: Sequence[Run],
        pictures: Pictures,
        file: IO[bytes],
        report: Callable[[int], object] = lambda cards: None,
        as_books: bool = False,
        names: Names = NO_NAMES,
        seal: PrintedSeal | None = None,
    ) -> None:
        """`report` hears of each page, with the number of cards on it."""
        title = f"{self.title}: {self._span(cards, as_books)}"
        rounds, cover = cards.rounds.tolist(), self._cover if as_books else None
        language = self.plates[cards.rounds[0]].design.language
        document = Document(title, language, self.plates[0].sheet.page, pictures)
        words = "".join(plate.serial_letters for plate in self._rounds_of)
        alphabet = f"{words} ·{string.ascii_uppercase}{string.digits}"
        stamp_of = cache(partial(Stamp, document.fonts, alphabet))
        stamps = [
            stamp_of(plate.sheet.card.small, painter.small_colour)
            for plate, painter in zip(self.plates, self._painters, strict=True)
        ]
        if cover:
            book_stamp = cover.stamp(document)
            document.add_form("Cover", str(cover.face(document, seal)), cover.bounds)
        squares, serials = self._add_forms(document, cards)
        pages, in_pads = paginate(runs), as_books and self._looks[0].design.pads
        for page in pages:
            held = [index for index in page if isinstance(index, int)]
            # All the rounds of a book have the same tiles.
            first = rounds[held[0] if held else 0]
            sheet = self.plates[first].sheet
            pieces = sheet.leaves if in_pads else sheet.tiles
            is_cut = len(pieces) > 1 and (in_pads or held or not cover or cover.tiles == 1)
            forms: set[str]
            fonts: set[str]
            operators, forms, fonts = "", set(), set()
            for tile, index in enumerate(page):
                if not isinstance(index, int):
                    if cover and index:
                        book = cards.places[index.card] // self._per_book + 1
                        operators += cover.numbered(book_stamp, book, sheet.tiles[tile])
                        forms.add("Cover")
                        fonts.add(book_stamp.font)
                    continue
                round_ = rounds[index]
                plate = self.plates[round_]
                own = stamps[round_](serials[index], plate.sheet.card.serial, plate.serial_align)
                fonts.add(stamps[round_].font)
                if plate.design.name_line and (player := names.get(int(cards.places[index]))):
                    own += f" {self._painters[round_].name(document, *player)}"
                    fonts |= fonts_in(own)
                elif plate.design.name_line:
                    own += f" /Name{round_} Do"
                    forms.add(f"Name{round_}")
                if plate.design.qr_code:
                    claim = f"{cards.numbers[index]}-{cards.codes[index]}"
                    code = qr_operators(plate.design.claim_url, claim, plate.sheet.card.qr_code)
                    own += f" {code}"
                operators += plate.templates[tile] % (round_, own, *squares[index], round_)
                forms.update(squares[index], (f"Face{round_}", f"Lines{round_}"))
            if is_cut or sheet.bleed:
                marks = f"Marks{first}" if is_cut else f"Trim{first}"
                if not document.has_form(marks):
                    drawing = Drawing(document.fonts)
                    draw_marks(drawing, sheet, self.plates[first].design, pieces if is_cut else ())
                    document.add_form(marks, str(drawing), sheet.page.inset(-_BEYOND_THE_PAGE))
                operators += f"/{marks} Do"
                forms.add(marks)
            document.add_page_of_forms(operators, sheet.page, sheet.bleed, forms, fonts)
            report(len(held))
        self._add_bookmarks(document, pages, cards, as_books)
        document.save(file)

    def print_caller_sheet(self, manifest: Manifest, pictures: Pictures, file: IO[bytes]) -> None:
        card_texts = [plate.card_text for plate in self.plates]
        with speaking(self._looks[0].design.language):
            print_caller_sheet(manifest, self.title, self._looks, card_texts, pictures, file)

    def _add_forms(
        self, document: Document, cards: Cards
    ) -> tuple[dict[int, list[str]], dict[int, str]]:
        """Returns each card's forms, square by square, and its serial line, by the card's index."""
        squares: dict[int, list[str]] = {}
        serials: dict[int, str] = {}
        # The first numbers are the blanks', of which there is one for each round's colour.
        next_form = len(self.plates)
        for plate, rounds in self._rounds_of.items():
            places = np.flatnonzero(np.isin(cards.rounds, rounds))
            if not len(places):
                continue
            own, page = cards[places].cut_to(plate.rules), plate.sheet.page.inset(-_BEYOND_THE_PAGE)
            # The bounds have room to spare, because clipping would hide a fault in the fitting.
            bounds = plate.sheet.card.squares[0]._replace(x=0, y=0).inset(-50)
            for index in _present(own.rounds):
                painter = self._painters[index]
                document.add_form(f"Face{index}", str(painter.face(document)), page)
                if plate.design.name_line:
                    document.add_form(f"Name{index}", str(painter.name(document)), page)
                document.add_form(f"Lines{index}", str(painter.lines(document)), page)
                document.add_form(f"S{index}", str(painter.square(document, BLANK)), bounds)
            values = own.squares.reshape(len(own), -1).astype(np.int32)
            for value in _present(values[values != BLANK]):
                square = self._painters[rounds[0]].square(document, value)
                document.add_form(f"S{next_form + value}", str(square), bounds)
            forms = np.where(values == BLANK, own.rounds[:, None], next_form + values)
            names = np.array([f"S{form}" for form in range(forms.max() + 1)], dtype=object)
            squares.update(zip(places.tolist(), names[forms].tolist(), strict=True))
            serials.update(zip(places.tolist(), plate.serials(own), strict=True))
            next_form += len(plate.rules.labels)
        return squares, serials

    def _add_bookmarks(
        self, document: Document, pages: list[Page], cards: Cards, as_books: bool
    ) -> None:
        page_of = {card: index for index, page in enumerate(pages) for card in page}
        if as_books:
            groups = cards.places // self._per_book // _CARDS_A_BOOKMARK
        else:
            groups = cards.rounds * (cards.places.max() + 1) + cards.places // _CARDS_A_BOOKMARK
        starts = [0, *(np.flatnonzero(np.diff(groups)) + 1).tolist()]
        for start, stop in zip(starts, [*starts[1:], len(cards)], strict=True):
            label = "" if as_books else self._looks[cards.rounds[start]].banner.label
            span = self._span(cards[start:stop], as_books)
            title = " · ".join(filter(None, [label, span[0].upper() + span[1:]]))
            document.add_bookmark(title, page_of.get(CoverTile(start), page_of[start]))

    def _span(self, cards: Cards, as_books: bool) -> str:
        plate = self.plates[cards.rounds[0]]
        numbers = cards.places // self._per_book + 1 if as_books else cards.numbers
        span = f"{numbers[0]}–{numbers[-1]}"
        with speaking(plate.design.language):
            if as_books:
                return _("books {n}", n=span)
            return _("tickets {n}", n=span) if plate.rules.strip else _("cards {n}", n=span)


def _present(numbers: np.ndarray) -> list[int]:
    present: list[int] = np.flatnonzero(np.bincount(numbers)).tolist()
    return present


@lru_cache(maxsize=4)
def press_for(looks: tuple[RoundLook, ...], options: PrintOptions, *, quick: bool = False) -> Press:
    """A press is cached, so that a worker typesets an order once for all its volumes."""
    return Press(looks, options, quick)
