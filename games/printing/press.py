"""Prints an order's cards.

Everything is drawn once a file, as forms: the card's face, and a square for each item. A page is
then only a list of which forms go where, filled into a template.
"""

import string
from collections.abc import Callable
from functools import lru_cache
from typing import IO

import numpy as np

from games.cards.manifest import Cards, Manifest
from games.cards.rules import Rules
from games.printing.artwork import Artwork
from games.printing.boxes import Box
from games.printing.caller_sheet import print_caller_sheet
from games.printing.design import Design
from games.printing.document import Document
from games.printing.drawing import Align, Stamp
from games.printing.sheets import paginate, plan_sheet
from games.printing.wording import Wording

_CARDS_A_BOOKMARK = 100


class Press:
    """Making one typesets every item, or raises a `Refusal` that names what cannot be printed."""

    def __init__(self, rules: Rules, design: Design) -> None:
        design.check()
        self._rules, self._design = rules, design
        self.sheet = plan_sheet(rules, design)
        self.wording = Wording(rules, design, self.sheet)
        self._artwork = Artwork(rules, design, self.sheet, self.wording)
        self._noun = "Ticket" if rules.strip else "Card"

    def print_cards(
        self, cards: Cards, file: IO[bytes], report: Callable[[int], object] = lambda cards: None
    ) -> None:
        """`report` hears of each page, with the number of cards on it."""
        artwork, numbers, codes = self._artwork, cards.numbers.tolist(), cards.codes.tolist()
        title = f"{self._design.title}: {self._noun.lower()}s {numbers[0]}–{numbers[-1]}"
        document = Document(title, self.sheet.page)
        alphabet = self._serial(0, string.ascii_uppercase + string.digits)
        stamp = Stamp(document.fonts, alphabet, self.sheet.card.small, artwork.small_colour)
        self._add_forms(document, cards)

        squares = cards.squares.reshape(len(cards), -1)
        templates = [self._template(tile) for tile in self.sheet.tiles]
        serial_box = self.sheet.card.serial
        align: Align = "right" if self._rules.strip else "centre"
        marks = "/Marks Do\n" if len(templates) > 1 else ""
        pages = paginate(len(cards), self._rules, self._design)
        for page in pages:
            operators = marks
            for template, card in zip(templates, page, strict=False):
                serial = stamp(self._serial(numbers[card], codes[card]), serial_box, align)
                operators += template % (serial, *squares[card].tolist())
            document.add_page(operators)
            report(len(page))
        self._add_bookmarks(document, pages, numbers)
        document.save(file)

    def print_caller_sheet(self, manifest: Manifest, file: IO[bytes]) -> None:
        print_caller_sheet(manifest, self._design, self.wording, file)

    def _serial(self, number: int, code: str) -> str:
        strip = self._rules.strip if self.sheet.card.names_its_strip else None
        place = f"Strip {(number - 1) // strip + 1} · " if strip else ""
        return f"{place}{self._noun} {number} · {code}"

    def _add_forms(self, document: Document, cards: Cards) -> None:
        artwork, fonts = self._artwork, document.fonts
        square = self.sheet.card.squares[0]._replace(x=0, y=0)
        document.add_form("Face", str(artwork.face(fonts)))
        document.add_form("Lines", str(artwork.lines(fonts)))
        document.add_form("Marks", str(artwork.cut_marks(fonts)))
        for value in np.flatnonzero(np.bincount(cards.squares.ravel())).tolist():
            # With room to spare: a form clips, and clipping would hide a fault in the fitting.
            document.add_form(f"S{value}", str(artwork.square(fonts, value)), square.inset(-50))

    def _template(self, tile: Box) -> str:
        """Takes the stamped number, then each square's value."""
        steps, x, y = [f"q 1 0 0 1 {tile.x:.2f} {tile.y:.2f} cm /Face Do %s q"], 0.0, 0.0
        # Each move is from the square before, so that the moves repeat and pack well.
        for square in self.sheet.card.squares:
            steps.append(f"1 0 0 1 {square.x - x:.3f} {square.y - y:z.3f} cm/S%d Do")
            x, y = square.x, square.y
        return "\n".join([*steps, "Q /Lines Do Q\n"])

    def _add_bookmarks(
        self, document: Document, pages: list[list[int]], numbers: list[int]
    ) -> None:
        page_of = {card: index for index, page in enumerate(pages) for card in page}
        for first in range(0, len(numbers), _CARDS_A_BOOKMARK):
            last = min(first + _CARDS_A_BOOKMARK, len(numbers)) - 1
            document.add_bookmark(f"{self._noun}s {numbers[first]}–{numbers[last]}", page_of[first])


@lru_cache(maxsize=4)
def press_for(rules: Rules, design: Design) -> Press:
    """Kept, so that a worker typesets an order once for all the volumes that it prints."""
    return Press(rules, design)
