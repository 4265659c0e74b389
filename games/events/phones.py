"""A player's phone takes one place, and has that place's card in every round.

Setting aside and taking back are changes to the game, made within `calling.changing`.
"""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Count, F, Max, Min
from django.utils.translation import gettext as _

from games.events.live_game import LiveGame
from games.guest_lists.checking import Guest, validated_guest
from games.models import Event, Player
from games.orders import seating
from games.refusal import Conflict, Refusal


def set_aside(live: LiveGame, first: int | None, last: int | None) -> None:
    """These places, from 1, are for phones. With none, nobody can join."""
    if first is not None or last is not None:
        most = len(live.dealt.cards)
        if first is None or last is None or not 1 <= first <= last <= most:
            message = _("Give a first and a last card, from 1 to %(most)d.")
            raise Refusal("phones_from", message % {"most": most})
    low, high = live.event.phones.aggregate(Min("place"), Max("place")).values()
    if (first, last) != (live.event.phones_from, live.event.phones_to):
        live.event.phones_only = False
    live.event.phones_from, live.event.phones_to = first, last
    if low is not None and not (low in live.event.phone_places and high in live.event.phone_places):
        message = _(
            "Phones hold cards from %(low)d to %(high)d. Keep those in, or take them back first."
        )
        raise Refusal("phones_from", message % {"low": low + 1, "high": high + 1})
    aside, guests = live.event.phone_places, live.event.guests
    if guests.filter(place__lt=aside.stop, place__gt=aside.start - F("cards_a_round")).exists():
        message = _("Guests hold cards up to %(last)d. Set later ones aside, or top up first.")
        raise Refusal("phones_from", message % {"last": live.event.next_guest_place})


def take_back(live: LiveGame) -> None:
    seating.remove_players(live.event.phones)


def remove(live: LiveGame, player_id: int) -> None:
    seating.remove_players(live.event.phones.filter(pk=player_id))


def join(event: Event, name: str = "") -> Player:
    name = validated_guest(Guest(name)).name if event.asks_names and name.strip() else ""
    if event.asks_names and not name:
        raise Refusal("name", _("Give your name, so that the host knows who has won."))
    with transaction.atomic():
        place = _first_free(event, event.lock().phone_places)
        if place is None:
            raise Conflict(
                "no_cards_left", _("No cards are left for phones. Ask the host for one.")
            )
        return event.players.create(place=place, name=name)


def _first_free(event: Event, places: range) -> int | None:
    count, last = event.phones.aggregate(Count("place"), Max("place")).values()
    # Places go in order, so they are read one by one only if some were added below those taken.
    if last is None or last == places.start + count - 1:
        return next(iter(places[count:]), None)
    taken = set(event.phones.values_list("place", flat=True))
    return next((place for place in places if place not in taken), None)


def mark(player: Player, key: str, changes: Mapping[int, bool]) -> list[int]:
    """Takes single changes, so that two devices can mark one card. It returns all of its marks."""
    if not changes:
        return list(player.marks.get(key, []))
    with transaction.atomic():
        locked = Player.objects.select_for_update(no_key=True).filter(pk=player.pk)
        marks = locked.values_list("marks", flat=True).first() or {}
        squares = dict.fromkeys(marks.get(key, []), True) | dict(changes)
        card, _dash, attempt = key.partition("-")
        if earlier := next((each for each in marks if each.startswith(f"{card}-")), None):
            # A device that was offline may still be marking from before the round began again.
            if int(earlier.partition("-")[2]) > int(attempt):
                return []
            del marks[earlier]
        marks[key] = sorted(square for square, is_marked in squares.items() if is_marked)
        locked.update(marks=marks)
    return list(marks[key])


def key_of_marks(card: int, attempt: int) -> str:
    return f"{card}-{attempt}"
