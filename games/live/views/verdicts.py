"""Tells the host whether a card has won, and what to do about it."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.play.claims import Verdict, explain, name_of
from games.core.refusal import Refusal
from games.core.text import whole_number
from games.live import awarding, hearing, prize_money
from games.live.finding import game_of_host
from games.live.live_game import LiveGame
from games.live.views import desk
from games.live.views.faces import face_of
from games.live.views.looks import host_fonts
from games.web.pages import is_from_script
from games.web.serving import Pool, served

_MOST_TIES_OFFERED = 12


@require_safe
@never_cache
@served(Pool.HOST)
def claim(request: HttpRequest, token: str) -> HttpResponse:
    live, typed = game_of_host(token), request.GET.get("card", "")
    if live.is_ticked_by_players:
        return desk.card_page(request, live, token)
    typed, book = _as_meant(live, typed), _book_perhaps_meant(live, typed)
    context: dict[str, object] = {"live": live, "token": token, "book": book}
    try:
        card, verdict = live.claim(typed, request.GET.get("pattern", ""))
    except Refusal as refusal:
        context["problem"] = refusal.message
    else:
        face = face_of(live, card, set(live.round.called), verdict.lit)
        context |= _in_words(live, verdict, typed) | _awarding(live, verdict)
        # After a top-up, one number can be both a card of this round and another book.
        context |= {"verdict": verdict, "face": face, "book": book != face["book"] and book}
    context["emoji_fonts"] = host_fonts(live, token)
    template = "verdict" if is_from_script(request) else "claim"
    return render(request, f"live/{template}.html", context)


def _book_perhaps_meant(live: LiveGame, typed: str) -> int | None:
    """Players read out the number on the cover, and a phone's keypad cannot type "book"."""
    number = whole_number(typed)
    return number if live.checks_books and 1 <= number <= len(live.dealt.cards) else None


def _as_meant(live: LiveGame, typed: str) -> str:
    """A number that is another round's card in the book of that number can only mean the book."""
    if not (book := _book_perhaps_meant(live, typed)):
        return typed
    card, award = live.manifest.numbered([book]), live.state.announced
    # Just after a round's last prize, it may be a late claim for that round.
    playing = {live.index, award.round_index if award else live.index}
    return f"book {book}" if card.places[0] + 1 == book and card.rounds[0] not in playing else typed


def _book_of(live: LiveGame, number: int) -> str:
    return _("Book %(n)s") % {"n": live.manifest.cards.places[number - 1] + 1}


def _in_words(live: LiveGame, verdict: Verdict, typed: str) -> dict[str, object]:
    named = partial(_book_of, live) if live.checks_books else str
    answer, *details = explain(verdict, live.rules, live.is_called, named)
    if is_late := verdict.calls_late and live.is_called:
        facts = {"card": name_of(verdict.number, live.rules), "prize": verdict.pattern.label}
        answer = _("Late claim: %(card)s had “%(prize)s” before the latest call") % facts
    elif verdict.missing and verdict.in_play is not False and live.call(1).is_nameless:
        details = [_("The pictures that it still needs are ringed.")]
    if verdict.in_play is False and live.fixed_in_play:
        details = [
            _("It was not in play when this round was unsealed, so it cannot win it."),
            _("A book that is sold after that counts from the next round."),
        ]
    elif verdict.in_play is False and live.is_sold_at_the_door:
        details = [_("No sale of it is recorded. If it was paid for, record that at the door.")]
    if verdict.won:
        details[:0] = prize_money.about_a_win(live, verdict)
    if live.deal.number > 1 and verdict.code not in typed.upper():
        note = _("The event was dealt again. This card counts only if its code is %(code)s.")
        details.append(note % {"code": verdict.code})
    return {
        "answer": answer,
        "details": [*_about_the_last_award(live, verdict), *details],
        "is_late": is_late,
        "holder": verdict.won and awarding.name_on(live, verdict.number),
        "own_book": live.checks_books and named(verdict.number),
    }


def _about_the_last_award(live: LiveGame, verdict: Verdict) -> list[str]:
    """A second winner often shouts just after the prize has gone to the first."""
    award = live.state.announced
    if not award or award.round_index != live.index or verdict.number in award.cards:
        return []
    _card, earlier = live.claim(str(verdict.number), award.pattern)
    if not earlier.won:
        return []
    text = _(
        "It won “%(prize)s” on call %(n)d, and that has just been awarded. "
        "If it shares the prize, undo the award and check it again."
    )
    return [text % {"prize": earlier.pattern.label, "n": earlier.won_on_call}]


def _awarding(live: LiveGame, verdict: Verdict) -> dict[str, object]:
    is_open = not (awarding.is_awarded(live) or live.state.ended)
    if not (verdict.won and verdict.pattern == live.prize and is_open):
        return {"prize_key": False}
    tied = dict.fromkeys(verdict.ties[:_MOST_TIES_OFFERED], verdict.won_on_call or 0)
    return {"prize_key": awarding.key_of(live), "tied": hearing.contenders(live, tied)}
