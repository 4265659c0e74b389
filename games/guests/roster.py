"""Every change to a guest list is made here. Locks go in the usual order: account, order, event."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _

from games.guest_lists import checking
from games.guest_lists.addresses import canonical
from games.guest_lists.checking import Checked, Guest
from games.language import grouped
from games.models import Delivery, Event, Invitation, Player, Winner
from games.models.owned import JustDeleted
from games.models.tokens import new_link_token
from games.models.workspace import workspace_locked
from games.orders import lifecycle, seating


class Added(NamedTuple):
    players: list[Player]
    notes: list[str]


class GuestChanges(TypedDict, total=False):
    name: str
    email: str
    group: str


def checked(event: Event, given: Sequence[Guest]) -> Checked:
    return checking.checked(given, _on_the_list(event))


def add(event: Event, given: Sequence[Guest]) -> Added:
    """Guests get spare cards at once where there are any, and otherwise with the next order."""
    # Checking is slow, and the event's lock holds up the caller, so it is seldom done under it.
    guests, notes = checking.checked(given, before := _on_the_list(event))
    with workspace_locked(event.workspace_id):
        if (existing := _on_the_list(event)) != before:
            guests, notes = checking.checked(given, existing)
        event = event.lock()
        made = Player.objects.bulk_create(
            Player(
                event=event, is_guest=True, has_joined=False, name=name, email=email, group=group
            )
            for name, email, group, _row in guests
        )
        if not made:
            return Added([], notes)
        if event.last_card:
            notes += _seat(event)
        players = event.players.filter(pk__gte=made[0].pk, is_guest=True)
        return Added(list(players.select_related("invitation").order_by("pk")), notes)


def change(
    event: Event, player_id: int, changes: GuestChanges, *, seen: str | None = None
) -> Player:
    with workspace_locked(event.workspace_id):
        event.lock()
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
        player.name, player.email, player.group = guest[:3]
        player.save(update_fields=["name", "email", "group", "token", "has_joined"])
        event.tell_screens()
        return player


def remove(event: Event, player_id: int) -> None:
    """Their link ends. No later guest gets their cards."""
    with workspace_locked(event.workspace_id):
        seating.remove_players(event.lock().players.filter(pk=player_id))
        event.tell_screens()


def erase(event: Event, *, now: datetime) -> None:
    """Removes every guest, and the PDFs that bear their names. Those can be rebuilt without."""
    with workspace_locked(event.workspace_id):
        list(event.orders.select_for_update().values_list("pk"))
        event = event.lock()
        event.letters.all().delete()
        seating.remove_players(event.guests)
        # The API can give a phone a name and an address too.
        event.phones.update(name="", email="", group="")
        if event.next_guest_place:
            lifecycle.discard_printed_cards(event, now)
        Winner.objects.filter(award__event=event).update(name="")
        Delivery.objects.filter(order__event=event, type="prize.awarded").delete()
        event.tell_screens()


def _on_the_list(event: Event) -> list[tuple[str, str]]:
    return list(event.guests.order_by("pk").values_list("name", "email"))


def _seat(event: Event) -> list[str]:
    """Returns what the organiser has yet to do for the new guests."""
    notes, first_spare = [], event.next_guest_place
    if waiting := seating.seat_guests(event):
        note = _("There are no spare cards for %(n)s of the guests. Top up, and they get theirs.")
        notes.append(note % {"n": grouped(waiting)})
    event.save(update_fields=["next_guest_place"])
    if event.sold and event.next_guest_place > first_spare:
        note = _(
            "Only some cards are in play. Check that the new guests’ cards are among them, and "
            "that you have not sold those to anyone else."
        )
        notes.append(note)
    return notes
