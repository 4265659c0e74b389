"""Every change to a guest list is made here. The workspace is locked before the event."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple, TypedDict

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.cards.ranges import expand, select_cards
from games.core.guest_lists import checking
from games.core.guest_lists.addresses import canonical
from games.core.guest_lists.checking import Checked, Guest
from games.core.guest_lists.choices import KEEP_NONE, Keep
from games.core.guest_lists.repeats import Known
from games.core.language import grouped
from games.core.refusal import Conflict, Refusal, blamed_on
from games.events import holdings
from games.models import (
    Delivery,
    Event,
    Holding,
    Invitation,
    LogEntry,
    Play,
    Player,
    Proof,
    RaffleWinner,
    Winner,
)
from games.models.log import Actor
from games.models.owned import JustDeleted
from games.models.tokens import new_link_token
from games.models.workspace import workspace_locked
from games.orders import lifecycle, manifests


class Added(NamedTuple):
    players: list[Player]
    found: Checked


class GuestChanges(TypedDict, total=False):
    name: str
    email: str
    group: str


def checked(event: Event, given: Sequence[Guest], keep: Keep) -> Checked:
    return checking.checked(given, list(_on_the_list(event).values()), keep)


def add(event: Event, given: Sequence[Guest], by: Actor, keep: Keep = KEEP_NONE) -> Added:
    """Guests get spare cards at once where there are any, and otherwise with the next order."""
    # Checking is slow, and the event's lock holds up the caller, so it is seldom done under it.
    found = checking.checked(given, list((before := _on_the_list(event)).values()), keep)
    with workspace_locked(event.workspace_id):
        if (existing := _on_the_list(event)) != before:
            found = checking.checked(given, list(existing.values()), keep)
        event, ids = event.lock(), list(existing)
        if completed := [Player(pk=ids[at], email=new) for at, new in found.addresses.items()]:
            Player.objects.bulk_update(completed, ["email"], batch_size=500)
            event.record(by, LogEntry.Kind.PLAYER_CHANGED, players=[p.pk for p in completed])
        made = Player.objects.bulk_create(
            Player(
                event=event, is_guest=True, has_joined=False, name=name, email=email, group=group
            )
            for name, email, group, *_rest in found.guests
        )
        if not made:
            return Added([], found)
        event.record(by, LogEntry.Kind.GUESTS_ADDED, count=len(made))
        if event.last_card and (waiting := holdings.seat_guests(event)):
            note = _(
                "There are no spare cards for %(n)s of the guests. Top up, and they get theirs."
            )
            found.note(note % {"n": grouped(waiting)})
        players = event.players.filter(pk__gte=made[0].pk, is_guest=True)
        return Added(list(players.select_related("invitation").order_by("pk")), found)


def change(
    event: Event, player_id: int, changes: GuestChanges, by: Actor, *, seen: str | None = None
) -> Player:
    with _changing(event, by, LogEntry.Kind.PLAYER_CHANGED, player=player_id) as event:
        if (player := event.players.filter(pk=player_id).first()) is None:
            raise JustDeleted
        player.require_version(seen)
        guest = checking.validated_guest(
            Guest(player.name, player.email, player.group)._replace(**changes)
        )
        is_new_address = canonical(guest.email) != canonical(player.email)
        if is_new_address and (mails := Invitation.objects.filter(player=player)):
            # Whoever got the mail at the wrong address must not keep the card. Even a mail that
            # waits or has failed may have arrived.
            player.token, player.has_joined = new_link_token(), False
            mails.delete()
        if (guest.name, guest.group) != (player.name, player.group):
            Holding.objects.filter(player=player).update(named_at=timezone.now())
        player.name, player.email, player.group = guest[:3]
        player.save(update_fields=["name", "email", "group", "token", "has_joined"])
        return player


def move(event: Event, player_id: int, typed: str, by: Actor) -> None:
    """Gives a guest the card or the book with this number, or else the next that is spare.

    Their old one may bear their name, so it goes to another guest only if it is asked for.
    """
    place = _place_of(event, typed) if typed.strip() else None
    with _changing(event, by, LogEntry.Kind.GUEST_MOVED, player=player_id) as event:
        if (guest := event.guests.filter(pk=player_id).first()) is None:
            raise JustDeleted
        if place in guest.places:
            return
        if place is not None:
            asked_for = holdings.overlapping(event, range(place, place + event.ready_deal.hand))
            asked_for.filter(kind=Holding.Kind.GUEST, player=None).delete()
        free = holdings.free_places(event, Holding.Kind.GUEST)
        if (places := next((run for run in free if place in (None, *run)), None)) is None:
            raise _not_free(event, place)
        for run in guest.runs:
            holdings.take_out_of_play(event, run)
        holdings.unseat(event.guests.filter(pk=guest.pk))
        holdings.give(event, Holding.Kind.GUEST, [(guest, places)])
        Play.objects.filter(event=event).update(moves=F("moves") + 1)


def remove(event: Event, player_id: int, by: Actor) -> None:
    """Their link ends. No later guest gets their cards."""
    with _changing(event, by, LogEntry.Kind.PLAYERS_REMOVED, player=player_id) as event:
        own = event.players.filter(pk=player_id)
        # A buyer's sales and books stay, so only what names them goes.
        own.filter(is_buyer=True).update(name="", email="", token=new_link_token())
        holdings.remove_players(own.filter(is_buyer=False))


def erase(event: Event, by: Actor, *, now: datetime) -> None:
    """Removes every guest, and the PDFs that bear their names. Those can be rebuilt without."""
    with workspace_locked(event.workspace_id):
        list(event.orders.select_for_update(no_key=True).values_list("pk"))
        event = event.lock()
        event.letters.all().delete()
        # The report's attendance still counts them.
        seated = event.guests.exclude(holding=None).count()
        holdings.remove_players(event.guests)
        # Phones and buyers keep their cards, and each sale stays in the report.
        event.players.update(name="", email="", group="")
        event.reservations.all().delete()
        if event.holdings.filter(kind=Holding.Kind.GUEST).exists():
            lifecycle.discard_printed_cards(event, now)
        Proof.objects.filter(player__event=event).delete()
        Winner.objects.filter(award__event=event).update(name="")
        RaffleWinner.objects.filter(raffle__event=event).update(name="")
        Delivery.objects.filter(order__event=event, type="prize.awarded").delete()
        event.record(by, LogEntry.Kind.NAMES_ERASED, guests=seated)
        event.tell_screens()


@contextmanager
def _changing(event: Event, by: Actor, kind: LogEntry.Kind, **details: object) -> Iterator[Event]:
    with workspace_locked(event.workspace_id), event.changing(by, kind, **details) as locked:
        yield locked


def _place_of(event: Event, typed: str) -> int:
    """Where there are books, a bare number is that of a book."""
    if not any(map(str.isdecimal, typed)):
        raise Refusal("number", _("Give one number."))
    manifest = manifests.cached(deal := event.ready_deal)
    typed = f"book {typed}" if deal.per_book and typed.strip().isdecimal() else typed
    with blamed_on("number", "numbers"):
        places = manifest.numbered(expand(select_cards(typed, manifest).ranges)).places
    if places.max() - places.min() >= deal.hand:
        raise Refusal("number", _("Give one number."))
    return int(places[0] - places[0] % deal.hand)


def _not_free(event: Event, place: int | None) -> Refusal:
    if place is None:
        return Conflict("no_cards_left", _("There is no spare card. Top up first."))
    message = _("That one was handed out. Take it out of “Cards in play” first, or choose another.")
    if any(place in run for run in holdings.runs_of(event, *Holding.FOR_PHONES)):
        message = _("That one is for phones. Choose another.")
    if other := event.guests.filter(holding__start__lte=place, holding__stop__gt=place).first():
        message = _("%(name)s has that one. Choose another.") % {"name": other.name}
    return Conflict("already_held", message)


def _on_the_list(event: Event) -> dict[int, Known]:
    guests = event.guests.order_by("pk").values_list("pk", "name", "email", "group")
    return {pk: (name, email, group) for pk, name, email, group in guests}
