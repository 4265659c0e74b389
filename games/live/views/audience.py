"""The audience's screen is for a projector or a screen share. It shows no answer and no control."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.play.claims import count_one_away
from games.core.play.screening import squares_in_play
from games.live import screen_files
from games.live.live_game import LiveGame
from games.live.views import looks
from games.live.views.caller import screen_state
from games.live.views.waiting import not_yet
from games.models import Event
from games.web.serving import Pool, served


@require_safe
@never_cache
@served(Pool.HOST)
def screen(request: HttpRequest, token: str) -> HttpResponse:
    event = get_object_or_404(Event, screen_token=token)
    if request.GET.get("version") == str(event.play.screen_version):
        return HttpResponse(status=204)
    if not event.has_cards:
        return not_yet(request, event)
    live = LiveGame(event)
    squares, called = squares_in_play(live.dealt, live.in_play), live.round.called
    one_away = count_one_away(live.rules, squares, live.prize, called) if called else None
    context = {"live": live, "token": token, "one_away": one_away, **screen_state(live, True)}
    context["look"] = looks.look_of(live, "audience-picture", token)
    return render(request, "live/audience.html", context)


@require_safe
@served(Pool.STORAGE)
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    live = LiveGame(get_object_or_404(Event, deal__is_ready=True, screen_token=token))
    return screen_files.shown(live, name)
