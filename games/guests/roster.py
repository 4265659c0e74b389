"""Every change to a guest list is made here. Locks go in the usual order: account, order, event."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _

from games.guest_lists import checking
from games.guest_lists.checking import Checked, Guest
from games.models import Event, Invitation, Player
from games.models.owned import JustDeleted, account_locked
from games.models.tokens import new_link_token
from games.orders import lifecycle, seating


class Added(NamedTuple):
    players: list[Player]
    notes: list[str]


class GuestChanges(TypedDict, total=False):
    name: str
    email: str
    group: str


def checked(event: Event, given: Sequence[Guest]) -> Checked:
    existing = event.players.filter(is_guest=True).values_list("name", "email")
    return checking.checked(given, list(existing))


def add(event: Event, given: Sequence[Guest]) -> Added:
    """Guests get spare cards at once where there are any, and otherwise with the next order."""
    # Checking the names is slow the first time, so it is done before the lock too.
    checked(event, given)
    with account_locked(event.owner_id):
        event = event.lock()
        guests, notes = checked(event, given)
        made = Player.objects.bulk_create(
            Player(
                event=event, is_guest=True, has_joined=False, name=name, email=email, group=group
            )
            for name, email, group, _row in guests
        )
        if event.last_card and (waiting := seating.seat_guests(event)):
            note = _(
                "There are no spare cards for %(n)s of the guests. Top up, and they get theirs."
            )
            notes.append(note % {"n": f"{waiting:,}"})
        event.save(update_fields=["next_guest_place"])
        first = made[0].pk if made else None
        players = (
            list(event.players.filter(pk__gte=first, is_guest=True).order_by("pk")) if first else []
        )
    return Added(players, notes)


def change(event: Event, player_id: int, changes: GuestChanges) -> Player:
    with account_locked(event.owner_id):
        event.lock()
        if (player := event.players.filter(pk=player_id).first()) is None:
            raise JustDeleted
        guest = checking.whole(Guest(player.name, player.email, player.group)._replace(**changes))
        if guest.email.lower() != player.email.lower():
            mails = Invitation.objects.filter(player=player)
            # Whoever got the mail at the wrong address must not keep the card.
            if mails.filter(state__in=[Invitation.State.DONE, Invitation.State.RUNNING]).exists():
                player.token, player.has_joined = new_link_token(), False
            mails.delete()
        player.name, player.email, player.group = guest[:3]
        player.save()
        return player


def remove(event: Event, player_id: int) -> None:
    """Their link ends. No later guest gets their cards."""
    with account_locked(event.owner_id):
        event.players.filter(pk=player_id).delete()


def erase(event: Event, *, now: datetime) -> None:
    """Removes every guest, and the PDFs that bear their names. Those can be rebuilt without."""
    with account_locked(event.owner_id):
        was_named = Event.still_there(event.owner_id, event.pk).next_guest_place
        event.letters.all().delete()
        event.players.filter(is_guest=True).delete()
        if was_named:
            lifecycle.discard_printed_cards(event, now)
