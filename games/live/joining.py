"""Gives a phone its card: one place, and so that place's card in every round.

A hall often shares one address, so cards are not counted by address. What tells a hall from a
program that takes every card is that its phones go on to open theirs.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games import quotas
from games.core.guest_lists.checking import Guest, validated_guest
from games.core.refusal import Conflict, Refusal
from games.events import holdings
from games.models import Event, Holding, LogEntry, Player
from games.models.log import PLAYER, Actor

# An address may have so many unopened cards, or this share of the room, before it is slowed.
_FEWEST_UNOPENED, _SHARE_UNOPENED = 100, 0.1
_PACE = timedelta(seconds=2)
WRONG_CODES_A_MINUTE = 60


def join(event: Event, name: str, now: datetime, form: str = "", address: str = "") -> Player:
    """A form that is sent again, as when its answer was lost, gets the same card."""
    name = validated_guest(Guest(name)).name if event.asks_names and name.strip() else ""
    if event.asks_names and not name:
        raise Refusal("name", _("Give your name, so that the host knows who has won."))
    form, address = (
        form and _digest(event, form, name),
        address and _digest(event, address),
    )
    with transaction.atomic():
        event = event.lock()
        phones = list(event.phones.values_list("pk", "taken_with", "taken_from"))
        if known := next((pk for pk, own, _from in phones if form and own == form), None):
            return event.phones.get(pk=known)
        if not event.room_for_phones:
            raise Conflict("no_cards_left", _("Phones cannot join just now. Ask the host."))
        has_room = len(phones) < event.room_for_phones
        if not (places := has_room and next(holdings.free_places(event, Holding.Kind.PHONE), None)):
            raise Conflict(
                "no_cards_left", _("No cards are left for phones. Ask the host for one.")
            )
        unopened = sum(taken_from == address for _pk, _own, taken_from in phones) if address else 0
        if unopened >= max(_FEWEST_UNOPENED, event.room_for_phones * _SHARE_UNOPENED):
            _keep_to_the_pace(address, now)
        player = event.players.create(
            name=name, has_joined=False, taken_with=form, taken_from=address
        )
        holdings.give(event, Holding.Kind.PHONE, [(player, places)])
        event.record(PLAYER, LogEntry.Kind.JOINED, player=player.pk)
        return player


def _keep_to_the_pace(address: str, now: datetime) -> None:
    try:
        quotas.spend(f"joins:{address}", 1, _PACE, "", now)
    except quotas.OverLimit:
        message = _("Many cards are being taken from this network. Try again in a few seconds.")
        raise quotas.OverLimit(message, _PACE) from None


def event_with_code(code: str, address: str, now: datetime) -> Event | None:
    """Someone who keeps guessing is not told of a right guess either. The link still works."""
    key = f"join-codes:{salted_hmac(__name__, address).hexdigest()}"
    if wait := quotas.wait_for_room(key, WRONG_CODES_A_MINUTE, now):
        message = _("Too many wrong codes were tried. Wait a minute, or scan the host’s QR code.")
        raise quotas.OverLimit(message, wait)
    if not (event := Event.objects.filter(join_code=code, room_for_phones__gt=0).first()):
        quotas.spend(key, WRONG_CODES_A_MINUTE, quotas.MINUTE, _("wrong codes a minute"), now)
    return event


def note_opened(tokens: Collection[str]) -> None:
    """Their pages are running. A row that is locked is left for its next sign of life."""
    rows = Player.objects.filter(token__in=tokens, has_joined=False)
    with transaction.atomic():
        free = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True))
        Player.objects.filter(pk__in=free).update(has_joined=True, taken_from="")


def unopened(event: Event) -> QuerySet[Player]:
    """Returns the phones that took a card and have shown no sign of playing."""
    return event.phones.filter(has_joined=False, claims=None)


def remove_unopened(event: Event, by: Actor) -> None:
    with event.changing(by, LogEntry.Kind.PLAYERS_REMOVED, unopened=True) as event:
        holdings.remove_players(event.phones.filter(pk__in=unopened(event).values("pk")))


def _digest(event: Event, *parts: str) -> str:
    return salted_hmac(__name__, " ".join([str(event.pk), *parts])).hexdigest()[:32]
