"""A player's pages hold the player's own cards, and never a coming call."""

import json
from functools import lru_cache
from itertools import chain

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.core.cards.marking import BY_PLAYERS
from games.core.refusal import Refusal
from games.core.text import file_stem
from games.guests.own_cards import own_pdf
from games.live import claiming, marking, screen_files, shared_games, taps
from games.live.live_game import Call, LiveGame
from games.live.ticking.photos import PHOTO_MB
from games.live.views import looks, ticking
from games.live.views.faces import face_of
from games.live.views.waiting import not_yet
from games.models import Event, Player, Round
from games.models.player import key_of_marks
from games.quotas import OverLimit
from games.web.pages import is_from_script
from games.web.serving import Pool, served

_LONGEST_JSON = 2**16
_PLAYERS = Player.objects.select_related("event__deal", "event__play")
# A hall asks for its cards all at once, and whole rows take several times as long to read.
_OF_A_CARDS_PAGE = (
    "event",
    "event__play__version",
    "marks",
    "name",
    "group",
    "holding__start",
    "holding__stop",
)


def _player(token: str) -> Player:
    return get_object_or_404(_PLAYERS, token=token)


@require_safe
@never_cache
@served(Pool.PHONES)
def card(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := Player.objects.filter(token=token).values_list(*_OF_A_CARDS_PAGE)):
        return render(request, "live/gone.html", status=404)
    event, version, marks, name, group = found[0][:5]
    if isinstance(playing := shared_games.as_of(event, version), Event):
        return not_yet(request, playing)
    if not (places := [n for *_own, start, stop in found if stop for n in range(start, stop)]):
        return not_yet(request, playing.event)
    live = playing
    rounds = {str(index + 1): index for index in range(len(live.manifest.rounds))}
    if (shown := rounds.get(request.GET.get("round", ""), live.index)) != live.index:
        live = live.at_round(shown)
    own = live.dealt.cards.at(places)
    if not (faces := [face_of(live, own[[index]]) for index in range(len(own))]):
        raise Http404
    for face in faces:
        face["key"] = key_of_marks(face["number"], live.round.attempt)
        face["marks"] = json.dumps(marks.get(face["key"], []))
        for square in chain(*face["rows"]):
            call = square["call"]
            square["html"] = _square(
                call, live.rules.has_numbers, live.design.stack_fractions, call.picture and token
            )
    design = live.design
    context = {
        "live": live,
        "token": token,
        "player": {"name": name, "group": group},
        "faces": faces,
        "own_cards": " ".join(map(str, live.manifest.cards.numbers_at(places))),
        "look": looks.look_of(live, "player-picture", token),
        "logo_is_free": design.logo and design.logo_place == "free" and live.rules.free,
        "has_named_columns": any(len(heading) > 2 for heading in live.headings),
    }
    if is_from_script(request):
        return render(request, "live/own_cards.html", context)
    if playing.is_ticked_by_players and live is playing:
        return ticking.page(request, live, context)
    return render(
        request, "live/player.html", context | {"prize": playing.prize, "marking": playing.marking}
    )


@lru_cache(maxsize=20_000)
def _square(call: Call, is_number: bool, stacked: bool, token: str) -> str:
    """Every card of a round is made of the same few."""
    context = {"call": call, "is_number": is_number, "stacked": stacked, "token": token}
    return render_to_string("live/own_square.html", context)


# A player's link is the secret, and works without a cookie.
@csrf_exempt
@require_POST
@served(Pool.CLAIMS)
def bingo(request: HttpRequest, token: str) -> HttpResponse:
    try:
        answer = claiming.claim(_player(token), timezone.now(), request.POST.get("prize", ""))
    except Refusal as refusal:
        told, status = (
            {"won": False, "code": refusal.code, "message": refusal.message},
            refusal.http_status,
        )
        headers = {"Retry-After": str(refusal.seconds)} if isinstance(refusal, OverLimit) else {}
    else:
        told, status, headers = answer._asdict(), 200, {}
    if request.get_preferred_type(["application/json", "text/html"]) != "text/html":
        return JsonResponse(told, status=status, headers=headers)
    messages.add_message(
        request, messages.SUCCESS if told["won"] else messages.WARNING, str(told["message"])
    )
    return redirect("player", token)


@csrf_exempt
@require_POST
@served(Pool.PHONES)
def marks(request: HttpRequest, token: str) -> HttpResponse:
    """`bingo web` saves these itself, in batches, as it does a single mark."""
    return _saved(taps.read_form(token, request.POST.dict()))


def _ticks_their_own(token: str) -> bool:
    return Round.objects.filter(event__players__token=token, marking=BY_PLAYERS).exists()


@csrf_exempt
@require_POST
@served(Pool.PHONES, body_mb=PHOTO_MB + 1, is_link_trusted=_ticks_their_own)
def mark(request: HttpRequest, token: str) -> HttpResponse:
    if request.content_type != "multipart/form-data":
        return _saved(taps.read_json(token, request.read(_LONGEST_JSON)))
    try:
        return _saved(ticking.mark_with_photo(request, token))
    except Refusal as refusal:
        return ticking.refused(refusal)


def _saved(sent: taps.Taps | taps.Reply) -> HttpResponse:
    reply = marking.save([sent])[0] if isinstance(sent, taps.Taps) else sent
    return JsonResponse(reply.body, status=reply.status)


@require_safe
@never_cache
@served(Pool.PRINTING)
def pdf(request: HttpRequest, token: str) -> HttpResponse:
    player = _player(token)
    if not player.event.has_cards or not player.places:
        return not_yet(request, player.event)
    name = f"{file_stem(f'{player.event.name} {player.name}')}.pdf"
    headers = {"Content-Disposition": content_disposition_header(False, name)}
    return HttpResponse(own_pdf(player), content_type="application/pdf", headers=headers)


@require_safe
@served(Pool.STORAGE)
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return screen_files.shown(LiveGame(_player(token).event), name)
