"""Lays out the board on the caller's screen."""

from itertools import accumulate
from typing import NamedTuple

from games.events.live_game import Call, LiveGame

# That is about what fits half a projector's screen.
_MOST_CHARACTERS, _CHARACTERS_AROUND_A_CALL = 2_000, 4
_USUALLY_ACROSS = 10


class Board(NamedTuple):
    # Each comes with whether it has been called.
    calls: list[tuple[Call, bool]]
    numbers_a_row: int
    # If so, each row is one of the card's lettered columns.
    lettered: bool


def board_of(live: LiveGame) -> Board:
    """A list that would not fit has a board of only what has been called."""
    rules, called = live.rules, set(live.round.called)
    # The count stops as soon as it is too high, since a list may be long.
    lengths = accumulate(_length(live.call(value)) for value in live.dealt.game.called_values)
    fits = all(length <= _MOST_CHARACTERS for length in lengths)
    calls = live.every_call() if fits else live.sorted_calls(called)
    if len(rules.pools) > 1:
        column_of = {value: n for n, values in enumerate(rules.column_values) for value in values}
        calls.sort(key=lambda call: column_of[call.value])
    lettered = rules.has_numbers and bool(rules.letters)
    across = len(rules.column_values[0]) if lettered else _USUALLY_ACROSS
    return Board([(call, call.value in called) for call in calls], across, lettered)


def _length(call: Call) -> int:
    """A second line is set smaller, and takes about half the room."""
    text, second_line = call.announced
    return len(text) + len(second_line) // 2 + _CHARACTERS_AROUND_A_CALL
