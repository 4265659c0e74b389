"""The audience's screen is for a projector or a screen share. It shows no answer and no control."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.events.live_game import LiveGame
from games.files import pictures
from games.models import Event
from games.views.caller import screen_state
from games.views.pages import not_yet


@require_safe
@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    event = get_object_or_404(Event, screen_token=token)
    if request.GET.get("version") == str(event.version):
        return HttpResponse(status=204)
    if not event.is_printed:
        return not_yet(request, event)
    live = LiveGame(event)
    # The room has to recognise a song, so its name shows only once the next is playing.
    is_listening = bool(live.rules.second_lines and not live.rules.clues and live.round.called)
    if is_listening:
        live.round.called.pop()
    context = {"live": live, "token": token, "is_listening": is_listening, **screen_state(live)}
    return render(
        request, "games/night/audience.html", context | {"picture_route": "audience-picture"}
    )


@require_safe
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    live = LiveGame(get_object_or_404(Event, is_printed=True, screen_token=token))
    return pictures.shown(name, live.pictures)
