"""Gives guests their places among an event's cards. The caller holds the event's lock."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.cards.sorting import by_group
from games.models import Event, Invitation, Player


def seat_guests(event: Event) -> int:
    """Seats those who wait, group by group, and returns how many are left. Save the event after."""
    if not (waiting := list(event.players.filter(place=None).order_by("pk"))):
        return 0
    in_order = [waiting[n] for n in by_group([(guest.group, guest.name) for guest in waiting])]
    size, seated = event.plan.per_book or 1, []
    for guest, place in zip(in_order, _spare_places(event, size), strict=False):
        guest.place, guest.cards_a_round, event.next_guest_place = place, size, place + size
        seated.append(guest)
    # An upsert is one statement a batch, where `bulk_update` builds a case for every row. It would
    # bring a deleted guest back, so whatever deletes one takes the event's lock.
    Player.objects.bulk_create(
        seated,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["place", "cards_a_round"],
    )
    return len(waiting) - len(seated)


def leave_the_rest_to_phones(event: Event, last_card: int) -> None:
    """Phones take one unbroken range, so it stops growing once a guest is seated beyond it."""
    first, last = event.phones_from or event.next_guest_place + 1, last_card // event.rounds.count()
    if event.next_guest_place < first <= last:
        event.phones_from, event.phones_to = first, max(last, event.phones_to or 0)
        event.version += 1
        event.save(update_fields=["phones_from", "phones_to", "version"])


def unseat_from(event: Event, place: int) -> None:
    """These places no longer exist, so their guests wait for other cards."""
    guests = event.guests.filter(place__gte=place)
    Invitation.objects.filter(player__in=guests, state=Invitation.State.DONE).update(
        is_outdated=True
    )
    guests.update(place=None, marks={})
    event.next_guest_place = min(event.next_guest_place, place)


def lock_players(players: QuerySet[Player]) -> None:
    """A claim holds only its player's lock, so it is saved either before this or not at all."""
    list(players.select_for_update().values_list("pk"))


def remove_players(players: QuerySet[Player]) -> None:
    lock_players(players)
    players.delete()


def names_by_place(event: Event) -> dict[int, tuple[str, str]]:
    """Returns the name and the group for each place that a guest holds."""
    guests = event.guests.exclude(place=None)
    rows = guests.values_list("place", "cards_a_round", "name", "group")
    return {
        (first or 0) + n: (name, group) for first, size, name, group in rows for n in range(size)
    }


def _spare_places(event: Event, size: int) -> Iterator[int]:
    """Cards that are set aside for phones are not spare."""
    aside, places = event.phone_places, event.last_card // len(event.plan.rounds)
    for place in range(event.next_guest_place, places, size):
        if not aside or place + size <= aside.start or place >= aside.stop:
            yield place
