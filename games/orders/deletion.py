"""Deletes orders and events. An order's deletion never takes guests or results."""

from uuid import UUID

from django.db import OperationalError
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.files import storage
from games.files.full_disk import is_disk_full
from games.models import Event, Order, Player, Round, Step
from games.orders import dealt_cards, lifecycle, seating

_SET_BY_DEALING = (
    *("manifest_key", "manifest_sha256", "last_card", "draw", "verified", "warnings", "is_printed"),
    *("round_index", "phones_from", "phones_to", "sold", "sold_as_typed"),
)


def delete_order(order_id: UUID) -> None:
    """A top-up takes the reprints of its cards with it, and a first order all the event's orders.

    Guests and results stay. So does the event, to be ordered again, unless it holds nothing else.
    """
    try:
        _delete(order_id)
    except OperationalError as error:
        if not is_disk_full(error):
            raise
        # The database needs room even to delete, so what can be printed again goes first.
        printed = Step.objects.filter(Q(order=order_id) | Q(order__event__first_order_id=order_id))
        for step in printed.exclude(kind=Step.Kind.MANIFEST).exclude(key=""):
            storage.delete(step.key)
        _delete(order_id)


def _delete(order_id: UUID) -> None:
    with lifecycle.workspace_of(order_id):
        if (order := Order.objects.select_for_update().filter(pk=order_id).first()) is None:
            return
        if not order.is_first:
            dealt_cards.withdraw(order)
            dealt_cards.delete_with_files(Order.objects.filter(pk=order_id))
            return
        discard_cards(order.event)
        if outlasts_its_orders(event := order.event.lock()):
            Event.objects.filter(pk=event.pk).update(has_programme=True)
        else:
            event.delete()


def delete_events(events: QuerySet[Event]) -> None:
    """They go with all that they hold. The workspace is locked."""
    _lock_whole(events)
    dealt_cards.delete_with_files(Order.objects.filter(event__in=events))
    events.delete()


def _lock_whole(events: QuerySet[Event]) -> None:
    """Holds off workers, joins and claims, in the usual order of locks."""
    list(Order.objects.filter(event__in=events).select_for_update().values_list("pk"))
    list(events.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    seating.lock_players(Player.objects.filter(event__in=events))


def outlasts_its_orders(event: Event) -> bool:
    """An order from a game makes an event unasked, which stays only once it holds something."""
    is_described = event.has_programme or event.date or event.logo
    has_guests = event.guests.exists() or event.letters.exists()
    return bool(is_described or has_guests or event.has_results)


def discard_cards(event: Event) -> None:
    """Deletes the orders and the phones, and ends play. The workspace is locked."""
    _lock_whole(Event.objects.filter(pk=event.pk))
    dealt_cards.delete_with_files(event.orders.all())
    event = event.lock()
    event.phones.delete()
    seating.unseat_from(event, 0)
    if keeps_play_as_results(event):
        _withdraw_rounds(event)
    event.standing_claims.delete()
    event.rounds.update(called=[], revealed=[], has_begun=False, began_at=None, prize_index=0)
    for name in _SET_BY_DEALING:
        setattr(event, name, Event._meta.get_field(name).get_default())  # type: ignore[union-attr]
    event.version += 1
    event.save()


def keeps_play_as_results(event: Event) -> bool:
    return event.standing_awards.exists() or event.draws.filter(withdrawn_at=None).exists()


def _withdraw_rounds(event: Event) -> None:
    """The rounds stay as they were played, and copies take their place in the programme."""
    now, copies = timezone.now(), list(event.rounds.all())
    event.rounds.update(withdrawn_at=now)
    event.draws.filter(withdrawn_at=None).update(withdrawn_at=now)
    for copy in copies:
        copy.pk = None
    Round.objects.bulk_create(copies)
