"""Puts an order's cards into play and takes them out. The caller holds the order's lock."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.cards.ranges import as_ranges
from games.files import discards, storage
from games.models import Event, Order, Step
from games.refusal import Conflict


class Overtaken(Exception):
    """The event's cards changed while this top-up was being dealt, so it must be dealt again."""


def add(order: Order) -> None:
    """The order has just stored a manifest, dealt from the event as `order.event` shows it."""
    event = order.event.lock()
    if event.manifest_key != order.event.manifest_key:
        raise Overtaken
    order.last_card = event.last_card + order.total
    order.numbers = as_ranges(range(event.last_card + 1, order.last_card + 1), "-")
    order.save(update_fields=["last_card", "numbers", "own_warnings"])
    _use_manifest_up_to(event, order.last_card)


def withdraw(order: Order) -> None:
    """Takes the cards that the order dealt out of play, and deletes the reprints of them."""
    if order.is_reprint or order.last_card is None:
        return
    event, left = order.event.lock(), order.last_card - order.total
    coming = event.orders.filter(purpose=Order.Purpose.TOP_UP, status__in=Order.IN_FLIGHT)
    if order.last_card < event.last_card or coming.exclude(pk=order.pk).exists():
        message = _("Another top-up is numbered after this one. Delete that one first.")
        raise Conflict("later_top_up", message)
    if (event.phones_to or 0) * order.rounds > left:
        message = _(
            "Some of these cards are set aside for phones. Change that under Game night first."
        )
        raise Conflict("set_aside_for_phones", message)
    delete_with_files(reprints_of(order))
    order.last_card, order.numbers = None, order.numbers if order.is_first else ""
    order.save(update_fields=["last_card", "numbers"])
    _use_manifest_up_to(event, left)


def reprints_of(order: Order) -> QuerySet[Order]:
    """Returns the reprints that would go if the cards that this order dealt left play."""
    reprints = order.event.orders.filter(purpose=Order.Purpose.REPRINT)
    if order.is_reprint or order.last_card is None:
        return reprints.none()
    return reprints.filter(last_card__gt=order.last_card - order.total)


def delete_with_files(orders: QuerySet[Order]) -> None:
    discards.discard(
        map(storage.folder_of, orders.select_for_update().values_list("pk", flat=True))
    )
    orders.delete()


def _use_manifest_up_to(event: Event, last_card: int) -> None:
    dealt = Step.objects.filter(kind=Step.Kind.MANIFEST, order__event=event)
    step = dealt.filter(order__last_card=last_card).first() or Step(order=Order())
    event.manifest_key, event.manifest_sha256 = step.key, step.sha256
    event.verified, event.warnings = step.verified, step.order.own_warnings
    event.last_card = last_card
    event.save()
