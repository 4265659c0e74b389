"""Makes calls, and moves between prizes and rounds. Each change holds the event's row lock."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.utils.translation import gettext as _

from games.core.play import entries
from games.core.refusal import Conflict, Refusal
from games.live.live_game import LiveGame
from games.live.typed_calls import new_value_of

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class HasEnded(Conflict):
    def __init__(self) -> None:
        super().__init__("ended", _("The game is over. Reopen it to go on."))


def change(
    function: Callable[Concatenate[LiveGame, Arguments], Result],
) -> Callable[Concatenate[LiveGame, Arguments], Result]:
    """Runs the function on the game as it is under the lock, and tells every screen.

    A change that another one makes is saved with that one.
    """

    @wraps(function)
    def changed(live: LiveGame, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if live.is_locked:
            return function(live, *args, **kwargs)
        with live.locked():
            live.play.version += 1
            return function(live, *args, **kwargs)

    return changed


def require_under_way(live: LiveGame) -> None:
    if live.state.ended:
        raise HasEnded


@change
def make_call(live: LiveGame, typed: str | None, after: int | None) -> None:
    """Makes the next call, or the one that was typed, if exactly so many have been made."""
    require_under_way(live)
    if after not in (None, made := len(live.round.called)):
        raise Conflict("stale", f"{made} calls have been made by now. Read the night again.")
    if typed is None:
        call_next(live)
    else:
        call_by_hand(live, typed)


@change
def call_next(live: LiveGame) -> None:
    require_under_way(live)
    made = len(live.round.called)
    if live.round.by_hand:
        raise Refusal("call", _("Calls are being entered by hand. Enter what was drawn."))
    if made >= len(live.dealt.calls):
        raise Conflict("all_called", _("Everything has been called."))
    _call(live, int(live.dealt.calls[made]))


@change
def call_by_hand(live: LiveGame, typed: str) -> None:
    require_under_way(live)
    _call(live, new_value_of(live, typed))


def _call(live: LiveGame, value: int) -> None:
    live.log(entries.Called(value), call=live.rules.labels[value - 1])
    live.play.shows_join_code = False


@change
def undo(live: LiveGame) -> None:
    require_under_way(live)
    if live.round.called:
        live.log(entries.CallUndone())
    live.set_for_round(paused=True)


@change
def reveal(live: LiveGame, value: int | None = None) -> None:
    """Left to itself it takes the latest call, which between two rounds is the one that won."""
    award = live.state.announced
    index = award.round_index if award and value is None else live.index
    called = live.state.rounds[index].called
    if (value := value or next(reversed(called), None)) in called and value:
        live.log(entries.Revealed(index + 1, value))


@change
def restart(live: LiveGame) -> None:
    live.log(entries.Restarted())
    live.set_for_round(paused=True)


@change
def choose_round(live: LiveGame, number: int) -> None:
    """Each round keeps its own calls."""
    by_hand = live.round.by_hand
    if live.manifest.round_index(number) != live.index:
        live.log(entries.RoundChosen(number))
    take_up_round(live, by_hand)


def take_up_round(live: LiveGame, by_hand: bool) -> None:
    """A round that has not been touched yet is called as the last was."""
    by_hand = live.round.by_hand if live.round.has_begun else by_hand
    live.set_for_round(paused=True, by_hand=by_hand, has_begun=True)


@change
def choose_prize(live: LiveGame, name: str) -> None:
    if name not in (prizes := live.round.prizes):
        message = _("That is not a prize of this game. Choose from %(prizes)s.")
        raise Refusal("prize", message % {"prizes": ", ".join(prizes)})
    if name != live.prize.name:
        live.log(entries.PrizeChosen(name))


@change
def end(live: LiveGame) -> None:
    if not live.state.ended:
        live.log(entries.Ended())
    live.set_for_round(paused=True)
    live.play.shows_join_code = False


@change
def reopen(live: LiveGame) -> None:
    if live.state.ended:
        live.log(entries.Reopened())


@change
def choose_by_hand(live: LiveGame, by_hand: bool) -> None:
    called = live.round.called
    if not by_hand and called != live.dealt.calls[: len(called)].tolist():
        raise Conflict(
            "calls_differ", _("These calls are not the printed ones. Start the round again first.")
        )
    live.set_for_round(by_hand=by_hand, has_begun=True)


@change
def pause(live: LiveGame, is_paused: bool) -> None:
    live.set_for_round(paused=is_paused)


@change
def hide_calls(live: LiveGame, are_hidden: bool) -> None:
    live.set_for_round(hides_calls=are_hidden)


@change
def show_join_code(live: LiveGame, is_shown: bool) -> None:
    live.play.shows_join_code = is_shown


@change
def use_timer(live: LiveGame, has_timer: bool) -> None:
    live.play.has_timer = has_timer
    live.set_for_round(paused=False)
