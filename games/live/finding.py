"""Finds the game that a request is about."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.live.live_game import LiveGame
from games.models import Event
from games.web import access
from games.web.api.event_routes import event_at


def game_of_host(token: str) -> LiveGame:
    return LiveGame(get_object_or_404(Event, deal__is_ready=True, host_token=token))


def game_in_api(request: HttpRequest, id: UUID) -> LiveGame:
    return LiveGame(event_at(request, id), access.actor(request))
