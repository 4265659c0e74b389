"""The join link opens a player's pages. They hold the player's cards, and nothing of the calls."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.events import phones
from games.events.live_game import LiveGame
from games.files import pictures
from games.guests.own_cards import own_pdf
from games.models import Event, Player
from games.orders.files import file_stem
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
    if held and (player := event.phones.filter(token=held).first()):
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


def _player(token: str) -> Player:
    return get_object_or_404(Player.objects.select_related("event"), token=token)


@require_safe
@never_cache
def card(request: HttpRequest, token: str) -> HttpResponse:
    player = _player(token)
    if not player.event.is_printed or player.place is None:
        return not_yet(request, player.event)
    if not player.has_joined and request.method == "GET":
        Player.objects.filter(pk=player.pk).update(has_joined=True)
    live = LiveGame(player.event)
    rounds = {str(index + 1): index for index in range(len(live.manifest.rounds))}
    if (shown := rounds.get(request.GET.get("round", ""), live.index)) != live.index:
        live = live.at_round(shown)
    own = live.dealt.cards[player.places.start : player.places.stop]
    if not (faces := [face_of(live, own[[index]]) for index in range(len(own))]):
        raise Http404
    context = {"live": live, "token": token, "player": player, "faces": faces}
    return render(request, "games/night/player.html", context)


@require_safe
@never_cache
def pdf(request: HttpRequest, token: str) -> HttpResponse:
    player = _player(token)
    if not player.event.is_printed or player.place is None:
        return not_yet(request, player.event)
    name = f"{file_stem(f'{player.event.name} {player.name}')}.pdf"
    headers = {"Content-Disposition": content_disposition_header(False, name)}
    return HttpResponse(own_pdf(player), content_type="application/pdf", headers=headers)


@require_safe
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return pictures.shown(name, LiveGame(_player(token).event).pictures)
