"""Deletes orders and events. An order's deletion never takes guests or results."""

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.events import deals, holdings
from games.files import storage
from games.files.full_disk import is_disk_full
from games.models import Deal, Event, LogEntry, Order, Play, Player, Round, Step, WordList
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
        rows = Order.objects.filter(pk=seen.pk, workspace=seen.workspace_id)
        if (order := rows.select_for_update(no_key=True).first()) is None:
            return
        event = order.event
        require_deletable(order)
        if not is_of_todays_cards(order):
            deals.delete_with_files(going_with(order))
            Deal.objects.filter(pk=order.deal_id, orders=None).delete()
        elif order.is_first:
            discard_cards(event)
            if not outlasts_its_orders(event := event.lock()):
                event.delete()
                return
        else:
            deals.lock_corrections(order)
            deals.withdraw(order)
            deals.delete_with_files(Order.objects.filter(pk=order.pk))
        event.record(by, LogEntry.Kind.ORDER_DELETED, order=str(order.pk), purpose=order.purpose)


def require_deletable(order: Order) -> None:
    if order.made_edition and is_of_todays_cards(order):
        raise deals.InForce
    if order.is_first and is_of_todays_cards(order) and order.event.standing_sales.exists():
        raise deals.BooksSold


def is_of_todays_cards(order: Order) -> bool:
    """The others are of cards that have been dealt again, or that were to replace today's."""
    return order.deal_id == order.event.deal_id


def going_with(order: Order) -> QuerySet[Order]:
    """Returns the order, and for a first one the others that cannot do without it."""
    if not order.is_first:
        return Order.objects.filter(pk=order.pk)
    if is_of_todays_cards(order):
        return order.event.orders.filter(deal__replaced_at=None)
    return order.deal.orders.all()


def delete_event(event: Event) -> None:
    with workspace_locked(event.workspace_id):
        delete_events(Event.objects.filter(pk=event.pk, workspace=event.workspace_id))


def empty_workspace(workspace_id: int) -> None:
    """Deletes what a cascade would lose the files of, or load whole. The workspace is locked."""
    delete_events(Event.objects.filter(workspace=workspace_id))
    WordList.objects.filter(workspace=workspace_id).only("pk").delete()


def delete_events(events: QuerySet[Event]) -> None:
    """They go with all that they hold. The workspace is locked."""
    lock_whole(events)
    deals.delete_with_files(Order.objects.filter(event__in=events))
    events.delete()


def lock_whole(events: QuerySet[Event]) -> None:
    """Holds off workers, joins and claims, in the usual order of locks."""
    list(Order.objects.filter(event__in=events).select_for_update(no_key=True).values_list("pk"))
    for rows in (events, Play.objects.filter(event__in=events)):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    holdings.lock_players(Player.objects.filter(event__in=events))


def outlasts_its_orders(event: Event) -> bool:
    """An order from a game makes an event unasked, which stays only once it holds something."""
    is_described = event.date or event.logo or event.has_price or event.was_planned
    has_guests = any(each.exists() for each in (event.guests, event.letters, event.reservations))
    has_old_cards = Deal.objects.filter(event=event).exclude(replaced_at=None).exists()
    has_a_record = event.has_results or event.sales.exists() or event.seals.exists()
    return bool(is_described or has_guests or has_old_cards or has_a_record)


def discard_cards(event: Event) -> None:
    """Deletes the deal, its orders and the phones, and ends play. The workspace is locked."""
    lock_whole(Event.objects.filter(pk=event.pk))
    # The door takes only the event's lock, so it may have sold one since anyone last looked.
    if event.standing_sales.exists():
        raise deals.BooksSold
    deals.delete_with_files(event.orders.filter(deal__replaced_at=None))
    event = event.lock()
    holdings.remove_players(event.phones)
    holdings.release_from(event, 0)
    end_play(event)
    event.deal, event.room_for_phones, event.counts_all_printed = None, 0, True
    event.save()
    Deal.objects.filter(event=event, replaced_at=None).delete()


def end_play(event: Event) -> None:
    """The locked event's cards are going. What was won with them stays in the results."""
    if keeps_play_as_results(event):
        _withdraw_rounds(event)
    event.standing_claims.delete()
    event.rounds.update(called=[], revealed=[], has_begun=False, began_at=None, prize_index=0)
    Play.objects.filter(event=event).update(
        round_index=0, ended=False, is_on_the_log=False, spotlight={}
    )
    event.tell_screens()


def keeps_play_as_results(event: Event) -> bool:
    drawn = (rows.filter(withdrawn_at=None) for rows in (event.draws, event.raffles))
    return event.standing_awards.exists() or any(rows.exists() for rows in drawn)


def _withdraw_rounds(event: Event) -> None:
    """The rounds stay as they were played, and copies take their place in the programme."""
    now, copies = timezone.now(), list(event.rounds.all())
    event.rounds.update(withdrawn_at=now)
    event.draws.filter(withdrawn_at=None).update(withdrawn_at=now)
    event.raffles.filter(withdrawn_at=None).update(withdrawn_at=now)
    for copy in copies:
        copy.pk = None
    Round.objects.bulk_create(copies)
