"""Counts what deleting an order, an event or an account would remove, for its confirmation."""

from typing import Any

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from games.core.cards.marking import CALLED
from games.events import deals, deletion
from games.models import (
    Claim,
    Draw,
    Event,
    Game,
    Holding,
    Letter,
    Order,
    Player,
    Proof,
    Raffle,
    RaffleWinner,
    Reservation,
    Round,
    Sale,
    Webhook,
    Winner,
    WordList,
)
from games.web.deletions import Deletion

_MOST_NAMED = 10


def of_order(order: Order) -> Deletion:
    """Refuses, as the deletion would, if the order has to stay."""
    event, goes = order.event, {"files": 1}
    stays = _people_and_results(Event.objects.filter(pk=event.pk))
    deletion.require_deletable(order)
    later = {"later orders": deletion.going_with(order).count() - 1}
    if not deletion.is_of_todays_cards(order):
        return Deletion(goes | later, stays)
    if order.is_first:
        goes |= _from_card_on(event, 0, event.last_card) | later | {"phones": event.phones.count()}
        goes |= {
            "sold": not event.counts_all_printed,
            "its event": not deletion.outlasts_its_orders(event),
        }
        goes["calls"] = sum(
            map(len, event.rounds.filter(marking=CALLED).values_list("called", flat=True))
        )
        if deletion.keeps_play_as_results(event):
            stays |= {kind: goes.pop(kind) for kind in ("calls", "claims")}
    else:
        deals.require_withdrawable(order, event)
        if order.purpose == Order.Purpose.TOP_UP and order.last_card:
            goes |= _from_card_on(event, order.last_card - order.total, order.total)
            goes["reprints"] = deals.reprints_of(order).count()
            left = (order.last_card - order.total) // order.rounds
            goes["sold of these"] = event.holdings.filter(
                kind=Holding.Kind.HANDED_OUT, stop__gt=left
            ).exists()
        goes["draws"] = bool(order.is_reshuffle and order.last_card)
    stays["draws"] -= goes.get("draws", 0)
    return Deletion(goes, stays)


def of_event(event: Event) -> Deletion:
    held = _held_by(Event.objects.filter(pk=event.pk))
    return Deletion({"rounds": event.rounds.count(), **held}, version=event.edit_version)


def of_names(event: Event) -> Deletion:
    named_phones = event.phones.exclude(name="", email="")
    named_winners = Winner.objects.filter(award__event=event).exclude(name="")
    messages = event.letters.filter(was_asked_for=False)
    goes = {"guests": event.guests.count(), "messages": messages.count()}
    goes["proofs"] = Proof.objects.filter(player__event=event).count()
    goes["buyers’ names"] = event.players.filter(is_buyer=True).exclude(name="", email="").count()
    goes["reservations"] = event.reservations.count()
    named_in_raffles = RaffleWinner.objects.filter(raffle__event=event).exclude(name="")
    return Deletion(
        goes
        | {
            "phones’ names": named_phones.count(),
            "winners’ names": named_winners.count() + named_in_raffles.count(),
        }
    )


def of_account(workspace_id: int) -> Deletion:
    owned: dict[str, QuerySet[Any]] = {
        "lists": WordList.objects.all(),
        "games": Game.objects.all(),
        "events": Event.objects.all(),
        "webhooks": Webhook.objects.all(),
    }
    goes = {kind: rows.filter(workspace=workspace_id).count() for kind, rows in owned.items()}
    return Deletion(goes | _held_by(Event.objects.filter(workspace=workspace_id)))


def _from_card_on(event: Event, left: int, cards: int) -> dict[str, int]:
    return {
        "cards": cards,
        "proofs": Proof.objects.filter(player__event=event, card__gt=left).count(),
        "guests’ cards": _guests_from_card_on(event, left).count(),
        "claims": event.standing_claims.filter(card__gt=left).count(),
    }


def _guests_from_card_on(event: Event, left: int) -> QuerySet[Player]:
    return event.guests.filter(holding__start__gte=left // event.rounds.count())


def _people_and_results(events: QuerySet[Event]) -> dict[str, int]:
    return {
        "guests": Player.objects.filter(event__in=events, is_guest=True).count(),
        "winners": Winner.objects.filter(award__event__in=events).count(),
        "sales": Sale.objects.filter(event__in=events).count(),
        "reservations": Reservation.objects.filter(event__in=events).count(),
        "raffles": Raffle.objects.filter(event__in=events).count(),
        "draws": Draw.objects.filter(event__in=events).count(),
    }


def _held_by(events: QuerySet[Event]) -> dict[str, int]:
    played = Round.with_withdrawn.filter(event__in=events, has_begun=True, marking=CALLED)
    return _people_and_results(events) | {
        "orders": Order.objects.filter(event__in=events).count(),
        "cards": events.aggregate(cards=Sum("deal__last_card", default=0))["cards"],
        "phones": Player.objects.filter(event__in=events, is_guest=False, is_buyer=False).count(),
        "calls": sum(map(len, played.values_list("called", flat=True))),
        "claims": Claim.objects.filter(event__in=events).count(),
        "proofs": Proof.objects.filter(player__event__in=events).count(),
        "sold": events.filter(counts_all_printed=False).exists(),
        "messages": Letter.objects.filter(event__in=events, was_asked_for=False).count(),
    }


def notes_on_the_series(event: Event) -> list[str]:
    is_avoided = event.has_cards and event.avoided_by.exists()
    return [_("Later weeks can then repeat its cards.")] * is_avoided


def notes_on_its_guests(top_up: Order) -> list[str]:
    if not top_up.last_card or top_up.deal.replaced_at:
        return []
    guests = _guests_from_card_on(top_up.event, top_up.last_card - top_up.total)
    names = list(guests.order_by("pk").values_list("name", flat=True)[: _MOST_NAMED + 1])
    names[_MOST_NAMED:] = ["…"] * len(names[_MOST_NAMED:])
    note = _(
        "Guests who lose their cards get spare ones, if there are any. "
        "Hand or mail those to: %(names)s"
    )
    return [note % {"names": ", ".join(names)}] * bool(names)
