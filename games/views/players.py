"""What the join link opens. A player's pages hold their own cards, and nothing of the calls."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Player
from games.night import phones
from games.night.stage import Stage, nights
from games.orders import pictures
from games.refusal import Refusal
from games.views.faces import face_of
from games.views.pages import remember


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button takes a card, since chat apps open links to preview them."""
    night = get_object_or_404(nights().exclude(order__ready_at=None), join_token=token)
    cookie = f"card-{night.scan_key}"
    if player := night.players.filter(token=request.COOKIES.get(cookie, "")).first():
        return redirect(player)
    context: dict[str, object] = {"stage": Stage(night)}
    if request.method != "POST":
        return render(request, "games/night/join.html", context)
    try:
        player = phones.join(night)
    except Refusal as refusal:
        return render(
            request, "games/night/join.html", context | {"problem": refusal.message}, status=409
        )
    response = redirect(player)
    remember(request, response, cookie, player.token, "/j/")
    return response


def _seat(token: str) -> tuple[Stage, Player]:
    player = get_object_or_404(Player, token=token)
    return Stage(nights().get(pk=player.night_id)), player


@require_safe
@never_cache
def card(request: HttpRequest, token: str) -> HttpResponse:
    stage, player = _seat(token)
    own = phones.cards_at(stage, range(player.place, player.place + 1))
    by_round = {str(index + 1): position for position, index in enumerate(own.rounds.tolist())}
    if not by_round:
        raise Http404
    shown = by_round.get(request.GET.get("round", ""), by_round[str(stage.night.round + 1)])
    context = {"stage": stage, "token": token, "face": face_of(stage, own[[shown]])}
    return render(request, "games/night/player.html", context)


@require_safe
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    stage, _ = _seat(token)
    return pictures.shown(name, [*stage.rules.pictures, stage.design.logo])
