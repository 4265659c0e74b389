"""Adds an order's cards to its deal and withdraws them. The caller holds the order's lock."""

from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.cards.marking import CALLED
from games.core.cards.ranges import as_ranges, expand
from games.core.cards.runs import count
from games.core.play import entries
from games.core.refusal import Conflict
from games.events import holdings
from games.files import discards, storage
from games.models import Deal, Event, Holding, LogEntry, Order, Play, Step, Unsealing
from games.models.log import SITE
from games.orders import lifecycle
from games.orders.manifests import version_of


class DealtAgain(Conflict):
    def __init__(self) -> None:
        message = _("The event has been dealt again, so these cards no longer count.")
        super().__init__("dealt_again", message)


class InForce(Conflict):
    def __init__(self) -> None:
        message = _(
            "This change to the cards is already in force, so its order stays. "
            "A correction can be taken back, and cards can be dealt again."
        )
        super().__init__("in_force", message)


class BooksSold(Conflict):
    def __init__(self) -> None:
        message = _("Some of these books have been sold, so they stay. Void those sales first.")
        super().__init__("books_sold", message)


class DrawInputs(NamedTuple):
    """A new calling order rests on these."""

    # These are the indices of the called rounds in which no call has been made.
    rounds: list[int]
    handed_out: list[object]

    @classmethod
    def of(cls, event: Event) -> "DrawInputs":
        calls = event.rounds.filter(marking=CALLED).values_list("index", "called")
        rows = event.holdings.filter(kind__in=Holding.IN_THE_ROOM).order_by("round_index", "start")
        handed_out = [event.counts_all_printed, *rows.values_list("round_index", "start", "stop")]
        return cls([index for index, called in calls if not called], handed_out)


def add(order: Order) -> bool:
    """The order has just stored a manifest. It returns False if `order.deal` is out of date."""
    event = order.event.lock()
    if not (deal := event.deal) or version_of(deal) != version_of(order.deal):
        return False
    order.last_card = deal.last_card + order.total
    order.numbers = as_ranges(range(deal.last_card + 1, order.last_card + 1), "-")
    order.save(update_fields=["last_card", "numbers", "own_warnings"])
    if order.on_phones:
        holdings.add(event, Holding.Kind.UNPRINTED, [range(deal.places, deal.places + order.cards)])
        holdings.seat_phones(event)
    _use_manifest_up_to(event, deal, order.last_card)
    if order.is_reshuffle:
        event.draws.create(draw=deal.draw, drawn_at=order.created_at)
    event.record(
        SITE, LogEntry.Kind.DEALT, order=str(order.pk), numbers=order.numbers, draw=deal.draw
    )
    return True


def withdraw(order: Order) -> None:
    """Takes the cards that the order dealt out of play, and deletes the reprints of them."""
    if order.is_reprint or order.last_card is None:
        return
    corrections = lock_corrections(order)
    event, left = order.event.lock(), order.last_card - order.total
    order.deal = event.deal = Deal.objects.get(pk=order.deal_id)
    require_withdrawable(order, event)
    if order.is_reshuffle:
        event.draws.filter(draw=order.deal.draw, withdrawn_at=None).delete()
    delete_with_files(reprints_of(order))
    order.last_card, order.numbers = None, order.numbers if order.is_first else ""
    order.save(update_fields=["last_card", "numbers"])
    _use_manifest_up_to(event, order.deal, left)
    if event.standing_claims.filter(card__gt=left).delete()[0]:
        kind, details = entries.to_stored(entries.CardsWithdrawn(left))
        event.record(SITE, kind, **details)
    if not order.is_reshuffle:
        lifecycle.drop_copies_of(Order.objects.filter(pk=order.pk), timezone.now())
    for each in (each for each in corrections if each.changed):
        kept = as_ranges((n for n in expand(each.changed or "") if n <= left), "-")
        Order.objects.filter(pk=each.pk).update(changed=kept)


def lock_corrections(order: Order) -> list[Order]:
    """They hold copies of the order's cards. The workspace is locked, and the event is not yet."""
    corrections = Order.objects.filter(deal=order.deal_id, purpose=Order.Purpose.CORRECTION)
    return list(corrections.select_for_update(no_key=True))


def require_withdrawable(order: Order, event: Event) -> None:
    if order.is_reprint or order.last_card is None:
        return
    if order.is_reshuffle:
        _require_unused_draw(order, event)
    else:
        _require_latest_cards(order, event, order.last_card)


def _require_unused_draw(order: Order, event: Event) -> None:
    """The next draw takes this one's number, so nothing may be left that has its calls."""
    deal = order.deal
    sheets = Step.objects.filter(order__deal=deal, kind=Step.Kind.CALLER, draw=deal.draw)
    is_on_paper = order.ready_at or sheets.exclude(order=order).exists()
    if is_on_paper or storage.order_of(order.deal.manifest_key) != order.pk:
        message = _("This draw has been handed out, and stays. Draw another if need be.")
        raise Conflict("calls_drawn", message)
    redrawn = expand(order.steps.get(kind=Step.Kind.MANIFEST).numbers)
    if not {number - 1 for number in redrawn} <= {*DrawInputs.of(event).rounds}:
        message = _("A round has begun with these calls, so they stay. Start it again first.")
        raise Conflict("calls_drawn", message)


def _require_latest_cards(order: Order, event: Event, last_card: int) -> None:
    orders = order.deal.orders
    if orders.filter(purpose=Order.Purpose.RESHUFFLE, last_card__gte=last_card).exists():
        message = _(
            "New calls have been drawn since these cards were dealt, so they stay. "
            "Leave them out of the cards in play instead."
        )
        raise Conflict("calls_drawn", message)
    places_left = (last_card - order.total) // order.deal.rounds
    if Unsealing.objects.filter(seal__deal=order.deal_id, cards_dealt__gt=places_left).exists():
        message = _(
            "A round has been unsealed since these cards were dealt, so its proof needs them."
        )
        raise Conflict("calls_drawn", message)
    if event.standing_awards.filter(winners__card__gt=last_card - order.total).exists():
        message = _("One of these cards has won a prize, so they stay. Undo that award first.")
        raise Conflict("has_won", message)
    if event.raffles.filter(withdrawn_at=None, winners__card__gt=last_card - order.total).exists():
        raise Conflict("has_won", _("One of these cards has won a raffle, so they stay."))
    coming = orders.filter(purpose=Order.Purpose.TOP_UP, status__in=Order.IN_FLIGHT)
    if last_card < event.last_card or coming.exclude(pk=order.pk).exists():
        message = _("Another top-up is numbered after this one. Delete that one first.")
        raise Conflict("later_top_up", message)
    own = event.holdings.filter(stop__gt=(last_card - order.total) // order.rounds)
    if own.filter(kind=Holding.Kind.SOLD).exists():
        raise BooksSold
    if own.filter(kind__in=[Holding.Kind.PHONE, Holding.Kind.SET_ASIDE]).exists():
        message = _(
            "Some of these cards are on phones, or set aside for them. Take them back first."
        )
        raise Conflict("set_aside_for_phones", message)


def reprints_of(order: Order) -> QuerySet[Order]:
    """Returns the reprints that would go if the cards that this order dealt left play."""
    reprints = order.deal.orders.filter(purpose=Order.Purpose.REPRINT)
    if order.is_reprint or order.is_reshuffle or order.last_card is None:
        return reprints.none()
    return reprints.filter(last_card__gt=order.last_card - order.total)


def delete_with_files(orders: QuerySet[Order]) -> None:
    """Whatever corrections hold copies of their cards are locked, or go with them."""
    locked = orders.select_for_update(of=["self"])
    discards.discard(map(storage.folder_of, locked.values_list("pk", flat=True)))
    if Step.objects.filter(source__in=orders).exclude(order__in=orders).exists():
        lifecycle.drop_copies_of(orders, timezone.now())
    orders.delete()


def _use_manifest_up_to(event: Event, deal: Deal, last_card: int) -> None:
    dealt = Step.objects.filter(kind=Step.Kind.MANIFEST, order__deal=deal).select_related("order")
    step = dealt.filter(order__last_card=last_card).order_by("-draw").first() or Step(order=Order())
    deal.manifest_key, deal.manifest_sha256 = step.key, step.sha256
    deal.verified, deal.warnings = step.verified, step.order.own_warnings
    is_fewer, deal.last_card, deal.draw = last_card < deal.last_card, last_card, step.draw
    deal.save()
    if is_fewer:
        holdings.release_from(event, deal.places)
        Play.objects.filter(event=event.pk).update(moves=F("moves") + 1)
        room = min(event.room_for_phones, count(holdings.places_for_phones(event)))
        # A first order that is tried again brings its phones' cards back.
        Event.objects.filter(pk=event.pk, deal__is_ready=True).update(room_for_phones=room)
    holdings.seat_guests(event, on_new_cards=not is_fewer)
    event.tell_screens()
