"""Chooses the screen that plays the music, and passes word between it and the others."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.core.clips import MOST_SECONDS
from games.core.refusal import Conflict, Refusal
from games.live import calling
from games.live.live_game import LiveGame
from games.live.music.sound import STATUSES, STOPPED, Order, change_sound, give_order


@calling.change
def use_sounds(live: LiveGame, are_used: bool) -> None:
    if are_used and not live.can_have_sounds:
        raise Refusal("plays_sounds", _("Only a called round of words or pictures plays sounds."))
    live.set_for_round(plays_sounds=are_used)


@calling.change
def name_songs(live: LiveGame, are_named: bool) -> None:
    change_sound(live.play, names_songs=are_named)


@calling.change
def play_on_screen(live: LiveGame, screen: str) -> None:
    change_sound(live.play, screen=screen, status=STOPPED, order=None)


@calling.change
def leave(live: LiveGame, screen: str) -> None:
    """It may arrive late, when the page has loaded again and has another name."""
    if live.sound.screen == screen:
        change_sound(live.play, screen="")
        # A timer on another screen must not go on calling in silence.
        live.set_for_round(paused=live.round.paused or (live.play.has_timer and live.plays_sounds))


@calling.change
def order(live: LiveGame, wanted: Order) -> None:
    if not (live.sound.screen and live.plays_sounds):
        message = _("No screen plays the music. Choose your music folder on the caller’s screen.")
        raise Conflict("no_sound", message)
    give_order(live.play, wanted, live.call_key)


@calling.change
def report(
    live: LiveGame, screen: str, call: str, status: str, seconds: int, now: datetime
) -> None:
    """Takes the playing screen's word, unless the game has moved on."""
    if (screen, call) == (live.sound.screen, live.call_key) and status in STATUSES:
        ends_at = now.timestamp() + min(seconds, MOST_SECONDS)
        change_sound(live.play, call=call, status=status, ends_at=ends_at)
