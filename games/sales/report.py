"""Adds up an event's sales and prizes. It is worked out from the record each time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from games.core.cards.marking import BY_PLAYERS
from games.core.play import standing
from games.files import storage
from games.live import results
from games.live.live_game import LiveGame
from games.models import Event, LogEntry, Player, Sale
from games.models.event import NoCardsYet
from games.sales.stock import Stock


class Total(NamedTuple):
    name: str
    sales: int
    books: int
    takings: Decimal

    @classmethod
    def of(cls, name: str, sales: Sequence[Sale]) -> "Total":
        paid = sum((each.paid for each in sales), Decimal(0))
        return cls(name, len(sales), sum(len(each.books) for each in sales), paid)


class Payment(NamedTuple):
    """One winning card got this part of a prize."""

    award: results.AwardSummary
    player: str
    card: int
    book: int | None
    amount: Decimal | None
    # This is unknown once its cards are withdrawn. The award says when the host gave it.
    won_on_call: int | None = None

    @property
    def prize(self) -> str:
        return " · ".join(filter(None, [self.award.label, self.award.name]))

    @property
    def holding(self) -> str:
        if self.book:
            return _("Book %(n)s") % {"n": self.book}
        return _("Card %(n)d") % {"n": self.card}


@dataclass
class Report:
    event: Event

    @cached_property
    def record(self) -> list[Sale]:
        """Every figure rests on this one reading, so a sale in mid-report cannot part them."""
        return list(
            self.event.sales.select_related("seller_account", "voider_account").prefetch_related(
                Prefetch("buyer", Player.objects.prefetch_related(None).only("name"))
            )
        )

    @cached_property
    def sales(self) -> list[Sale]:
        return [each for each in self.record if not each.voided_at]

    @cached_property
    def voids(self) -> list[Sale]:
        return [each for each in self.record if each.voided_at]

    @cached_property
    def total(self) -> Total:
        return Total.of("", self.sales)

    @cached_property
    def stock(self) -> Stock:
        return Stock(self.event)

    @property
    def first_book(self) -> int | None:
        return min((each.books[0] for each in self.sales), default=None)

    @property
    def last_book(self) -> int | None:
        return max((each.books[-1] for each in self.sales), default=None)

    @cached_property
    def buyers(self) -> int:
        return len({each.buyer_id or -each.pk for each in self.sales})

    @cached_property
    def free_players(self) -> int:
        """Counts the guests and the phones that got cards without a sale."""
        erasures = self.event.log.filter(kind=LogEntry.Kind.NAMES_ERASED)
        erased = sum(each.details.get("guests", 0) for each in erasures)
        return int(self.event.players.filter(is_buyer=False).exclude(holding=None).count() + erased)

    @property
    def attendance(self) -> int:
        return self.buyers + self.free_players

    @property
    def by_method(self) -> list[Total]:
        return totals_by_method(self.sales)

    @property
    def by_seller(self) -> list[tuple[Total, list[Total]]]:
        """Each seller's takings come with their methods, for counting each cash box."""
        sellers = _grouped(self.sales, lambda sale: sale.sold_by).items()
        return [(Total.of(name, own), totals_by_method(own)) for name, own in sellers]

    @cached_property
    def payments(self) -> list[Payment]:
        """A prize that was paid before the cards were dealt again still counts."""
        awards = results.summaries(self.event.awards.exclude(round__marking=BY_PLAYERS))
        payments = [
            Payment(award, player, card, book, share)
            for award in awards
            if not award.void
            for player, card, book, share in zip_longest(
                award.players, award.cards, award.books, award.paid_to_each
            )
        ]
        # The money is in the database, so the report does not wait for storage to come back.
        with suppress(NoCardsYet, storage.StorageDown, storage.FileLost):
            return list(map(partial(_as_played, LiveGame(self.event)), payments))
        return payments

    @cached_property
    def raffles(self) -> list[results.RaffleSummary]:
        return [each for each in results.raffles_of(self.event) if not each.replaced]

    def is_unsold(self, payment: Payment) -> bool:
        """The sale of its book was voided, and the book was not sold again."""
        voided, sold = ({n for sale in own for n in sale.books} for own in (self.voids, self.sales))
        return payment.book in voided - sold

    @property
    def at_other_amounts(self) -> Total:
        """Returns the sales that today's price does not explain."""
        price = self.event.price or 0
        return Total.of("", [each for each in self.sales if each.paid != price * len(each.books)])

    @property
    def prizes_paid(self) -> Decimal:
        return sum((each.amount for each in self.payments if each.amount), Decimal(0))

    @property
    def net(self) -> Decimal:
        return self.total.takings - self.prizes_paid


def _as_played(live: LiveGame, payment: Payment) -> Payment:
    award, card = payment.award, payment.card
    if award.withdrawn_at:
        return payment
    won = standing.won_on(live.manifest, live.state, award.round - 1, award.pattern, [card])
    book = int(live.manifest.cards.places[card - 1]) // live.deal.hand + 1
    return payment._replace(book=book, won_on_call=won.get(card))


def totals_by_method(sales: Sequence[Sale]) -> list[Total]:
    groups = _grouped(sales, lambda sale: sale.method)
    return [Total.of(name, groups[name]) for name in Sale.Method.values if name in groups]


def _grouped(sales: Sequence[Sale], key: Callable[[Sale], str]) -> dict[str, list[Sale]]:
    groups: dict[str, list[Sale]] = {}
    for sale in sales:
        groups.setdefault(key(sale), []).append(sale)
    return groups
