"""What the host link opens: the caller's screen, and claims. It needs no sign-in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.night import calling
from games.night.board import board_of
from games.night.stage import Stage, nights
from games.orders import pictures
from games.play.claims import explain
from games.refusal import Refusal
from games.views.faces import face_of
from games.views.pages import qr_code, remember

_TIMER_SECONDS = (3, 5, 8, 10, 15, 20, 30, 60)


def _stage(token: str) -> Stage:
    return Stage(get_object_or_404(nights().exclude(order__ready_at=None), host_token=token))


def _from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """A script sends the version that it shows, and gets the parts of the page if that is stale."""
    known = request.GET.get("version", "")
    if known and known == str(get_object_or_404(nights(), host_token=token).version):
        return HttpResponse(status=204)
    stage, problem = _stage(token), ""
    if request.method == "POST":
        try:
            with calling.changing(stage):
                _act(stage, request.POST)
        except Refusal as refusal:
            stage, problem = _stage(token), refusal.message
        if not _from_script(request):
            messages.error(request, problem)
            return redirect(request.path)
    context = {"stage": stage, "token": token, "problem": problem, **_state(stage)}
    if _from_script(request):
        return render(request, "games/night/update.html", context)
    response = render(request, "games/night/caller.html", context | {"timers": _TIMER_SECONDS})
    # So that this device, on scanning a card's QR code, is known as a host's.
    remember(request, response, "host", token, stage.night.scan_path)
    return response


def _act(stage: Stage, sent: QueryDict) -> None:
    action, _, detail = sent.get("do", "").partition(":")
    # Two screens may press at once, or a request be sent twice. Only the first counts.
    up_to_date = sent.get("seen") == f"{stage.night.round}/{len(stage.calling.called)}"
    match action:
        case "next" if up_to_date:
            calling.call_next(stage)
        case "tick" if up_to_date and not stage.calling.paused:
            calling.call_next(stage)
        case "pause" | "resume":
            stage.calling.paused = action == "pause"
        case "undo" if up_to_date:
            calling.undo(stage)
        case "call":
            calling.call_by_hand(stage, detail or sent.get("call", ""))
        case "restart":
            calling.restart(stage)
        case "round" if detail.isdecimal() and len(detail) < 9:
            calling.choose_round(stage, int(detail))
        case "prize":
            calling.choose_prize(stage, detail)
        case "hand" | "printed":
            calling.choose_by_hand(stage, action == "hand")


def _state(stage: Stage) -> dict[str, object]:
    called = stage.called
    return {
        "current": called[-1] if called else None,
        "called": called,
        "board": board_of(stage),
        "join_qr": qr_code(stage.join_url) if stage.night.phone_places and not called else "",
    }


@require_safe
@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    stage, typed = _stage(token), request.GET.get("card", "")
    context: dict[str, object] = {"stage": stage, "token": token}
    try:
        card, verdict = stage.claim(typed, request.GET.get("pattern", ""))
    except Refusal as refusal:
        context["problem"] = refusal.message
    else:
        answer, *details = explain(verdict, stage.rules)
        face = face_of(stage, card, set(stage.calling.called), verdict.lit)
        context |= {"verdict": verdict, "answer": answer, "details": details, "face": face}
    template = "verdict" if _from_script(request) else "claim"
    return render(request, f"games/night/{template}.html", context)


@require_safe
@never_cache
def scan(request: HttpRequest, key: str, card: str) -> HttpResponse:
    """Where a card's QR code leads. To a player it says nothing about the game."""
    night = get_object_or_404(nights(), scan_key=key)
    is_host = constant_time_compare(request.COOKIES.get("host", ""), night.host_token)
    if is_host or night.order.owner_id == request.user.pk:
        return redirect(reverse("claim", args=[night.host_token], query={"card": card}))
    return render(request, "games/night/scanned.html")


@require_safe
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    stage = _stage(token)
    return pictures.shown(name, [*stage.rules.pictures, stage.design.logo])
