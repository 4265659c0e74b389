"""Works out what the caller's screen and the audience's both show."""

import math
from functools import lru_cache

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from games.live import awarding, prize_money, results, spotlight
from games.live.board import board_of
from games.live.live_game import Call, LiveGame
from games.live.music.sound import PLAYING
from games.live.sealed.screens import seal_on_screens
from games.web.links import for_the_room
from games.web.pages import qr_code_for_phones

_MOST_IN_HISTORY, _LAST_SONGS = 200, 3


def screen_state(live: LiveGame, in_public: bool = False) -> dict[str, object]:
    event, award, made = live.event, awarding.announced(live), live.round.called
    is_idle = not (made or award or live.state.ended or live.unsealing)
    raffle = spotlight.raffle_in(live)
    # Between two rounds, the call that won is of the earlier one.
    then = live.at_round(award.round.index) if award else live
    last = then.call(then.round.called[-1]) if then.round.called else None
    route, token = (
        ("audience-picture", event.screen_token)
        if in_public
        else ("caller-picture", event.host_token)
    )
    board, has_buttons, language = (
        board_of(live, in_public),
        live.round.by_hand and not in_public,
        get_language(),
    )
    return {
        "picture_route": route,
        "current": live.call(made[-1]) if made else None,
        "secret": last if last and (last.clue or then.hides_calls) else None,
        "is_revealed": last and last.value in then.round.revealed,
        "history": _history(live, in_public),
        "board": board,
        "board_items": [
            (
                call,
                _board_item(
                    call,
                    marked,
                    [call.value] == made[-1:],
                    has_buttons and not marked,
                    call.picture and route,
                    call.picture and token,
                    live.is_called,
                    language,
                ),
            )
            for call, marked in board.calls
        ],
        "award": award and results.summary_of(award),
        "evening": results.valid_awards_of(event) if live.state.ended else [],
        "prize_key": awarding.key_of(live),
        "raffle": raffle,
        "prizes": prize_money.titled_prizes(live),
        "countdown": prize_money.countdown(live),
        "seal": seal_on_screens(live),
        "sound": live.plays_sounds and _sound_of(live),
        **joining_in(live, live.play.shows_join_code or (is_idle and not raffle)),
    }


def _sound_of(live: LiveGame) -> dict[str, object]:
    status = live.sound.status_of(live.call_key, now := timezone.now())
    seconds = math.ceil(live.sound.seconds_left(now)) if status == PLAYING else 0
    return {"status": status, "seconds": seconds}


def joining_in(live: LiveGame, is_wanted: bool) -> dict[str, object]:
    is_shown = is_wanted and live.event.room_for_phones
    return {
        "shows_way_in": is_shown,
        "join_qr": qr_code_for_phones(live.event.join_path) if is_shown else "",
        "join_address": for_the_room(reverse("join-by-code")).partition("//")[2],
    }


@lru_cache(maxsize=20_000)
def _board_item(
    call: Call,
    marked: bool,
    is_latest: bool,
    is_button: bool,
    route: str,
    token: str,
    is_called: bool,
    language: str,
) -> str:
    """The board is most of the page, and few of its items change with a call."""
    context = {"call": call, "marked": marked, "is_latest": is_latest, "is_button": is_button}
    context["is_called"] = is_called
    return render_to_string(
        "live/parts/board_item.html", context | {"picture_route": route, "token": token}
    )


def _history(live: LiveGame, in_public: bool) -> list[tuple[int, Call, bool]]:
    """Lists the calls, latest first, each with its number and whether it can still be revealed."""
    made, is_hidden = live.round.called, live.hides_calls
    shown = set(live.round.revealed if is_hidden else made)
    listed = [(n, value) for n, value in enumerate(made, 1) if value in shown or not in_public]
    if in_public and live.plays_sounds:
        listed = listed[-_LAST_SONGS:]
    return [
        (number, live.call(value), value not in shown and number < len(made))
        for number, value in reversed(listed[-_MOST_IN_HISTORY:])
    ]
