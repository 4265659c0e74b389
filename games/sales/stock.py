"""Says which books can still be sold. Books count from 1.

Where cards are loose, a book is one card of every round.
"""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Sum
from django.utils.translation import gettext as _

from games.core.cards.ranges import as_ranges, describe, read_books
from games.core.language import grouped
from games.core.refusal import Conflict
from games.events import holdings
from games.models import Event, Holding, Reservation

Kind = Holding.Kind


class SoldOut(Conflict):
    def __init__(self, message: str) -> None:
        super().__init__("sold_out", message)


class RestIsReserved(SoldOut):
    def __init__(self, spare: int) -> None:
        message = _("The books that are left are reserved, apart from %(n)s.")
        super().__init__(message % {"n": grouped(spare)})


@dataclass
class Stock:
    event: Event

    @cached_property
    def free(self) -> list[int]:
        runs = holdings.free_places(self.event, Kind.SOLD) if self.event.has_cards else ()
        return [run.start // self._hand + 1 for run in runs]

    @cached_property
    def reserved(self) -> int:
        """Counts the books that people have reserved, and have yet to collect."""
        return int(Reservation.expected_at(self.event).aggregate(n=Sum("books", default=0))["n"])

    @cached_property
    def has_paper(self) -> bool:
        return bool(holdings.printed_places(self.event))

    def places_of(self, book: int) -> range:
        return range((book - 1) * self._hand, book * self._hand)

    def is_printed(self, book: int) -> bool:
        return not any(self.places_of(book).start in run for run in self._for_phones)

    def named(self, books: list[int]) -> str:
        """Returns a phrase such as "books 17–19"."""
        deal = self.event.deal
        of_books = not deal or deal.per_book > 0 or deal.rounds > 1
        return describe(as_ranges(books, "-"), of_books, most=None)

    def next_books(self, count: int, on_phone: bool, after: int = 0) -> list[int]:
        """Paper goes on from the book that its seller sold last, since each may have a pile.

        A phone takes what was never printed, or else from the bottom of the pile.
        """
        paper = [book for book in self.free if self.is_printed(book)]
        if on_phone:
            offered = [book for book in self.free if not self.is_printed(book)] + paper[::-1]
        else:
            offered = sorted(paper, key=lambda book: book <= after)
        if len(offered) >= count:
            return sorted(offered[:count])
        if len(self.free) >= count:
            message = _("Too few printed books are left: %(n)s. The others can go on a phone.")
        elif offered:
            message = _("Too few books are left: %(n)s. Sell fewer, or ask for a top-up.")
        else:
            raise SoldOut(_("Every book has been sold. The organiser can top them up."))
        raise SoldOut(message % {"n": grouped(len(offered))})

    def typed_books(self, typed: str) -> list[int]:
        books = read_books(typed, self.event.ready_deal.places // self._hand)
        if taken := sorted({*books} - {*self.free}):
            raise Conflict("already_held", self._why_taken(taken))
        return books

    def _why_taken(self, books: list[int]) -> str:
        kinds = {*holdings.overlapping(self.event, self.places_of(books[0])).values_list("kind")}
        if (Kind.SOLD,) in kinds:
            message = _("Sold already: %(books)s. Check the number, or void that sale first.")
        elif kinds & {(Kind.GUEST,), (Kind.PHONE,), (Kind.HANDED_OUT,)}:
            message = _("Given to a guest, on a phone or handed out: %(books)s. Take another.")
        else:
            message = _("Still being made: %(books)s. Wait a moment, or take another.")
        return message % {"books": self.named(books[:20])}

    @cached_property
    def _for_phones(self) -> list[range]:
        return holdings.runs_of(self.event, *Holding.FOR_PHONES)

    @property
    def _hand(self) -> int:
        return self.event.ready_deal.hand
