"""Moves a list, game or event to another workspace, with all that it rests on."""

import json
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db.models import F, Q
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.events import deletion
from games.guests import unsubscribing
from games.library import quotas
from games.models import (
    Event,
    Game,
    Letter,
    LogEntry,
    Order,
    PictureUse,
    Play,
    Round,
    WordList,
    Workspace,
)
from games.models.log import Actor
from games.models.roles import Action
from games.models.workspace import workspace_locked
from games.teams import locking_out

Movable = WordList | Game | Event


@dataclass(frozen=True)
class Load:
    """Names what moves. What stays behind and rests on any of it gets a copy."""

    lists: set[UUID]
    games: set[UUID]
    events: set[UUID]
    copied_lists: set[UUID]
    copied_games: set[UUID]


def load_of(thing: Movable) -> Load:
    events = _series_of(thing) if isinstance(thing, Event) else set()
    games = {thing.pk} if isinstance(thing, Game) else _games_used(Q(event__in=events))
    lists = {thing.pk} if isinstance(thing, WordList) else _lists_used(Q(pk__in=games))
    staying = Q(event__workspace=thing.workspace_id) & ~Q(event__in=events)
    copied_games = games & _games_used(staying)
    left = Q(workspace=thing.workspace_id) & ~Q(pk__in=games - copied_games)
    return Load(lists, games, events, lists & _lists_used(left), copied_games)


def _series_of(event: Event) -> set[UUID]:
    """Weeks that avoid each other's cards must stay together, or those could come again."""
    found, newest = {event.pk}, {event.pk}
    while newest:
        links = Event.avoid.through.objects.filter(
            Q(from_event__in=newest) | Q(to_event__in=newest)
        )
        newest = {pk for pair in links.values_list("from_event", "to_event") for pk in pair} - found
        found |= newest
    return found


def _games_used(of_events: Q) -> set[UUID]:
    in_rounds = Round._base_manager.filter(of_events).values_list("saved_game", flat=True)
    ordered = Order.objects.filter(of_events).values_list("game", flat=True)
    return {pk for pk in (*in_rounds.order_by().distinct(), *ordered.distinct()) if pk}


def _lists_used(of_games: Q) -> set[UUID]:
    return {pk for pk in Game.objects.filter(of_games).values_list("word_list", flat=True) if pk}


def move(thing: Movable, target_id: int, by: Actor) -> None:
    """Everything keeps its id, and so its links. Out of a team, its members' links are renewed."""
    if (source_id := thing.workspace_id) == target_id:
        return
    with workspace_locked(source_id, target_id):
        load = load_of(type(thing).still_there(source_id, thing.pk))
        lists, events = (
            WordList.objects.filter(pk__in=load.lists),
            Event.objects.filter(pk__in=load.events),
        )
        deletion.lock_whole(events)
        # A worker looks for its event in the workspace that the order had when it began.
        if Order.objects.filter(event__in=events, status__in=Order.IN_FLIGHT).exists():
            message = _("Its cards are being made just now. Move it once they are ready.")
            raise Conflict("in_flight", message)
        with quotas.admitting_arrivals(target_id):
            _leave_copies(load, source_id)
            _move_events(load.events, Workspace.objects.get(pk=source_id), target_id, by)
            Game.objects.filter(pk__in=load.games).update(workspace=target_id)
            lists.update(workspace=target_id)
        if Workspace.objects.filter(pk=source_id, account=None).exists():
            locking_out.renew_links(lists, events, set(Action), by)


def _leave_copies(load: Load, source_id: int) -> None:
    for game in Game.one_by_one(load.copied_games):
        original, game.pk = game.pk, uuid4()
        game.save(force_insert=True)
        PictureUse.record(game.design.files, game=game)
        staying = ~Q(event__in=load.events)
        Round._base_manager.filter(staying, saved_game=original).update(saved_game=game)
        Order.objects.filter(staying, game=original).update(game=game)
        # An order that is yet to deal again names its games too.
        for order in Order.objects.filter(staying, workspace=source_id, redeal__isnull=False):
            renamed = json.dumps(order.redeal).replace(str(original), str(game.pk))
            Order.objects.filter(pk=order.pk, redeal__isnull=False).update(
                redeal=json.loads(renamed)
            )
    for words in WordList.one_by_one(load.copied_lists):
        original, words.pk, words.share_token = words.pk, uuid4(), None
        words.save(force_insert=True)
        PictureUse.record(words.contents.pictures, word_list=words)
        Game.of(source_id).filter(word_list=original).exclude(pk__in=load.games).update(
            word_list=words
        )


def _move_events(ids: set[UUID], source: Workspace, target_id: int, by: Actor) -> None:
    orders = Order.objects.filter(event__in=ids)
    # What an account did by itself may name nobody, and would pass to the team's sponsor.
    orders.filter(placed_by=None).update(placed_by=source.account_id)
    Letter.objects.filter(event__in=ids, written_by=None).update(written_by=source.account_id)
    # Two scripts may have chosen the same Idempotency-Key.
    taken = Order.objects.filter(workspace=target_id).values("request_key")
    for pk in list(orders.filter(request_key__in=taken).values_list("pk", flat=True)):
        Order.objects.filter(pk=pk).update(request_key=uuid4().hex)
    orders.update(workspace=target_id)
    Event.objects.filter(pk__in=ids).update(workspace=target_id)
    # A web process keeps each event that is in play until its version rises.
    Play.objects.filter(event__in=ids).update(version=F("version") + 1)
    for event in Event.one_by_one(ids):
        unsubscribing.follow_move(event, source.pk)
        event.record(by, LogEntry.Kind.MOVED)
