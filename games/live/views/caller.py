"""The host link opens the caller's screen, and claims. It needs no sign-in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from games.core.cards.ranges import as_ranges
from games.core.clips import SOUND_TYPES
from games.core.play.claims import explain, name_of
from games.core.refusal import Refusal
from games.core.text import whole_number
from games.events import holdings, in_play
from games.live import awarding, hearing, joining, mending, prize_money, results, screen_files
from games.live.finding import game_of_host
from games.live.host_actions import act
from games.live.live_game import LiveGame
from games.live.ticking import photos
from games.live.ticking.desk import key_of
from games.live.views import desk
from games.live.views.faces import face_of
from games.live.views.looks import host_fonts
from games.live.views.screens import screen_state
from games.live.views.waiting import not_yet
from games.models import Event, Player
from games.models.log import HOST, Actor
from games.web import spaces
from games.web.pages import is_from_script, remember
from games.web.serving import Pool, served

_TIMER_SECONDS = (3, 5, 8, 10, 15, 20, 30, 60)
_CLIP_SECONDS = (5, 10, 15, 20, 30, 45, 60)
_MOST_PLAYERS_SHOWN, _MOST_TIES_OFFERED = 100, 12


def _actor(request: HttpRequest, event: Event) -> Actor:
    """A team's history names a member who is signed in. Anyone else with the link is the host."""
    if request.method == "POST" and request.user.is_authenticated:
        space = spaces.holding(request, event.workspace_id)
        return Actor("host", request.user.pk) if space and space.team else HOST
    return HOST


# The link is the secret. A form's token would add nothing, and ends with any sign-in or sign-out.
@csrf_exempt
@never_cache
@served(Pool.HOST)
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """A script gets only the parts of the page that change."""
    event = get_object_or_404(Event, host_token=token)
    if not event.has_cards:
        return not_yet(request, event)
    live, problem, notes = LiveGame(event, _actor(request, event)), "", []
    if request.method == "POST":
        try:
            notes = act(live, request.POST)
        except Refusal as refusal:
            live, problem = game_of_host(token), refusal.message
        if not is_from_script(request):
            messages.error(request, problem)
            for note in notes:
                messages.warning(request, note)
            return redirect(request.path)
    context: dict[str, object] = {"live": live, "token": token, "problem": problem}
    if live.is_called:
        response = _callers_page(request, live, context, notes)
    else:
        response = desk.host_page(request, live, context, notes)
    if not is_from_script(request):
        # The cookie marks this device as a host's, for when it scans a card's QR code.
        remember(request, response, "host", token, live.event.scan_path)
    return response


def _callers_page(
    request: HttpRequest, live: LiveGame, context: dict[str, object], notes: list[str]
) -> HttpResponse:
    context |= screen_state(live)
    claims, doubts = hearing.waiting(live), mending.doubts(live)
    context |= {
        "last_award": next(reversed(live.record.award_ids), None),
        "claims": claims,
        "silent": hearing.silent_winners(live, claims),
        "doubts": doubts,
        "raffles": results.raffles_of(live.event) if live.event.has_price else [],
        "round_key": key_of(live),
        "notes": [note for note in notes if note not in doubts],
    }
    # The host is at the door until the first call, and the check is too slow for every press.
    if not live.round.called:
        context["tie_warnings"] = in_play.warnings_about_ties(live.event, live.manifest)
    if is_from_script(request):
        return render(request, "live/update.html", context)
    context |= {"timers": _TIMER_SECONDS, "emoji_fonts": host_fonts(live, live.event.host_token)}
    context |= {"sound_types": SOUND_TYPES, "clip_lengths": _CLIP_SECONDS}
    return render(request, "live/caller.html", context)


@require_safe
@never_cache
@served(Pool.HOST)
def players(request: HttpRequest, token: str) -> HttpResponse:
    live, query = game_of_host(token), request.GET.get("q", "").strip().casefold()
    joined = live.event.players.exclude(is_guest=True, has_joined=False).exclude(holding=None)
    numbers = live.dealt.cards.numbers.tolist()
    rows = [
        (player, as_ranges(numbers[place] for place in player.places))
        for player in joined.order_by("-pk").defer("marks")
    ]
    found = [(player, card) for player, card in rows if _matches(player, numbers, query)]
    context = {
        "count": len(rows),
        "event": live.event,
        "has_phones": bool(holdings.places_for_phones(live.event)),
        "unopened": joining.unopened(live.event).count(),
        "shown": found[:_MOST_PLAYERS_SHOWN],
        "more": len(found[_MOST_PLAYERS_SHOWN:]),
    }
    return render(request, "live/players.html", context)


@require_safe
@never_cache
@served(Pool.HOST)
def claim(request: HttpRequest, token: str) -> HttpResponse:
    live, typed = game_of_host(token), request.GET.get("card", "")
    if live.is_ticked_by_players:
        return desk.card_page(request, live, token)
    context: dict[str, object] = {"live": live, "token": token}
    try:
        card, verdict = live.claim(typed, request.GET.get("pattern", ""))
    except Refusal as refusal:
        context |= {"problem": refusal.message, "book": _book_perhaps_meant(live, typed)}
    else:
        answer, *details = explain(verdict, live.rules, live.is_called)
        facts = {"card": name_of(verdict.number, live.rules), "prize": verdict.pattern.label}
        context["is_late"] = verdict.calls_late and live.is_called
        if context["is_late"]:
            answer = _("Late claim: %(card)s had “%(prize)s” before the latest call") % facts
        elif verdict.missing and verdict.in_play is not False and live.call(1).is_nameless:
            details = [_("The pictures that it still needs are ringed.")]
        if verdict.in_play is False and live.fixed_in_play:
            details = [
                _("It was not in play when this round was unsealed, so it cannot win it."),
                _("A book that is sold after that counts from the next round."),
            ]
        if verdict.won:
            details[:0] = prize_money.about_a_win(live, verdict)
            context["holder"] = awarding.name_on(live, verdict.number)
        if live.deal.number > 1 and verdict.code not in typed.upper():
            note = _("The event was dealt again. This card counts only if its code is %(code)s.")
            details.append(note % {"code": verdict.code})
        context["prize_key"] = (
            verdict.won
            and verdict.pattern == live.prize
            and not (awarding.is_awarded(live) or live.state.ended)
            and awarding.key_of(live)
        )
        if context["prize_key"]:
            tied = dict.fromkeys(verdict.ties[:_MOST_TIES_OFFERED], verdict.won_on_call or 0)
            context["tied"] = hearing.contenders(live, tied)
        face = face_of(live, card, set(live.round.called), verdict.lit)
        context |= {"verdict": verdict, "answer": answer, "details": details, "face": face}
        # After a top-up, one number can be both a card of this round and another book.
        if (book := _book_perhaps_meant(live, typed)) != face["book"]:
            context["book"] = book
    context["emoji_fonts"] = host_fonts(live, token)
    template = "verdict" if is_from_script(request) else "claim"
    return render(request, f"live/{template}.html", context)


def _matches(player: Player, numbers: list[int], query: str) -> bool:
    return query in " ".join([player.name, *(str(numbers[n]) for n in player.places)]).casefold()


def _book_perhaps_meant(live: LiveGame, typed: str) -> int | None:
    """Players read out the number on the cover, and a phone's keypad cannot type "book"."""
    number = whole_number(typed)
    return number if live.checks_books and 1 <= number <= len(live.dealt.cards) else None


@require_safe
@served(Pool.STORAGE)
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return screen_files.shown(game_of_host(token), name)


@require_safe
@served(Pool.STORAGE)
def photo(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return photos.shown(name, player__event__host_token=token)
