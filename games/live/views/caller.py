"""The host link opens the caller's screen. It needs no sign-in."""

import math

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from games.core.cards.ranges import as_ranges
from games.core.clips import SOUND_TYPES
from games.core.refusal import Refusal
from games.events import holdings, in_play
from games.live import (
    hearing,
    joining,
    mending,
    phones,
    results,
    screen_files,
)
from games.live.finding import game_of_host
from games.live.host_actions import act
from games.live.live_game import LiveGame
from games.live.ticking import photos
from games.live.ticking.desk import key_of
from games.live.views import desk
from games.live.views.looks import host_fonts
from games.live.views.screens import screen_state
from games.live.views.waiting import not_yet
from games.models import Event, Player
from games.models.log import HOST, Actor
from games.web import spaces
from games.web.pages import is_from_script, remember
from games.web.serving import Pool, served

_TIMER_SECONDS = (3, 5, 8, 10, 15, 20, 30, 60)
_CLIP_SECONDS = (5, 10, 15, 20, 30, 45, 60)
_MOST_PLAYERS_SHOWN = 100


def _actor(request: HttpRequest, event: Event) -> Actor:
    """A team's history names a member who is signed in. Anyone else with the link is the host."""
    if request.method == "POST" and request.user.is_authenticated:
        space = spaces.holding(request, event.workspace_id)
        return Actor("host", request.user.pk) if space and space.team else HOST
    return HOST


# The link is the secret. A form's token would add nothing, and ends with any sign-in or sign-out.
@csrf_exempt
@never_cache
@served(Pool.HOST)
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """A script gets only the parts of the page that change."""
    event = get_object_or_404(Event, host_token=token)
    if not event.has_cards:
        return not_yet(request, event)
    live, problem, notes = LiveGame(event, _actor(request, event)), "", []
    if request.method == "POST":
        try:
            notes = act(live, request.POST)
        except Refusal as refusal:
            live, problem = game_of_host(token), refusal.message
        if not is_from_script(request):
            messages.error(request, problem)
            for note in notes:
                messages.warning(request, note)
            return redirect(request.path)
    context: dict[str, object] = {"live": live, "token": token, "problem": problem}
    if live.is_called:
        response = _callers_page(request, live, context, notes)
    else:
        response = desk.host_page(request, live, context, notes)
    if not is_from_script(request):
        # The cookie marks this device as a host's, for when it scans a card's QR code.
        remember(request, response, "host", token, live.event.scan_path)
    return response


def _callers_page(
    request: HttpRequest, live: LiveGame, context: dict[str, object], notes: list[str]
) -> HttpResponse:
    context |= screen_state(live)
    claims, doubts = hearing.waiting(live), mending.doubts(live)
    context |= {
        "last_award": next(reversed(live.record.award_ids), None),
        "claims": claims,
        "silent": hearing.silent_winners(live, claims),
        "doubts": doubts,
        "raffles": results.raffles_of(live.event) if live.event.has_price else [],
        "round_key": key_of(live),
        "notes": [note for note in notes if note not in doubts],
    }
    # The host is at the door until the first call, and the check is too slow for every press.
    if not live.round.called:
        context["tie_warnings"] = in_play.warnings_about_ties(live.event, live.manifest)
    if is_from_script(request):
        return render(request, "live/update.html", context)
    context |= {"timers": _TIMER_SECONDS, "emoji_fonts": host_fonts(live, live.event.host_token)}
    context["has_tickets"] = any(game.rules.strip for game in live.manifest.programme)
    context |= {"sound_types": SOUND_TYPES, "clip_lengths": _CLIP_SECONDS}
    return render(request, "live/caller.html", context)


@require_safe
@never_cache
@served(Pool.HOST)
def players(request: HttpRequest, token: str) -> HttpResponse:
    live, query = game_of_host(token), request.GET.get("q", "").strip().casefold()
    joined = live.event.players.exclude(is_guest=True, has_joined=False).exclude(holding=None)
    numbers = live.dealt.cards.numbers.tolist()
    rows = [
        (player, as_ranges(numbers[place] for place in player.places))
        for player in joined.order_by("-pk").defer("marks")
    ]
    found = [(player, card) for player, card in rows if _matches(player, numbers, query)]
    context = {
        "count": len(rows),
        "event": live.event,
        "is_full": live.event.phones.count() >= (phones.room_of(live.event) or math.inf),
        "has_phones": bool(holdings.places_for_phones(live.event)),
        "unopened": joining.unopened(live.event).count(),
        "shown": found[:_MOST_PLAYERS_SHOWN],
        "more": len(found[_MOST_PLAYERS_SHOWN:]),
    }
    return render(request, "live/players.html", context)


def _matches(player: Player, numbers: list[int], query: str) -> bool:
    return query in " ".join([player.name, *(str(numbers[n]) for n in player.places)]).casefold()


@require_safe
@served(Pool.STORAGE)
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return screen_files.shown(game_of_host(token), name)


@require_safe
@served(Pool.STORAGE)
def photo(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return photos.shown(name, player__event__host_token=token)
