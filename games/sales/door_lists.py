"""Finds and describes what the door's page lists: people who reserved, and sales."""

import unicodedata
from typing import NamedTuple

from django.utils.text import capfirst

from games.core.cards import runs
from games.core.cards.ranges import as_ranges, describe
from games.events import holdings
from games.models import Event, Holding, RaffleWinner, Reservation, Sale, Unsealing, Winner
from games.sales import selling
from games.sales.stock import Stock
from games.web.pages import qr_code_for_phones

_MOST_SHOWN = 8


class ShownSale(NamedTuple):
    sale: Sale
    books: str
    paid: str

    @classmethod
    def of(cls, sale: Sale) -> "ShownSale":
        event = sale.event
        return cls(sale, capfirst(Stock(event).named(sale.books)), event.money.written(sale.paid))

    @property
    def name(self) -> str:
        return self.sale.buyer.name if self.sale.buyer else ""

    @property
    def numbers(self) -> str:
        return as_ranges(self.sale.books, "-")

    @property
    def loose_cards(self) -> str:
        """Loose cards of several rounds bear no book's number, so the seller needs their own."""
        deal = self.sale.event.deal
        if not deal or deal.per_book or deal.rounds == 1 or self.sale.on_phone:
            return ""
        rows = [Holding(start=book - 1, stop=book) for book in self.sale.books]
        return capfirst(describe(runs.as_text(holdings.numbers_of(deal, rows)), most=None))

    @property
    def has_won(self) -> bool:
        prizes = Winner.objects.filter(award__in=self.sale.event.valid_awards)
        raffles = RaffleWinner.objects.filter(raffle__withdrawn_at=None, raffle__replacement=None)
        if not (deal := self.sale.event.deal):
            return False
        rows = [Holding(start=(n - 1) * deal.hand, stop=n * deal.hand) for n in self.sale.books]
        own = runs.merged(holdings.numbers_of(deal, rows))
        won = (
            prizes.values_list("card", flat=True)
            .order_by()
            .union(
                raffles.filter(raffle__event=self.sale.event_id)
                .values_list("card", flat=True)
                .order_by()
            )
        )
        return any(card - 1 in run for card in won for run in own)

    @property
    def waits_for_a_round(self) -> bool:
        """A sealed round's books were fixed when it began."""
        under_way = Unsealing.objects.filter(seal__deal=self.sale.event.deal_id, is_shown=False)
        return (
            not self.sale.voided_at and under_way.filter(created_at__lt=self.sale.sold_at).exists()
        )

    @property
    def phone_path(self) -> str:
        return selling.phone_path(self.sale)

    @property
    def phone_code(self) -> str:
        return qr_code_for_phones(path) if (path := self.phone_path) else ""


def reservations_like(event: Event, query: str) -> list[Reservation]:
    """An address must be typed whole, since the door is shown none."""
    words, address = _plain(query).split(), query.strip().casefold()
    found = [
        each
        for each in (Reservation.expected_at(event) if words else ())
        if _has(each.name, words) or each.email.casefold() == address
    ]
    return found[:_MOST_SHOWN]


def sales_like(event: Event, query: str) -> list[ShownSale]:
    """Takes a buyer's name or a book's number, or nothing for the latest."""
    record, words = selling.record_of(event).reverse(), _plain(query).split()
    if words:
        book = int(query) if query.strip().isdecimal() else 0
        rows = event.sales.reverse().values_list("pk", "buyer__name", "books")
        found = [pk for pk, name, books in rows if book in books or _has(name or "", words)]
        record = record.filter(pk__in=found[:_MOST_SHOWN])
    return list(map(ShownSale.of, record[:_MOST_SHOWN]))


def _has(name: str, words: list[str]) -> bool:
    return all(word in _plain(name) for word in words)


def _plain(text: str) -> str:
    """Someone who hears a name cannot hear its accents, apostrophes or hyphens."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if each.isalnum() or each.isspace())
