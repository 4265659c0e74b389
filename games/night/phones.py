"""Cards on phones. A player takes one place, and has that place's card in every round.

Setting aside and taking back are changes to the game, made within `calling.changing`.
"""

from django.db import transaction
from django.db.models import Max, Min
from django.utils.translation import gettext as _

from games.cards.manifest import Cards
from games.models import Night, Player
from games.night.stage import Stage
from games.refusal import Refusal


def set_aside(stage: Stage, first: int | None, last: int | None) -> None:
    """These places, from 1, are for phones. With none, nobody can join."""
    if first is not None or last is not None:
        most = len(stage.round.cards)
        if first is None or last is None or not 1 <= first <= last <= most:
            message = _("Give a first and a last card, from 1 to %(most)d.")
            raise Refusal("phones_from", message % {"most": most})
    low, high = stage.night.players.aggregate(Min("place"), Max("place")).values()
    stage.night.phones_from, stage.night.phones_to = first, last
    if low is not None and not (
        low in stage.night.phone_places and high in stage.night.phone_places
    ):
        message = _(
            "Phones hold cards from %(low)d to %(high)d. Keep those in, or take them back first."
        )
        raise Refusal("phones_from", message % {"low": low + 1, "high": high + 1})


def take_back(stage: Stage) -> None:
    stage.night.players.all().delete()


def join(night: Night) -> Player:
    with transaction.atomic():
        locked = Night.objects.select_for_update().filter(pk=night.pk).first()
        places = locked.phone_places if locked else range(0)
        taken = set(night.players.values_list("place", flat=True))
        place = next((place for place in places if place not in taken), None)
        if place is None:
            raise Refusal("status", _("No cards are left for phones. Ask the host for one."))
        return night.players.create(place=place)


def cards_at(stage: Stage, places: range) -> Cards:
    cards = stage.manifest.cards
    return cards[(places.start <= cards.places) & (cards.places < places.stop)]
