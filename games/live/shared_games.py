"""A whole hall asks about one game, which is read once for each of its versions."""

import threading
from uuid import UUID

import cachetools
from django.http import Http404

from games.live.live_game import LiveGame
from games.models import Event
from games.models.owned import JustDeleted

_LATEST = cachetools.LRUCache[UUID, tuple[int, LiveGame]](256)
_LOCK = threading.Lock()


def as_of(event_id: UUID, version: int, event: Event | None = None) -> Event | LiveGame:
    """Returns the game, or the event if it has no cards. Threads share it, so it is only read."""
    with _LOCK:
        known, found = _LATEST.get(event_id, (None, None))
    if found and known == version:
        return found
    if (event := event or Event.objects.filter(pk=event_id).first()) is None:
        raise JustDeleted
    if not event.has_cards:
        return event
    found = LiveGame(event)
    with _LOCK:
        _LATEST[event_id] = event.play.version, found
    return found


def behind(**link: str) -> Event | LiveGame:
    """Takes the token of one of the event's links, by its name."""
    if not (found := Event.objects.filter(**link).values_list("pk", "play__version")[:1]):
        raise Http404
    return as_of(*found[0])
