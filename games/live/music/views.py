"""Serves the caller's screen its songs, and hears from it. No answer here holds a coming call."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from pydantic import TypeAdapter, ValidationError

from games.core.clips import Clip, as_object
from games.core.refusal import Refusal
from games.core.text import one_line, whole_number
from games.events import songs
from games.live.finding import game_of_host
from games.live.music import playing
from games.models import Event
from games.web.event_views import with_event
from games.web.serving import Pool, served

_LONGEST_NAME = 40
_FINDS = TypeAdapter(list[tuple[int, str, str]])


@require_safe
@never_cache
@served(Pool.SCREENS)
def listing(request: HttpRequest, token: str) -> HttpResponse:
    """Gives each song once, and for each round with sounds the place of each value's song."""
    live = game_of_host(token)
    places: dict[tuple[str, Clip | None], int] = {}
    found, rounds = list[dict[str, object]](), dict[int, list[int]]()
    for index, own in songs.songs_of(live.event, live.rounds_with_sounds).items():
        for song in own:
            if places.setdefault((song.label, song.listed), len(found)) == len(found):
                found.append(_described(song) | {"round": index})
        rounds[index] = [places[song.label, song.listed] for song in own]
    return JsonResponse({"songs": found, "rounds": rounds})


def _described(song: songs.Song) -> dict[str, object]:
    return {
        "label": song.label,
        "title": song.lines.text,
        "artist": song.lines.second_line,
        "clue": song.clue,
        "clip": as_object(song.clip),
        "isChosen": song.is_chosen,
        "isConfirmed": song.is_confirmed,
    }


def _finds_in(sent: object) -> list[tuple[int, str, str]]:
    try:
        return _FINDS.validate_json(str(sent))
    except ValidationError:
        raise Refusal("found", _("The rows arrived damaged. Reload the page.")) from None


# As on the caller's screen itself, the link is the secret.
@csrf_exempt
@require_POST
@served(Pool.SCREENS)
def choose(request: HttpRequest, token: str) -> HttpResponse:
    event, sent = game_of_host(token).event, request.POST
    song = (event, whole_number(sent.get("round", "")), sent.get("label", ""))
    try:
        if "found" in sent:
            songs.note_found(event, _finds_in(sent["found"]))
            return JsonResponse({})
        if "forget" in sent:
            return JsonResponse(_described(songs.forget_choice(*song)))
        clip = Clip.typed(*(sent.get(part, "") for part in Clip._fields))
        chosen = songs.choose_clip(*song, clip, is_confirmed="confirm" in sent)
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.message}, status=refusal.http_status)
    return JsonResponse(_described(chosen))


@csrf_exempt
@require_POST
@served(Pool.SCREENS)
def hear(request: HttpRequest, token: str) -> HttpResponse:
    """These do not wait in line with the host's presses, and never hold one up."""
    live, sent = game_of_host(token), request.POST
    screen, status = one_line(sent.get("screen", "")[:_LONGEST_NAME]), sent.get("status", "")
    if status == "gone":
        playing.leave(live, screen)
    elif status == "here":
        playing.play_on_screen(live, screen)
    else:
        seconds = whole_number(sent.get("seconds", ""))
        playing.report(live, screen, sent.get("call", ""), status, seconds, timezone.now())
    return HttpResponse(status=204)


@with_event
@require_POST
def save_in_lists(request: HttpRequest, event: Event) -> HttpResponse:
    songs.save_in_lists(event)
    messages.success(request, _("The list now has the files and times from the sound check."))
    return redirect(f"{event.get_absolute_url()}#host-link")
