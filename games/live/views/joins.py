"""The join link and the join code lead a phone to a card of its own."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.refusal import Refusal
from games.live import joining, shared_games
from games.live.views.ticking import cookie_of
from games.live.views.waiting import not_yet
from games.models import Event
from games.quotas import OverLimit
from games.web.pages import KEEPS_A_CARD, remember
from games.web.serving import Pool, served
from games.web.submissions import showing_of
from games.web.visitors import network_of


@never_cache
@served(Pool.JOINS)
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button takes a card, since chat apps open links to preview them."""
    if isinstance(live := shared_games.behind(join_token=token), Event):
        return not_yet(request, live)
    event = live.event
    cookie = cookie_of(event)
    held = request.COOKIES.get(cookie)
    if held and (player := event.players.filter(token=held).first()):
        return redirect(player)
    if request.method != "POST":
        return render(request, "live/join.html", {"live": live})
    name, form = request.POST.get("name", ""), " ".join(showing_of(request) or ())
    try:
        player = joining.join(event, name, timezone.now(), form, network_of(request))
    except Refusal as refusal:
        return _refused(request, "live/join.html", {"live": live, "name": name}, refusal)
    response = redirect(player)
    remember(request, response, cookie, player.token, "/j/", KEEPS_A_CARD)
    return response


@require_safe
@never_cache
@served(Pool.JOINS)
def join_by_code(request: HttpRequest) -> HttpResponse:
    code = re.sub(r"[^0-9A-Z]", "", request.GET.get("code", "").upper())
    try:
        event = code and joining.event_with_code(code, network_of(request), timezone.now())
    except OverLimit as refusal:
        return _refused(request, "live/join_by_code.html", {"code": code}, refusal)
    if event:
        return redirect(event.join_path)
    return render(request, "live/join_by_code.html", {"code": code}, status=404 if code else 200)


def _refused(
    request: HttpRequest, template: str, context: dict[str, object], refusal: Refusal
) -> HttpResponse:
    response = render(request, template, context | {"problem": refusal.message}, status=409)
    if isinstance(refusal, OverLimit):
        response.status_code, response["Retry-After"] = refusal.http_status, refusal.seconds
    return response
