"""Makes calls, and moves between prizes and rounds. Each change holds the event's row lock."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.utils.translation import gettext as _

from games.core.cards.draw_methods import NoPreparedCalls
from games.core.cards.marking import NobodyCalls
from games.core.play import entries
from games.core.refusal import Conflict, Refusal
from games.core.text import counted
from games.events import holdings
from games.live.live_game import LiveGame
from games.live.music.sound import give_order
from games.live.sealed import drawing
from games.live.typed_calls import new_value_of
from games.models import Proof, Round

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


def require_calls(live: LiveGame) -> None:
    """A host's ticks count as calls, by hand."""
    if live.is_ticked_by_players:
        raise NobodyCalls


def clear_the_screens(live: LiveGame) -> None:
    live.play.shows_join_code, live.play.spotlight = False, {}


@change
def make_call(live: LiveGame, typed: str | None, after: int | None) -> None:
    """Makes the next call, or the one that was typed, if exactly so many have been made."""
    require_under_way(live)
    if after not in (None, made := len(live.round.called)):
        raise Conflict("stale", f"The round has had {counted(made, 'call')}. Read the night again.")
    if typed is None:
        call_next(live)
    else:
        call_by_hand(live, typed)


@change
def call_next(live: LiveGame) -> None:
    require_under_way(live)
    require_calls(live)
    made = len(live.round.called)
    if live.round.by_hand:
        raise Refusal("call", _("Calls are being entered by hand. Enter what was drawn."))
    if made >= live.calls_in_all:
        raise Conflict("all_called", _("Everything has been called."))
    _call(live, drawing.next_call(live) if live.is_sealed else int(live.dealt.calls[made]))


@change
def unseal(live: LiveGame, text: str, round_number: int | None = None) -> None:
    require_under_way(live)
    if round_number not in (None, live.index + 1):
        raise Conflict("stale", f"Round {live.index + 1} is being played. Read the night again.")
    drawing.unseal(live, text)
    # The room reads the text before a timer makes the first call.
    live.set_for_round(paused=True)
    clear_the_screens(live)


@change
def call_by_hand(live: LiveGame, typed: str) -> None:
    require_under_way(live)
    require_calls(live)
    _call(live, new_value_of(live, typed))


def _call(live: LiveGame, value: int) -> None:
    if is_played := live.sound.screen and live.plays_sounds:
        is_hidden = {*live.round.called[-1:]} - {*live.round.revealed}
        if is_hidden and live.hides_calls and live.sound.names_songs:
            reveal(live, *is_hidden)
    live.log(entries.Called(value), call=live.rules.labels[value - 1])
    if is_played:
        give_order(live.play, "play", live.call_key)
    clear_the_screens(live)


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
    if live.is_ticked_by_players:
        holdings.lock_players(players := live.event.players.all())
        proofs = Proof.objects.filter(player__in=players)
        # A top-up's cards are numbered on, so a round's are no one run of numbers.
        of_the_round = {*proofs.values_list("card", flat=True)} & {
            *live.dealt.cards.numbers.tolist()
        }
        proofs.filter(card__in=of_the_round).delete()
    live.log(entries.Restarted())
    clear_the_screens(live)
    live.set_for_round(paused=True)


@change
def choose_round(live: LiveGame, number: int) -> None:
    """Each round keeps its own calls."""
    last = live.round
    if live.manifest.round_index(number) != live.index:
        live.log(entries.RoundChosen(number))
        live.play.spotlight = {}
    take_up_round(live, last)


def take_up_round(live: LiveGame, last: Round) -> None:
    """A round that has not been touched yet is called as the last was."""
    follows = not live.round.has_begun and live.marking == last.marking
    by_hand = last.by_hand if follows else live.round.by_hand
    live.set_for_round(paused=True, by_hand=by_hand, has_begun=True)


@change
def choose_prize(live: LiveGame, name: str) -> None:
    if name not in (prizes := live.round.prizes):
        message = _("That is not a prize of this game. Choose from %(prizes)s.")
        raise Refusal("prize", message % {"prizes": ", ".join(prizes)})
    if name != live.prize.name and not live.is_ticked_by_players:
        live.log(entries.PrizeChosen(name))


@change
def end(live: LiveGame) -> None:
    if not live.state.ended:
        live.log(entries.Ended())
    live.set_for_round(paused=True)
    clear_the_screens(live)


@change
def reopen(live: LiveGame) -> None:
    if live.state.ended:
        live.log(entries.Reopened())


@change
def choose_by_hand(live: LiveGame, by_hand: bool) -> None:
    called = live.round.called
    if not live.is_called and by_hand != live.round.by_hand:
        raise NobodyCalls
    if live.is_sealed:
        if by_hand:
            raise NoPreparedCalls
    elif not by_hand and called != live.dealt.calls[: len(called)].tolist():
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
    live.play.shows_join_code, live.play.spotlight = is_shown, {}


@change
def use_timer(live: LiveGame, has_timer: bool) -> None:
    live.play.has_timer = has_timer
    live.set_for_round(paused=False)
