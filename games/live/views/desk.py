"""Serves the host's and the audience's pages for the rounds that nobody calls."""

import threading

import cachetools
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from games.core.play.claims import find_card
from games.core.refusal import Refusal
from games.events import old_cards
from games.live import awarding, hearing, mending, prize_money, results, spotlight
from games.live.live_game import LiveGame
from games.live.ticking import desk, finishing, hours, progress
from games.live.views import looks
from games.live.views.faces import face_of
from games.live.views.screens import joining_in
from games.web.pages import is_from_script

_LEADERS, _LATEST, _MOST_WAITING_SHOWN, _MOST_PLAYERS_SHOWN = 10, 5, 20, 50

Context = dict[str, object]


def host_page(
    request: HttpRequest, live: LiveGame, context: Context, notes: list[str]
) -> HttpResponse:
    context = context | _shared(live) | {"round_key": desk.key_of(live)}
    context["emoji_fonts"] = looks.host_fonts(live, live.event.host_token)
    if not live.is_ticked_by_players:
        board = _board(live)
        notes = [note for note in notes if note not in mending.doubts(live)]
        return render(request, "live/desk/board.html", context | board | {"notes": notes})
    query, rows = request.GET.get("q", "").strip().casefold(), progress.everyone(live)
    found = [row for row in rows if query in f"{row.who} {row.group} {row.card}".casefold()]
    waiting = progress.waiting_in(live)
    context |= {
        "query": request.GET.get("q", ""),
        "players": max(len(rows), live.cards_in_play),
        "finishers": sum(bool(row.finished) for row in rows),
        "rows": found[:_MOST_PLAYERS_SHOWN],
        "more": len(found[_MOST_PLAYERS_SHOWN:]),
        "waiting": waiting[:_MOST_WAITING_SHOWN],
        "more_waiting": len(waiting[_MOST_WAITING_SHOWN:]),
        "raffles": results.raffles_of(live.event),
    }
    return render(request, "live/desk/players.html", context)


def _board(live: LiveGame) -> Context:
    ticked, claims, award = {*live.round.called}, hearing.waiting(live), awarding.announced(live)
    return {
        "items": [(call, call.value in ticked) for call in live.every_call()],
        "claims": claims,
        "silent": hearing.silent_winners(live, claims),
        "doubts": mending.doubts(live),
        "award": award and results.summary_of(award),
        "last_award": next(reversed(live.record.award_ids), None),
        "prize_key": awarding.key_of(live),
    }


def card_page(request: HttpRequest, live: LiveGame, token: str) -> HttpResponse:
    """Shows a card with its proofs, and lets the host count or undo its finishes."""
    if not is_from_script(request):
        return redirect(
            reverse("caller", args=[token], query={"card": request.GET.get("card", "")})
        )
    context: Context = {"live": live, "token": token}
    try:
        number = _number_of(live, request.GET.get("card", ""))
        row, squares = progress.of_card(live, number)
    except Refusal as refusal:
        context["problem"] = refusal.message
    else:
        live.about([number])
        marked = {each.call.value for each in squares if each.is_marked}
        context |= {
            "row": row,
            "is_in_play": live.is_in_play(number),
            "is_for_phones": finishing.is_for_phones(live, number),
            "is_held": bool(awarding.holders_of(live, [number])),
            "face": face_of(live, live.manifest.numbered([number]), marked),
            "squares": [each for each in squares if each.is_marked or each.proof],
            "prizes": [(p, finishing.standing_of(live, number, p.name)) for p in live.prizes],
            "shown_proof": live.play.spotlight.get("proof"),
        }
    return render(request, "live/desk/card.html", context)


def _number_of(live: LiveGame, typed: str) -> int:
    try:
        return int(find_card(live.manifest, typed, live.index).numbers[0])
    except Refusal:
        old_cards.refuse_if_old(live.event, typed)
        raise


def leaderboard(request: HttpRequest, live: LiveGame, token: str) -> HttpResponse:
    context = {"live": live, "token": token, "audience": True, **_shared(live)}
    context |= {
        "look": looks.look_of(live, "audience-picture", token),
        "picture_route": "audience-picture",
        "leaders": _leaders(live),
        "latest": progress.latest_finishes(live, _LATEST),
    }
    # People come and go, so the way in stays on the screen.
    context |= joining_in(live, is_wanted=not hours.is_over(live.event, timezone.now()))
    return render(request, "live/desk/leaderboard.html", context)


# Ticks raise no version, so screens ask every few seconds, and a whole hall may have one open.
@cachetools.cached(
    cachetools.TTLCache(256, ttl=1),
    key=lambda live: (live.event.pk, live.play.version),
    lock=threading.Lock(),
)
def _leaders(live: LiveGame) -> list[progress.Progress]:
    return [row for row in progress.everyone(live)[:_LEADERS] if row.marked]


def _shared(live: LiveGame) -> Context:
    event, now = live.event, timezone.now()
    return {
        "picture_route": "caller-picture",
        "prizes": prize_money.titled_prizes(live),
        "raffle": spotlight.raffle_in(live),
        "shown": spotlight.proof_in(live),
        "closed": hours.why_closed(event, now) if live.is_ticked_by_players else "",
        "closes": event.closes_at and hours.in_words(event, event.closes_at),
    }
