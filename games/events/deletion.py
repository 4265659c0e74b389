"""Deletes orders and events. An order's deletion never takes guests or results."""

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.events import deals, holdings
from games.files import storage
from games.files.full_disk import is_disk_full
from games.models import Deal, Event, LogEntry, Order, Play, Player, Round, Step
from games.models.log import Actor
from games.models.workspace import workspace_locked


def delete_order(order: Order, by: Actor) -> None:
    """A top-up takes the reprints of its cards with it, and a first order all the event's orders.

    Guests and results stay. So does the event, to be ordered again, unless it holds nothing else.
    """
    try:
        _delete(order, by)
    except OperationalError as error:
        if not is_disk_full(error):
            raise
        # The database needs room even to delete, so what can be printed again goes first.
        printed = Step.objects.filter(
            order__in=order.deal.orders.all() if order.is_first else [order]
        )
        for step in printed.exclude(kind=Step.Kind.MANIFEST).exclude(key=""):
            storage.delete(step.key)
        _delete(order, by)


def _delete(seen: Order, by: Actor) -> None:
    with workspace_locked(seen.workspace_id):
        if (
            order := Order.objects.select_for_update(no_key=True).filter(pk=seen.pk).first()
        ) is None:
            return
        event = order.event
        if order.is_first:
            discard_cards(event)
            if not outlasts_its_orders(event := event.lock()):
                event.delete()
                return
        else:
            deals.withdraw(order)
            deals.delete_with_files(Order.objects.filter(pk=order.pk))
        event.record(by, LogEntry.Kind.ORDER_DELETED, order=str(order.pk), purpose=order.purpose)


def delete_event(event: Event) -> None:
    with workspace_locked(event.workspace_id):
        delete_events(Event.objects.filter(pk=event.pk))


def delete_events(events: QuerySet[Event]) -> None:
    """They go with all that they hold. The workspace is locked."""
    _lock_whole(events)
    deals.delete_with_files(Order.objects.filter(event__in=events))
    events.delete()


def _lock_whole(events: QuerySet[Event]) -> None:
    """Holds off workers, joins and claims, in the usual order of locks."""
    list(Order.objects.filter(event__in=events).select_for_update(no_key=True).values_list("pk"))
    for rows in (events, Play.objects.filter(event__in=events)):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    holdings.lock_players(Player.objects.filter(event__in=events))


def outlasts_its_orders(event: Event) -> bool:
    """An order from a game makes an event unasked, which stays only once it holds something."""
    is_described = event.date or event.logo or event.was_planned
    has_guests = event.guests.exists() or event.letters.exists()
    return bool(is_described or has_guests or event.has_results)


def discard_cards(event: Event) -> None:
    """Deletes the deal, its orders and the phones, and ends play. The workspace is locked."""
    _lock_whole(Event.objects.filter(pk=event.pk))
    deals.delete_with_files(event.orders.all())
    event = event.lock()
    holdings.remove_players(event.phones)
    holdings.release_from(event, 0)
    if keeps_play_as_results(event):
        _withdraw_rounds(event)
    event.standing_claims.delete()
    event.rounds.update(called=[], revealed=[], has_begun=False, began_at=None, prize_index=0)
    event.deal, event.room_for_phones, event.counts_all_printed = None, 0, True
    event.save()
    Deal.objects.filter(event=event).delete()
    Play.objects.filter(event=event).update(round_index=0)
    event.tell_screens()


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
