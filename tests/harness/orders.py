"""Places and changes orders as an organiser would, with no request."""

from dataclasses import replace

from django.utils import timezone

from games.core.cards.rounds import banners_for
from games.events import deletion, ordering, retrying
from games.events.drafts import AS_IN_THE_GAME, Draft
from games.models.log import Actor
from games.orders.placing import Placement

ORGANISER = Actor("organiser")


def placement(now=None):
    return Placement(ORGANISER, now or timezone.now())


def order_game(game, cards, rounds=1, *, now=None, seed="", one_winner=False, **choices):
    draft = Draft.of_game(game, banners_for(rounds))
    draft.event.one_winner = one_winner
    choices = replace(AS_IN_THE_GAME, cards=cards, **choices)
    return ordering.order_cards(draft, choices, placement(now), seed=seed)


def cancel(order):
    retrying.cancel(order, ORGANISER)


def retry(order):
    retrying.retry(order, ORGANISER, timezone.now())


def delete_order(order):
    deletion.delete_order(order, ORGANISER)
