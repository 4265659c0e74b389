"""The join link opens a player's pages. They hold the player's cards, and nothing of the calls."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.events import phones
from games.events.live_game import LiveGame
from games.files import pictures
from games.models import Event, Player
from games.refusal import Refusal
from games.views.faces import face_of
from games.views.pages import not_yet, remember


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button takes a card, since chat apps open links to preview them."""
    if not (event := get_object_or_404(Event, join_token=token)).is_printed:
        return not_yet(request, event)
    cookie = f"card-{event.scan_key}"
    held = request.COOKIES.get(cookie)
    if held and (player := event.players.filter(token=held).first()):
        return redirect(player)
    context: dict[str, object] = {"live": LiveGame(event)}
    if request.method != "POST":
        return render(request, "games/night/join.html", context)
    try:
        player = phones.join(event)
    except Refusal as refusal:
        return render(
            request, "games/night/join.html", context | {"problem": refusal.message}, status=409
        )
    response = redirect(player)
    remember(request, response, cookie, player.token, "/j/")
    return response


def _seat(token: str) -> tuple[LiveGame, Player]:
    player = get_object_or_404(Player.objects.select_related("event"), token=token)
    return LiveGame(player.event), player


@require_safe
@never_cache
def card(request: HttpRequest, token: str) -> HttpResponse:
    live, player = _seat(token)
    own = phones.cards_at(live, range(player.place, player.place + 1))
    by_round = {str(index + 1): position for position, index in enumerate(own.rounds.tolist())}
    if not by_round:
        raise Http404
    shown = by_round.get(request.GET.get("round", ""), by_round[str(live.event.round_index + 1)])
    face = face_of(live, own[[shown]])
    context = {"live": face["live"], "token": token, "face": face}
    return render(request, "games/night/player.html", context)


@require_safe
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    live, _ = _seat(token)
    return pictures.shown(name, live.pictures)
