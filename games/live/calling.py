"""A host makes every change to a game here, under the event's row lock."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.refusal import Conflict, Refusal
from games.live.live_game import Call, LiveGame

_COLUMNS_OF_PLAY = (
    *("has_begun", "began_at", "attempt", "called", "revealed"),
    *("by_hand", "paused", "prize_index", "hides_calls"),
)


Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def change(
    function: Callable[Concatenate[LiveGame, Arguments], Result],
) -> Callable[Concatenate[LiveGame, Arguments], Result]:
    """Brings the game up to date under the lock, and saves what the function does to it.

    A change that another one makes is saved with that one.
    """

    @wraps(function)
    def changed(live: LiveGame, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if live.is_changing:
            return function(live, *args, **kwargs)
        with transaction.atomic():
            live.move_to(live.event.lock())
            live.is_changing = True
            try:
                result = function(live, *args, **kwargs)
            finally:
                live.is_changing = False
            _save(live)
            return result

    return changed


def _save(live: LiveGame) -> None:
    live.round.began_at = (live.round.began_at or timezone.now()) if live.round.called else None
    live.round.revealed = [*{*live.round.revealed} & {*live.round.called}]
    live.round.has_begun = True
    _save_round(live)
    live.play.version += 1
    live.play.save()


@change
def make_call(live: LiveGame, typed: str | None, after: int | None) -> None:
    """Makes the next call, or the one that was typed, if exactly so many have been made."""
    if after not in (None, made := len(live.round.called)):
        raise Conflict("stale", f"{made} calls have been made by now. Read the night again.")
    if typed is None:
        call_next(live)
    else:
        call_by_hand(live, typed)


@change
def call_next(live: LiveGame) -> None:
    called, printed = live.round.called, live.dealt.calls.tolist()
    if live.round.by_hand:
        raise Refusal("call", _("Calls are being entered by hand. Enter what was drawn."))
    if len(called) >= len(printed):
        raise Conflict("all_called", _("Everything has been called."))
    called.append(printed[len(called)])
    live.play.shows_join_code = False


@change
def call_by_hand(live: LiveGame, typed: str, is_sent_again: bool = False) -> None:
    """A call that is sent again may have arrived the first time, and then counts once."""
    if not live.round.by_hand:
        raise Refusal(
            "call", _("This round follows the prepared calls. Switch to calls by hand first.")
        )
    if (value := _value_of(live, typed)) in live.round.called:
        if is_sent_again:
            return
        if (call := live.call(value)).is_nameless:
            raise Refusal("call", _("That picture has been called already."))
        raise Refusal("call", _("“%(call)s” has been called already.") % {"call": call.spoken})
    live.round.called.append(value)
    live.play.shows_join_code = False


@change
def take_back_call(live: LiveGame, value: int) -> None:
    """Corrects a call that was entered by hand, however long ago."""
    if live.round.by_hand and value in live.round.called:
        since = live.round.claims.filter(
            attempt=live.round.attempt, calls_made__gt=live.round.called.index(value)
        )
        # The later calls move up, and a claim that was in time must stay so.
        since.update(calls_made=F("calls_made") - 1)
        live.round.called.remove(value)


@change
def reveal(live: LiveGame) -> None:
    live.round.revealed += live.round.called[-1:]


@change
def undo(live: LiveGame) -> None:
    del live.round.called[-1:]
    live.round.paused = True


@change
def restart(live: LiveGame) -> None:
    live.round.called, live.round.prize_index, live.round.paused = [], 0, True
    live.round.attempt += 1


@change
def choose_round(live: LiveGame, number: int) -> None:
    """Each round keeps its own calls. A new one is called as the last was."""
    by_hand = live.round.by_hand
    _save_round(live)
    live.play.round_index = live.manifest.round_index(number)
    live.move_to(live.event)
    live.round.paused = True
    if not live.round.has_begun:
        live.round.by_hand = by_hand


@change
def choose_prize(live: LiveGame, name: str) -> None:
    if name not in (prizes := live.round.prizes):
        message = _("That is not a prize of this game. Choose from %(prizes)s.")
        raise Refusal("prize", message % {"prizes": ", ".join(prizes)})
    live.round.prize_index = prizes.index(name)


@change
def choose_by_hand(live: LiveGame, by_hand: bool) -> None:
    called = live.round.called
    if not by_hand and called != live.dealt.calls[: len(called)].tolist():
        raise Conflict(
            "calls_differ", _("These calls are not the printed ones. Start the round again first.")
        )
    live.round.by_hand = by_hand


@change
def pause(live: LiveGame, is_paused: bool) -> None:
    live.round.paused = is_paused


@change
def hide_calls(live: LiveGame, are_hidden: bool) -> None:
    live.round.hides_calls = are_hidden


@change
def show_join_code(live: LiveGame, is_shown: bool) -> None:
    live.play.shows_join_code = is_shown


@change
def use_timer(live: LiveGame, has_timer: bool) -> None:
    live.play.has_timer, live.round.paused = has_timer, False


def _save_round(live: LiveGame) -> None:
    """The other columns can change without the event's lock, as when a saved game is deleted."""
    live.round.save(update_fields=_COLUMNS_OF_PLAY)


def _value_of(live: LiveGame, typed: str) -> int:
    """Takes an item, with or without its second line, or a clue, or a number and any letter."""
    calls = live.every_call()
    # A browser sends a line break as two characters.
    if exact := [call for call in calls if call.label == typed.replace("\r\n", "\n")]:
        return exact[0].value
    typed = " ".join(typed.split())
    wanted = (
        re.sub(r"[ -](?=\d+$)", "", typed)
        if live.rules.has_numbers and typed[:1].isalpha()
        else typed
    )

    def names(call: Call) -> list[str]:
        lettered = [call.heading + call.label, f"0{call.label}"] if live.rules.has_numbers else []
        return [call.lines.name, call.spoken, *lettered]

    def other_names(call: Call) -> list[str]:
        clues = live.rules.clues[call.value - 1] if live.rules.clues else ()
        joined = [between.join(call.lines) for between in (" ", " - ", " / ", ", ")]
        return [call.lines.text, *clues, *(joined if call.lines.second_line else ())]

    def matching(names_of: Callable[[Call], list[str]]) -> list[Call]:
        return [c for c in calls if wanted.casefold() in map(str.casefold, names_of(c))]

    found = [c for c in calls if typed == c.label] or matching(names) or matching(other_names)
    if len(found) > 1 and len({call.lines.text for call in found}) == 1:
        message = _("Several items are called “%(call)s”. Add the second line, as in “%(both)s”.")
        raise Refusal("call", message % {"call": typed[:40], "both": found[0].lines.name})
    if len(found) != 1:
        message = _("“%(call)s” is not one call of this game. Check it, or pick it on the board.")
        raise Refusal("call", message % {"call": typed[:40]})
    return found[0].value
