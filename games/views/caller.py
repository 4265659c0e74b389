"""The host link opens the caller's screen, and claims. It needs no sign-in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.events import calling, in_play
from games.events.board import board_of
from games.events.live_game import LiveGame
from games.files import pictures
from games.models import Event
from games.play.claims import explain
from games.refusal import Refusal
from games.views.faces import face_of
from games.views.pages import not_yet, qr_code, remember

_TIMER_SECONDS = (3, 5, 8, 10, 15, 20, 30, 60)


def _live(token: str) -> LiveGame:
    return LiveGame(get_object_or_404(Event, is_printed=True, host_token=token))


def _from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """A script sends the version that it shows, and gets the parts of the page if that is stale."""
    event = get_object_or_404(Event, host_token=token)
    if request.GET.get("version") == str(event.version):
        return HttpResponse(status=204)
    if not event.is_printed:
        return not_yet(request, event)
    live, problem = LiveGame(event), ""
    if request.method == "POST":
        try:
            with calling.changing(live):
                _act(live, request.POST)
        except Refusal as refusal:
            live, problem = _live(token), refusal.message
        if not _from_script(request):
            messages.error(request, problem)
            return redirect(request.path)
    context = {"live": live, "token": token, "problem": problem, **screen_state(live)}
    # The host is at the door until the first call, and the check is too slow for every press.
    if not live.round.called:
        context["tie_warnings"] = in_play.warnings_about_ties(live.event, live.manifest)
    if _from_script(request):
        return render(request, "games/night/update.html", context)
    response = render(request, "games/night/caller.html", context | {"timers": _TIMER_SECONDS})
    # The cookie marks this device as a host's, for when it scans a card's QR code.
    remember(request, response, "host", token, live.event.scan_path)
    return response


def _act(live: LiveGame, sent: QueryDict) -> None:
    action, _, detail = sent.get("do", "").partition(":")
    # Two screens may press at once, or a request be sent twice. Only the first counts.
    up_to_date = sent.get("seen") == f"{live.event.round_index}/{len(live.round.called)}"
    match action:
        case "next" if up_to_date:
            calling.call_next(live)
        case "tick" if up_to_date and not live.round.paused:
            calling.call_next(live)
        case "pause" | "resume":
            live.round.paused = action == "pause"
        case "undo" if up_to_date:
            calling.undo(live)
        case "call":
            calling.call_by_hand(live, detail or sent.get("call", ""))
        case "restart":
            calling.restart(live)
        case "round" if detail.isdecimal() and len(detail) < 9:
            calling.choose_round(live, int(detail))
        case "sold":
            in_play.set_sold(live.event, live.manifest, sent.get("call", "")[:2_000])
        case "prize":
            calling.choose_prize(live, detail)
        case "hand" | "printed":
            calling.choose_by_hand(live, action == "hand")


def screen_state(live: LiveGame) -> dict[str, object]:
    called = live.called
    return {
        "picture_route": "caller-picture",
        "current": called[-1] if called else None,
        "called": called,
        "board": board_of(live),
        "join_qr": qr_code(live.join_url) if live.event.phone_places and not called else "",
    }


@require_safe
@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    live, typed = _live(token), request.GET.get("card", "")
    context: dict[str, object] = {"live": live, "token": token}
    try:
        card, verdict = live.claim(typed, request.GET.get("pattern", ""))
    except Refusal as refusal:
        context["problem"] = refusal.message
    else:
        answer, *details = explain(verdict, live.rules)
        face = face_of(live, card, set(live.round.called), verdict.lit)
        context |= {"verdict": verdict, "answer": answer, "details": details, "face": face}
    template = "verdict" if _from_script(request) else "claim"
    return render(request, f"games/night/{template}.html", context)


@require_safe
@never_cache
def scan(request: HttpRequest, key: str, card: str) -> HttpResponse:
    """A card's QR code leads here. To a player it says nothing about the game."""
    event = get_object_or_404(Event, scan_key=key)
    is_host = constant_time_compare(request.COOKIES.get("host", ""), event.host_token)
    if is_host or event.owner_id == request.user.pk:
        return redirect(reverse("claim", args=[event.host_token], query={"card": card}))
    return render(request, "games/night/scanned.html")


@require_safe
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    live = _live(token)
    return pictures.shown(name, live.pictures)
