"""Plays many games at once, on the same cards with different calling orders."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.core.cards.programme import RoundGame
from games.core.cards.rules import Values
from games.core.play.patterns import Pattern, as_numbered

# Cards are played a few at a time, so that all of their squares stay in the processor's cache.
_CARDS_TIMES_GAMES = 60_000

Turns = NDArray[Any]


class Outcomes(NamedTuple):
    """Both arrays are indexed by pattern and game."""

    # This call, counted from 1, brought the first winner.
    calls: NDArray[np.int64]
    winners: NDArray[np.int64]


def held_by(game: RoundGame, squares: Values) -> Values:
    """Returns a row for each card, with the values that are called numbered from 1."""
    numbers = np.zeros(len(game.rules.labels) + 1, np.int16)
    numbers[game.called_values] = range(1, len(game.called_values) + 1)
    return numbers[as_numbered(squares, game.rules)]


def random_turns(values: int, games: int, rng: np.random.Generator) -> Turns:
    """Returns each value's turn in each game. Row 0 is the free square, marked from the start."""
    turns = np.zeros((values + 1, games), dtype=np.min_scalar_type(values))
    in_order = np.arange(1, values + 1, dtype=turns.dtype)
    turns[1:] = rng.permuted(np.tile(in_order, (games, 1)), axis=1).T
    return turns


def play(held: Values, patterns: Sequence[Pattern], turns: Turns) -> Outcomes:
    shape = (len(patterns), turns.shape[1])
    outcomes = Outcomes(np.full(shape, len(turns)), np.zeros(shape, dtype=np.int64))
    used = {square for pattern in patterns for group in pattern.groups for square in group}
    at_once = max(1, _CARDS_TIMES_GAMES // turns.shape[1])
    for start in range(0, len(held), at_once):
        marked = {square: turns[held[start : start + at_once, square]] for square in used}
        for pattern, calls, winners in zip(patterns, *outcomes, strict=True):
            won = _winning_turns(pattern, marked)
            first = won.min(axis=0)
            winners[first < calls] = 0
            winners += (first <= calls) * (won == first).sum(axis=0, dtype=np.uint16)
            np.minimum(calls, first, out=calls)
    return outcomes


def _winning_turns(pattern: Pattern, marked: dict[int, Turns]) -> Turns:
    earliest: list[Turns] = []
    for group in pattern.groups:
        complete = reduce(np.maximum, map(marked.__getitem__, group))
        # This insertion sort keeps only as many groups as are needed.
        for rank, other in enumerate(earliest):
            earliest[rank] = np.minimum(other, complete)
            if rank + 1 < pattern.needed:
                complete = np.maximum(other, complete)
        if len(earliest) < pattern.needed:
            earliest.append(complete)
    return earliest[-1]
