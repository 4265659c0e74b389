"""Orders new cards like an earlier order's, from its games and lists as they are now.

What has been deleted since is played as it was, from the earlier event's own copy.
"""

from dataclasses import replace
from datetime import datetime
from functools import partial
from uuid import UUID

from games.cards.rounds import banners_for
from games.cards.seeds import choose_seed
from games.events import programmes
from games.events.programmes import PrintChoices
from games.library import quotas
from games.models import Event, Game, Order
from games.models.owned import JustDeleted
from games.orders import placing
from games.orders.placing import NO_KEY, IdempotentRequest
from games.plan import Plan


def order_again(earlier: Order, *, now: datetime, once: IdempotentRequest = NO_KEY) -> Order:
    """Makes a new event, whose cards are dealt afresh."""
    if placed := once.earlier_order(earlier.workspace_id):
        return placed
    event = Event.still_there(earlier.workspace_id, earlier.event_id)
    saved = Game.objects.filter(pk__in=event.rounds.values("saved_game"))
    games = {game.pk: game for game in saved if game.can_be_ordered}
    if event.occasion:
        return _programme_again(event, games, now, once)
    if game := next(iter(games.values()), None):
        plan = _game_again(event, game)
        return placing.order_game(game, plan, now=now, once=once, on_phones=event.phones_only)
    alike = Event(workspace_id=event.workspace_id, name=event.name, phones_only=event.phones_only)
    draft = _first_order_of(alike, game_id=earlier.game_id)
    ids = list(event.rounds.values_list("saved_game", flat=True))
    return placing.open_event(draft, event.plan, ids, now=now, once=once)


def _game_again(event: Event, game: Game) -> Plan:
    rounds, before = programmes.choices_of(event), event.plan
    labels, colours = [each.label for each in rounds], [each.colour for each in rounds]
    banners = banners_for(len(rounds), labels, colours, game.design.language)
    return game.plan(before.cards, banners, per_book=before.per_book, one_winner=before.one_winner)


def _programme_again(
    event: Event, games: dict[UUID, Game], now: datetime, once: IdempotentRequest
) -> Order:
    if (first := event.first_order) is None:
        raise JustDeleted
    before, frozen = event.plan, event.rounds.values_list("game", flat=True)
    has_cover = bool(before.occasion and before.occasion.has_cover)
    printing = PrintChoices(before.cards, before.per_book, has_cover, **first.design_changes)
    rounds = [
        each if each.game_id in games else replace(each, game_id=None, frozen_id=frozen_id)
        for each, frozen_id in zip(programmes.choices_of(event), frozen, strict=True)
    ]
    draft = _first_order_of(programmes.event_like(event), design_changes=first.design_changes)
    draft.event.phones_only = event.phones_only
    plan, ids = programmes.plan_of(event, printing, rounds), [each.game_id for each in rounds]
    admit = partial(quotas.admit_event, event.workspace_id)
    return placing.open_event(draft, plan, ids, now=now, once=once, admit=admit)


def _first_order_of(event: Event, **fields: object) -> Order:
    same = {"workspace_id": event.workspace_id, "name": event.name}
    return Order(event=event, seed=choose_seed(None), **same, **fields)
