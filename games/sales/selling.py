"""Records sales, and voids them. Each holds the event's lock, so no book is sold twice."""

import uuid
from dataclasses import astuple, dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.cards.ranges import as_ranges
from games.core.guest_lists.checking import Guest, validated_guest
from games.core.language import grouped
from games.core.refusal import Conflict, Refusal
from games.events import holdings
from games.models import Event, Holding, LogEntry, Play, Player, Reservation, Sale
from games.models.event import NoCardsYet
from games.models.log import Actor
from games.orders.placing import KeyReused
from games.sales.stock import RestIsReserved, Stock

MOST_A_SALE, LONGEST_NUMBERS = 1_000, 10_000
# Nobody can follow more cards of a round than this on one screen.
_MOST_ON_A_PHONE = 36


class Seller(NamedTuple):
    by: Actor
    # Someone with only the door's link gives this.
    name: str = ""

    def sales_at(self, event: Event) -> QuerySet[Sale]:
        return event.standing_sales.filter(seller=self.name, seller_account=self.by.account_id)


@dataclass(frozen=True)
class Purchase:
    """It has either a count of books or their numbers."""

    books: int | None = None
    numbers: str = ""
    name: str = ""
    email: str = ""
    # Left out, it is the price of the books: the one that the seller saw, if that is given.
    paid: Decimal | None = None
    price_seen: Decimal | None = None
    method: str = Sale.Method.CASH
    on_phone: bool = False
    # The books go to the buyer of this earlier sale, or to whoever made this reservation.
    adds_to: int | None = None
    reservation: int | None = None
    # It may take books that others have reserved.
    anyway: bool = False


class NoPrice(Conflict):
    def __init__(self) -> None:
        super().__init__("no_price", _("This event has no price. Give it one to sell books."))


@transaction.atomic
def sell(event: Event, purchase: Purchase, seller: Seller, key: str = "") -> Sale:
    """Sent twice under one key, a purchase makes one sale. Without a key it is always new."""
    event = event.lock()
    # The digests are keyed, since a plain one would confirm a guess at a name that was erased.
    key, digest = _digest(key or uuid.uuid4().hex), _digest(repr(astuple(purchase)))
    if earlier := record_of(event).filter(request_key=key).first():
        if earlier.request_digest != digest:
            raise KeyReused(
                "Idempotency-Key", _("This key was used for another sale. Use a new one.")
            )
        return earlier
    if event.price is None:
        raise NoPrice
    stock, reservation = Stock(event), _reservation(event, purchase.reservation)
    books = _books_for(purchase, seller, stock)
    # Those who reserved are served whatever else has been promised.
    spare = max(len(stock.free) - stock.reserved, 0) + (reservation.books if reservation else 0)
    if len(books) > spare and not purchase.anyway:
        raise RestIsReserved(spare)
    buyer = _buyer(event, purchase, reservation)
    on_phone = purchase.on_phone or not all(map(stock.is_printed, books))
    has_a_phone = (
        on_phone
        or buyer.has_joined
        or event.standing_sales.filter(buyer=buyer, on_phone=True).exists()
    )
    if has_a_phone and len(buyer.places) + len(books) * event.ready_deal.hand > _most_on_a_phone(
        event
    ):
        most = _most_on_a_phone(event) // event.ready_deal.hand
        message = ngettext(
            "One phone holds %(n)s book. Sell the others as a sale of their own.",
            "One phone holds up to %(n)s books. Sell the others as a sale of their own.",
            most,
        )
        raise Refusal("books", message % {"n": most})
    price = event.price if purchase.price_seen is None else purchase.price_seen
    paid = price * len(books) if purchase.paid is None else purchase.paid
    sale = event.sales.create(
        buyer=buyer,
        reservation=reservation,
        books=books,
        on_phone=on_phone,
        paid=event.money.checked(paid, "paid"),
        method=purchase.method,
        seller=seller.name,
        seller_account_id=seller.by.account_id,
        request_key=key,
        request_digest=digest,
    )
    holdings.count_only_those_held(event)
    holdings.give(event, Holding.Kind.SOLD, [(buyer, stock.places_of(book)) for book in books])
    event.save(update_fields=["counts_all_printed"])
    _announce(event, sale, seller, LogEntry.Kind.SOLD)
    return record_of(event).get(pk=sale.pk)


@transaction.atomic
def void(event: Event, sale_id: int, seller: Seller) -> Sale:
    """Its books can be sold again. What they have won stays in the results."""
    event = event.lock()
    if not (sale := event.sales.filter(pk=sale_id).first()):
        raise Refusal("sale", _("This event has no such sale."))
    if not sale.voided_at:
        holdings.take_back_sold(event, sale.buyer, list(map(Stock(event).places_of, sale.books)))
        sale.voided_at = timezone.now()
        sale.voider, sale.voider_account_id = seller.name, seller.by.account_id
        sale.save()
        _announce(event, sale, seller, LogEntry.Kind.SALE_VOIDED)
    return sale


def record_of(event: Event) -> QuerySet[Sale]:
    rows = event.sales.select_related("buyer", "seller_account", "voider_account")
    return rows.defer("buyer__marks").prefetch_related("buyer__holdings")


def phone_path(sale: Sale) -> str:
    """Whoever bought paper can play the same books on a phone, unless they are too many."""
    if sale.voided_at or not sale.buyer or len(sale.buyer.places) > _most_on_a_phone(sale.event):
        return ""
    return sale.buyer.get_absolute_url()


def _most_on_a_phone(event: Event) -> int:
    return max(_MOST_ON_A_PHONE, event.deal.hand if event.deal else 0)


def _books_for(purchase: Purchase, seller: Seller, stock: Stock) -> list[int]:
    event, typed = stock.event, purchase.numbers.strip()
    if not event.has_cards:
        raise NoCardsYet
    if (purchase.books is None) != bool(typed):
        raise Refusal("books", _("Give either how many books, or their numbers."))
    books = stock.typed_books(typed) if typed else None
    if not 1 <= (count := len(books) if books else purchase.books or 0) <= MOST_A_SALE:
        message = _("One sale has 1 to %(most)s books.") % {"most": grouped(MOST_A_SALE)}
        raise Refusal("numbers" if typed else "books", message)
    if books:
        return books
    last = seller.sales_at(event).filter(on_phone=False).last()
    on_phone = purchase.on_phone or not stock.has_paper
    return stock.next_books(count, on_phone, after=last.books[-1] if last else 0)


def _reservation(event: Event, pk: int | None) -> Reservation | None:
    found = Reservation.expected_at(event).filter(pk=pk).first() if pk else None
    if pk and not found:
        message = _("That reservation has been collected or cancelled. Look for the name again.")
        raise Conflict("reservation_ended", message)
    return found


def _buyer(event: Event, purchase: Purchase, reservation: Reservation | None) -> Player:
    if purchase.adds_to:
        if not (earlier := event.sales.filter(pk=purchase.adds_to).first()):
            raise Refusal("adds_to", _("This event has no such sale."))
        if earlier.buyer:
            return earlier.buyer
    given = validated_guest(Guest(purchase.name or "-", purchase.email))
    name, email = given.name if purchase.name else "", given.email
    if reservation:
        name, email = name or reservation.name, email or reservation.email
    return event.players.create(is_buyer=True, has_joined=False, name=name, email=email)


def _announce(event: Event, sale: Sale, seller: Seller, kind: LogEntry.Kind) -> None:
    facts = {"books": as_ranges(sale.books, "-"), "paid": event.money.plain(sale.paid)}
    event.record(seller.by, kind, sale=sale.pk, method=sale.method, **facts)
    if sale.buyer and sale.buyer.has_joined:
        Play.objects.filter(event=event).update(moves=F("moves") + 1)
    event.tell_screens()


def _digest(text: str) -> str:
    return salted_hmac(
        __name__, text.encode(errors="surrogatepass"), algorithm="sha256"
    ).hexdigest()
