"""Serves what a player's page needs besides the card, where players tick their own squares."""

import re
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.core.cards.marking import PERSON
from games.core.refusal import Refusal
from games.guests import invitations
from games.live import awarding, broadcast, marking, shared_games, taps
from games.live.live_game import LiveGame
from games.live.ticking import photos, proofs, sheets
from games.models import Event, Player
from games.models.proof import LONGEST_NOTE
from games.quotas import OverLimit
from games.web.links import for_the_room
from games.web.pages import KEEPS_A_CARD, qr_code, remember
from games.web.serving import Pool, served


def cookie_of(event: Event) -> str:
    return f"card-{event.scan_key}"


def page(request: HttpRequest, live: LiveGame, context: dict[str, object]) -> HttpResponse:
    player = get_object_or_404(Player, token=context["token"])
    code = str(live.dealt.cards.codes[player.places[0]])
    facts = {
        "proof": live.design.proof,
        "prizes": [
            {
                "key": awarding.key_of(live, index),
                "pattern": prize.name,
                "title": prize.title,
                "picture": prize.picture,
                "groups": prize.groups,
                "needed": prize.needed,
            }
            for index, prize in enumerate(live.prizes)
        ],
        "refusals": proofs.REFUSALS,
        "ended": live.play.ended,
        # This is read before the sheet, so that the page misses nothing in between.
        **broadcast.about_ticking(live),
        "sheet": sheets.sheet_of(live, player, timezone.now()),
    }
    context |= {"facts": facts, "longest_note": LONGEST_NOTE, "link": for_the_room(request.path)}
    context["can_be_mailed"] = invitations.may_ask_for_link(player)
    if live.design.proof == PERSON:
        address = for_the_room(reverse("meet", args=[live.event.scan_key, code]))
        context |= {"own_code": code, "own_qr": qr_code(address)}
    response = render(request, "live/ticking.html", context)
    # Each visit renews these, so the join link and another's code lead here for as long as it runs.
    for path in ("/j/", "/m/"):
        remember(request, response, cookie_of(live.event), player.token, path, KEEPS_A_CARD)
    return response


@require_safe
@never_cache
@served(Pool.PHONES)
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    player = get_object_or_404(Player, token=token)
    live = shared_games.behind(players__token=token)
    if not (isinstance(live, LiveGame) and player.places):
        raise Http404
    return JsonResponse(sheets.sheet_of(live, player, timezone.now()))


@require_safe
@never_cache
@served(Pool.PHONES)
def meet(request: HttpRequest, key: str, code: str) -> HttpResponse:
    """A player's QR code leads here. It takes whoever scans it to their own card, to use it."""
    event, code = get_object_or_404(Event, scan_key=key), re.sub(r"\W", "", code)[:10]
    if own := event.players.filter(token=request.COOKIES.get(cookie_of(event), "")).first():
        return redirect(f"{own.get_absolute_url()}#{urlencode(_about_the_code(event, code))}")
    return render(request, "live/met.html", {"code": code})


def _about_the_code(event: Event, code: str) -> dict[str, str]:
    live = shared_games.as_of(event.pk, event.play.version, event)
    if isinstance(live, Event) or live.design.proof != PERSON:
        return {"met": code}
    signer = proofs.signer_with(event, live.manifest, live.index, code)
    return {"met": code, "name": signer.name if signer else ""}


def mark_with_photo(request: HttpRequest, token: str) -> taps.Reply:
    if isinstance(sent := taps.read_multipart(token, request.POST.dict()), taps.Reply):
        return sent
    if (file := request.FILES.get("photo")) and sent.square and sent.square.is_marked:
        if refusal := marking.refusal_of_photo(sent):
            return refusal
        player = get_object_or_404(Player, token=token)
        name = photos.receive(player, file.name or "photo", file.read(), timezone.now())
        offered = sent.square.offered._replace(photo=name)
        sent = sent._replace(square=sent.square._replace(offered=offered))
    return marking.save([sent])[0]


@require_safe
@served(Pool.STORAGE)
def photo(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return photos.shown(name, player__token=token)


@csrf_exempt
@require_POST
@served(Pool.JOINS)
def mail(request: HttpRequest, token: str) -> HttpResponse:
    player = get_object_or_404(Player, token=token)
    try:
        invitations.send_own_link(player, request.POST.get("email", ""), now=timezone.now())
    except Refusal as refusal:
        return refused(refusal)
    return JsonResponse({}, status=202)


def refused(refusal: Refusal) -> JsonResponse:
    headers = {"Retry-After": str(refusal.seconds)} if isinstance(refusal, OverLimit) else {}
    told = taps.refusal(refusal.http_status, refusal.code, refusal.message).body
    return JsonResponse(told, status=refusal.http_status, headers=headers)
