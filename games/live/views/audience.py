"""The audience's screen is for a projector or a screen share. It shows no answer and no control."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.play.claims import count_one_away
from games.core.play.screening import squares_in_play
from games.live import hearing, screen_files, shared_games, spotlight
from games.live.live_game import LiveGame
from games.live.ticking import photos
from games.live.views import desk, looks
from games.live.views.screens import screen_state
from games.live.views.waiting import not_yet
from games.models import Event
from games.web.serving import Pool, served


@require_safe
@never_cache
@served(Pool.SCREENS)
def screen(request: HttpRequest, token: str) -> HttpResponse:
    if isinstance(live := shared_games.behind(screen_token=token), Event):
        return not_yet(request, live)
    if live.is_ticked_by_players:
        return desk.leaderboard(request, live, token)
    squares, called = squares_in_play(live.dealt, live.in_play), live.state.round.called
    one_away = count_one_away(live.rules, squares, live.prize, called) if called else None
    context = {"live": live, "token": token, "one_away": one_away, **screen_state(live, True)}
    context["is_claimed"] = bool(hearing.true_claims(live))
    context["look"] = looks.look_of(live, "audience-picture", token)
    return render(request, "live/audience.html", context)


@require_safe
@served(Pool.STORAGE)
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    live = LiveGame(get_object_or_404(Event, deal__is_ready=True, screen_token=token))
    return screen_files.shown(live, name)


@require_safe
@served(Pool.STORAGE)
def photo(request: HttpRequest, token: str, name: str) -> HttpResponse:
    """The room sees only the photo that the host has put on the screen."""
    live = LiveGame(get_object_or_404(Event, deal__is_ready=True, screen_token=token))
    if not (shown := spotlight.proof_in(live)) or shown.photo != name:
        raise Http404
    return photos.shown(name, player__event=live.event)
