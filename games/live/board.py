"""Lays out the board on the caller's screen."""

from itertools import accumulate
from typing import NamedTuple

from games.live.live_game import Call, LiveGame

# That is about what fits half a projector's screen.
_MOST_CHARACTERS, _CHARACTERS_AROUND_A_CALL = 2_000, 4
_USUALLY_ACROSS, _MOST_LATEST = 10, 100


class Board(NamedTuple):
    # Each comes with whether it has been called.
    calls: list[tuple[Call, bool]]
    numbers_a_row: int
    # If so, each row is one of the card's lettered columns.
    lettered: bool
    is_partial: bool = False


def board_of(live: LiveGame, in_public: bool = False) -> Board:
    """A list that would not fit, or that is secret, has a board of the latest calls instead."""
    rules, called = live.rules, set(live.round.called)
    # The count stops as soon as it is too high, since a list may be long.
    lengths = accumulate(_length(live.call(value)) for value in live.dealt.game.called_values)
    if (in_public and live.hides_calls) or any(length > _MOST_CHARACTERS for length in lengths):
        made = live.called_in_public if in_public else live.called
        latest = [(call, True) for call in reversed(made[-_MOST_LATEST:])]
        return Board(latest, _USUALLY_ACROSS, lettered=False, is_partial=True)
    calls = live.every_call()
    if len(rules.pools) > 1:
        column_of = {value: n for n, values in enumerate(rules.column_values) for value in values}
        calls.sort(key=lambda call: column_of[call.value])
    lettered = rules.has_numbers and bool(rules.letters)
    across = len(rules.column_values[0]) if lettered else _USUALLY_ACROSS
    return Board([(call, call.value in called) for call in calls], across, lettered)


def _length(call: Call) -> int:
    """A second line is set smaller, and takes about half the room."""
    if call.picture:
        return _CHARACTERS_AROUND_A_CALL
    text, second_line = call.announced
    return len(text) + len(second_line) // 2 + _CHARACTERS_AROUND_A_CALL
