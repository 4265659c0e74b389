"""Prints an order's cards.

Everything is drawn once a file, as forms: each round's face, and a square for each item. A page is
then only a list of which forms go where, filled into a template.
"""

import string
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import IO

import numpy as np

from games.cards.manifest import Cards, Manifest
from games.cards.rounds import Banner
from games.cards.rules import BLANK, Rules
from games.language import gettext as _
from games.printing.artwork import Artwork
from games.printing.boxes import Box
from games.printing.caller_sheet import CallerSheet
from games.printing.design import Design
from games.printing.document import Document
from games.printing.drawing import Align, Stamp
from games.printing.qr_codes import qr_operators
from games.printing.sheets import plan_sheet
from games.printing.volumes import paginate
from games.printing.wording import Wording
from games.refusal import Refusal

_CARDS_A_BOOKMARK = 100

# This maps each picture's name to its file.
Pictures = Mapping[str, bytes]


class Press:
    """Making one typesets every item, or raises a `Refusal` that names what cannot be printed.

    A `quick` press typesets only part of a long list. It is for checks and samples, never orders.
    """

    def __init__(
        self, rules: Rules, design: Design, banners: Sequence[Banner], quick: bool
    ) -> None:
        design.check()
        if design.logo and design.logo_place == "free" and not rules.free:
            message = _("These cards have no free square. Put the logo in the header.")
            raise Refusal("logo_place", message)
        self._rules, self._design, self._banners = rules, design, banners
        self.sheet = plan_sheet(rules, design)
        self.wording = Wording(rules, design, self.sheet, banners, quick)
        self._artworks = [Artwork(rules, design, self.sheet, self.wording, b) for b in banners]
        # This is not translated, because a stamp does no shaping, which many scripts need.
        self._noun = "Ticket" if rules.strip else "Card"

    def print_cards(
        self,
        cards: Cards,
        runs: Sequence[int],
        pictures: Pictures,
        file: IO[bytes],
        report: Callable[[int], object] = lambda cards: None,
        as_books: bool = False,
    ) -> None:
        """`report` hears of each page, with the number of cards on it."""
        card, rounds = self.sheet.card, cards.rounds.tolist()
        title = f"{self._design.title}: {self._span(cards, as_books).lower()}"
        document = Document(title, self.sheet.page, pictures)
        alphabet = f"Book Strip {self._noun} ·{string.ascii_uppercase}{string.digits}"
        stamps = [
            Stamp(document.fonts, alphabet, card.small, a.small_colour) for a in self._artworks
        ]
        squares = self._add_forms(document, cards)

        serials, claims = self._serials(cards), self._claims(cards)
        templates = [self._template(tile) for tile in self.sheet.tiles]
        align: Align = "right" if self._rules.strip or claims else "centre"
        marks = "/Marks Do\n" if len(templates) > 1 else ""
        pages = paginate(runs, self._rules, self._design)
        for page in pages:
            operators = marks
            for template, index in zip(templates, page, strict=False):
                round_ = rounds[index]
                own = stamps[round_](serials[index], card.serial, align)
                if claims:
                    own += f" {qr_operators(claims[index], card.qr_code)}"
                operators += template % (round_, own, *squares[index].tolist(), round_)
            document.add_page(operators)
            report(len(page))
        self._add_bookmarks(document, pages, cards, as_books)
        document.save(file)

    def print_caller_sheet(self, manifest: Manifest, pictures: Pictures, file: IO[bytes]) -> None:
        CallerSheet(manifest, self._design, self.wording, pictures).save(file)

    def _serials(self, cards: Cards) -> list[str]:
        pairs = zip(cards.numbers.tolist(), cards.codes.tolist(), strict=True)
        serials = [f"{self._noun} {number} · {code}" for number, code in pairs]
        if self._design.per_book:
            word, groups = "Book", cards.places // self._design.per_book + 1
        elif self.sheet.card.names_its_strip:
            word, groups = "Strip", cards.strips
        else:
            return serials
        return [
            f"{word} {n} · {serial}" for n, serial in zip(groups.tolist(), serials, strict=True)
        ]

    def _claims(self, cards: Cards) -> list[str]:
        if not self._design.qr_code:
            return []
        pairs = zip(cards.numbers.tolist(), cards.codes.tolist(), strict=True)
        return [f"{self._design.claim_url}{number}-{code}" for number, code in pairs]

    def _add_forms(self, document: Document, cards: Cards) -> np.ndarray:
        """Returns the number of each square's form. A blank has one for each round's colour."""
        # The bounds have room to spare, because clipping would hide a fault in the fitting.
        bounds = self.sheet.card.squares[0]._replace(x=0, y=0).inset(-50)
        first, first_blank = self._artworks[0], len(self._rules.labels) + 1
        document.add_form("Marks", str(first.cut_marks(document)))
        for index in _present(cards.rounds):
            artwork = self._artworks[index]
            document.add_form(f"Face{index}", str(artwork.face(document)))
            document.add_form(f"Lines{index}", str(artwork.lines(document)))
            blank = artwork.square(document, BLANK)
            document.add_form(f"S{first_blank + index}", str(blank), bounds)
        values = cards.squares.reshape(len(cards), -1)
        for value in _present(values[values != BLANK]):
            document.add_form(f"S{value}", str(first.square(document, value)), bounds)
        return np.where(values == BLANK, first_blank + cards.rounds[:, None], values)

    def _template(self, tile: Box) -> str:
        """Takes the round, what is the card's own, each square's form, and the round again."""
        steps, x, y = [f"q 1 0 0 1 {tile.x:.2f} {tile.y:.2f} cm /Face%d Do %s q"], 0.0, 0.0
        # Each move is from the square before, so that the moves repeat and pack well.
        for square in self.sheet.card.squares:
            steps.append(f"1 0 0 1 {square.x - x:.3f} {square.y - y:z.3f} cm/S%d Do")
            x, y = square.x, square.y
        return "\n".join([*steps, "Q /Lines%d Do Q\n"])

    def _add_bookmarks(
        self, document: Document, pages: list[list[int]], cards: Cards, as_books: bool
    ) -> None:
        page_of = {card: index for index, page in enumerate(pages) for card in page}
        if as_books:
            groups = cards.places // self._design.per_book // _CARDS_A_BOOKMARK
        else:
            groups = cards.rounds * (cards.places.max() + 1) + cards.places // _CARDS_A_BOOKMARK
        starts = [0, *(np.flatnonzero(np.diff(groups)) + 1).tolist()]
        for start, stop in zip(starts, [*starts[1:], len(cards)], strict=True):
            label = "" if as_books else self._banners[cards.rounds[start]].label
            title = " · ".join(filter(None, [label, self._span(cards[start:stop], as_books)]))
            document.add_bookmark(title, page_of[start])

    def _span(self, cards: Cards, as_books: bool) -> str:
        if as_books:
            return "Books {}–{}".format(*cards.places[[0, -1]] // self._design.per_book + 1)
        return f"{self._noun}s {cards.numbers[0]}–{cards.numbers[-1]}"


def _present(numbers: np.ndarray) -> list[int]:
    present: list[int] = np.flatnonzero(np.bincount(numbers)).tolist()
    return present


@lru_cache(maxsize=4)
def press_for(
    rules: Rules, design: Design, banners: tuple[Banner, ...], *, quick: bool = False
) -> Press:
    """A press is cached, so that a worker typesets an order once for all its volumes."""
    return Press(rules, design, banners, quick)
