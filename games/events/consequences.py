"""Counts what a deletion would remove and what it would leave, for its confirmation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.core.language import grouped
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
    Round,
    Webhook,
    Winner,
    WordList,
)

# A count has its kind as its key.
Counts = Mapping[str, int]


_PHRASES = {
    "lists": ngettext_lazy("%(n)s word list", "%(n)s word lists", "count"),
    "items": ngettext_lazy("%(n)s item", "%(n)s items", "count"),
    "games": ngettext_lazy("%(n)s game", "%(n)s games", "count"),
    "events": ngettext_lazy("%(n)s event", "%(n)s events", "count"),
    "rounds": ngettext_lazy("A programme of %(n)s round", "A programme of %(n)s rounds", "count"),
    "guests": ngettext_lazy("%(n)s guest", "%(n)s guests", "count"),
    "winners": ngettext_lazy("%(n)s winner", "%(n)s winners", "count"),
    "draws": ngettext_lazy("%(n)s new draw", "%(n)s new draws", "count"),
    "orders": ngettext_lazy(
        "%(n)s order, with its files and links", "%(n)s orders, with their files and links", "count"
    ),
    "later orders": ngettext_lazy(
        "%(n)s later order: a top-up, a reprint or a new draw’s sheet",
        "%(n)s later orders: top-ups, reprints or new draws’ sheets",
        "count",
    ),
    "reprints": ngettext_lazy(
        "%(n)s reprint of these cards", "%(n)s reprints of these cards", "count"
    ),
    "cards": ngettext_lazy(
        "%(n)s card, which can then be neither played nor reprinted",
        "%(n)s cards, which can then be neither played nor reprinted",
        "count",
    ),
    "guests’ cards": ngettext_lazy(
        "The cards that %(n)s guest holds", "The cards that %(n)s guests hold", "count"
    ),
    "phones": ngettext_lazy("%(n)s player on a phone", "%(n)s players on phones", "count"),
    "calls": ngettext_lazy("%(n)s call made so far", "%(n)s calls made so far", "count"),
    "claims": ngettext_lazy("%(n)s claim from a player", "%(n)s claims from players", "count"),
    "sold": _("The record of which cards were sold"),
    "sold of these": _("The record of which of these cards were sold"),
    "phones’ names": ngettext_lazy(
        "The name of %(n)s player on a phone", "The names of %(n)s players on phones", "count"
    ),
    "winners’ names": ngettext_lazy(
        "The name of %(n)s winner", "The names of %(n)s winners", "count"
    ),
    "messages": ngettext_lazy("%(n)s message to guests", "%(n)s messages to guests", "count"),
    "webhooks": ngettext_lazy("%(n)s webhook", "%(n)s webhooks", "count"),
    "deliveries": ngettext_lazy(
        "%(n)s delivery in its log", "%(n)s deliveries in its log", "count"
    ),
    "set-up": _("Its grid, its prizes and its look"),
    "uploads": ngettext_lazy(
        "%(n)s uploaded file, unless something else uses it",
        "%(n)s uploaded files, unless something else uses them",
        "count",
    ),
    "files": _("Its files and links"),
    "its event": _("Its event, which holds nothing else"),
    "shared link": _("The link that shares it"),
}


@dataclass(frozen=True)
class Deletion:
    goes: Counts
    stays: Counts = field(default_factory=dict)
    # A thing can be rewritten and keep its counts.
    version: str = ""


def in_words(counts: Counts) -> list[str]:
    return [
        _PHRASES[kind] % {"count": count, "n": grouped(count)}
        for kind, count in counts.items()
        if count
    ]


def of_order(order: Order) -> Deletion:
    """Refuses, as the deletion would, if the order has to stay."""
    event, goes = order.event, {"files": 1}
    stays = _people_and_results(Event.objects.filter(pk=event.pk))
    if order.is_first:
        goes |= _from_card_on(event, 0, event.last_card)
        goes |= {"later orders": event.orders.count() - 1, "phones": event.phones.count()}
        goes |= {
            "sold": not event.counts_all_printed,
            "its event": not deletion.outlasts_its_orders(event),
        }
        goes["calls"] = sum(map(len, event.rounds.values_list("called", flat=True)))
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
    goes = {"guests": event.guests.count(), "messages": event.letters.count()}
    return Deletion(
        goes | {"phones’ names": named_phones.count(), "winners’ names": named_winners.count()}
    )


def of_list(words: WordList) -> Deletion:
    goes = {"items": words.item_count, "shared link": bool(words.share_token)}
    return Deletion(goes, version=words.edit_version)


def of_game(game: Game) -> Deletion:
    return Deletion({"set-up": 1, "uploads": len(game.design.files)}, version=game.edit_version)


def of_webhook(webhook: Webhook) -> Deletion:
    return Deletion({"deliveries": webhook.deliveries.count()})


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
        "guests’ cards": event.guests.filter(
            holding__start__gte=left // event.rounds.count()
        ).count(),
        "claims": event.standing_claims.filter(card__gt=left).count(),
    }


def _people_and_results(events: QuerySet[Event]) -> dict[str, int]:
    return {
        "guests": Player.objects.filter(event__in=events, is_guest=True).count(),
        "winners": Winner.objects.filter(award__event__in=events).count(),
        "draws": Draw.objects.filter(event__in=events).count(),
    }


def _held_by(events: QuerySet[Event]) -> dict[str, int]:
    played = Round.with_withdrawn.filter(event__in=events, has_begun=True)
    return _people_and_results(events) | {
        "orders": Order.objects.filter(event__in=events).count(),
        "cards": events.aggregate(cards=Sum("deal__last_card", default=0))["cards"],
        "phones": Player.objects.filter(event__in=events, is_guest=False).count(),
        "calls": sum(map(len, played.values_list("called", flat=True))),
        "claims": Claim.objects.filter(event__in=events).count(),
        "sold": events.filter(counts_all_printed=False).exists(),
        "messages": Letter.objects.filter(event__in=events).count(),
    }
