"""A player's pages hold the player's own cards, and never a coming call."""

import json
import re

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.core.refusal import Refusal
from games.core.text import file_stem
from games.guests.own_cards import own_pdf
from games.live import broadcast, claiming, marking, phones, screen_files
from games.live.live_game import LiveGame
from games.live.views import looks
from games.live.views.faces import face_of
from games.live.views.waiting import not_yet
from games.models import Event, Player
from games.orders import manifests
from games.quotas import OverLimit
from games.web.pages import is_from_script, remember
from games.web.serving import Pool, served
from games.web.submissions import redirect_to_new

_PLAYERS = Player.objects.select_related("event__deal", "event__play")


@never_cache
@served(Pool.PHONES)
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button takes a card, since chat apps open links to preview them."""
    if not (event := get_object_or_404(Event, join_token=token)).has_cards:
        return not_yet(request, event)
    cookie = f"card-{event.scan_key}"
    held = request.COOKIES.get(cookie)
    if held and (player := event.phones.filter(token=held).first()):
        return redirect(player)
    context: dict[str, object] = {"live": LiveGame(event)}
    if request.method != "POST":
        return render(request, "live/join.html", context)
    try:
        player = phones.join(event, request.POST.get("name", ""))
    except Refusal as refusal:
        context |= {"problem": refusal.message, "name": request.POST.get("name", "")}
        return render(request, "live/join.html", context, status=409)
    response = redirect_to_new(request, player)
    remember(request, response, cookie, player.token, "/j/")
    return response


@require_safe
@never_cache
@served(Pool.PHONES)
def join_by_code(request: HttpRequest) -> HttpResponse:
    code = re.sub(r"[^0-9A-Z]", "", request.GET.get("code", "").upper())
    if code and (event := Event.objects.filter(join_code=code, room_for_phones__gt=0).first()):
        return redirect(event.join_path)
    return render(request, "live/join_by_code.html", {"code": code}, status=404 if code else 200)


def _player(token: str) -> Player:
    return get_object_or_404(_PLAYERS, token=token)


@require_safe
@never_cache
@served(Pool.PHONES)
def card(request: HttpRequest, token: str) -> HttpResponse:
    if not (player := _PLAYERS.filter(token=token).first()):
        return render(request, "live/gone.html", status=404)
    if not player.event.has_cards or not player.places:
        return not_yet(request, player.event)
    if not player.has_joined and request.method == "GET":
        marking.note_opened(player)
    live = playing = LiveGame(player.event)
    rounds = {str(index + 1): index for index in range(len(live.manifest.rounds))}
    if (shown := rounds.get(request.GET.get("round", ""), live.index)) != live.index:
        live = live.at_round(shown)
    own = live.dealt.cards[player.places.start : player.places.stop]
    if not (faces := [face_of(live, own[[index]]) for index in range(len(own))]):
        raise Http404
    for face in faces:
        face["key"] = marking.key_of_marks(face["number"], live.round.attempt)
        face["marks"] = json.dumps(player.marks.get(face["key"], []))
    design = live.design
    context = {
        "live": live,
        "token": token,
        "player": player,
        "faces": faces,
        "look": looks.look_of(live, "player-picture", token),
        "logo_is_free": design.logo and design.logo_place == "free" and live.rules.free,
        "has_named_columns": any(len(heading) > 2 for heading in live.headings),
    }
    if is_from_script(request):
        return render(request, "live/own_cards.html", context)
    return render(request, "live/player.html", context | {"prize": playing.prize})


@require_safe
@never_cache
@served(Pool.PHONES)
def live_state(request: HttpRequest, token: str) -> HttpResponse:
    """`bingo web` streams this itself. Under another server a phone asks again each second."""
    state = broadcast.state_of(_player(token).event)
    return HttpResponse(f"retry: 1000\ndata: {state}\n\n", content_type="text/event-stream")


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
    """Takes the squares that were marked or cleared, and answers with all of the card's marks."""
    player, key = _player(token), request.POST.get("card", "")
    own = (
        manifests.cached(player.event.deal).cards_at(player.places)
        if player.event.has_cards
        else None
    )
    if (
        not own
        or not re.fullmatch(r"\d{1,9}-\d{1,9}", key, re.ASCII)
        or int(key.partition("-")[0]) not in own.numbers
    ):
        raise Http404
    changes = {
        int(square): name == "on"
        for name in ("on", "off")
        for square in re.findall(r"\b[0-9]{1,2}\b", request.POST.get(name, ""))
    }
    return JsonResponse({"marks": marking.mark(player, key, changes)})


@require_safe
@never_cache
@served(Pool.STORAGE)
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
