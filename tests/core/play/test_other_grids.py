"""Patterns, claims and screening on grids that are oblong, or larger than 5×5."""

from itertools import product

import numpy as np
import pytest

from games.core.cards.dealing import deal, rough_cards
from games.core.cards.kinds import rules_of
from games.core.cards.rules import Setup
from games.core.cards.seeds import generator
from games.core.plan import Plan
from games.core.play.claims import judge, winning_calls
from games.core.play.patterns import as_numbered, names_for, pattern_for
from games.core.play.simulation import play, random_turns
from games.core.printing.design import Design
from games.core.refusal import Refusal
from tests.harness import numbered_items


def setup_for(grid):
    return Setup(items=numbered_items(70), grid=grid)


@pytest.mark.parametrize(("grid", "lines"), [(6, 14), (7, 16), ("4x3", 7), ("3x7", 10)])
def test_only_a_square_grid_has_diagonal_lines(grid, lines):
    assert len(pattern_for("line", rules_of(setup_for(grid))).groups) == lines


@pytest.mark.parametrize(
    ("grid", "name", "picture"),
    [
        ("4x3", "line", "1111/0000/0000"),
        ("4x3", "corners", "1001/0000/1001"),
        ("4x3", "frame", "1111/1001/1111"),
        ("4x3", "0001/0000/1000", "0001/0000/1000"),
        ("7x3", "plus", "0001000/1111111/0001000"),
        ("7x3", "three-lines", "1010100/1010100/1010100"),
        ("3x5", "plus", "010/010/111/010/010"),
        (6, "x", "100001/010010/001100/001100/010010/100001"),
        (7, "full-house", "/".join(["1111111"] * 7)),
    ],
)
def test_a_card_wins_with_the_pictured_squares_and_no_fewer(grid, name, picture):
    manifest = deal(setup_for(grid), 1, "seed")
    pattern = pattern_for(name, manifest.programme[0].rules)
    assert "/".join(pattern.picture) == picture
    squares = [index for index, mark in enumerate(picture.replace("/", "")) if mark == "1"]
    called = [int(value) for value in manifest.cards.squares[0].flat[squares] if value]
    won, short = (judge(manifest, manifest.cards, pattern, each) for each in (called, called[:-1]))
    assert (won.won_on_call, won.lit) == (len(called), set(squares))
    assert (short.won, short.missing) == (False, called[-1:])


@pytest.mark.parametrize(
    ("grid", "name", "message"),
    [
        ("5x3", "x", "“X” needs diagonals, and a 5×3 card has none"),
        ("3x4", "kite", "“Kite” needs diagonals"),
        ("5x4", "plus", "needs a card with a centre square"),
        (6, "plus", "needs a card with a centre square"),
        ("4x3", "100/000/000/001", "This card is 4×3. Draw the pattern at that size: 3 rows of 4"),
        ("4x3", "star", "three-lines, corners, postage-stamp, six-pack, frame, full-house"),
    ],
)
def test_a_pattern_that_makes_no_sense_on_the_grid_is_refused(grid, name, message):
    with pytest.raises(Refusal, match=message):
        pattern_for(name, rules_of(setup_for(grid)))


@pytest.mark.parametrize(("columns", "rows"), list(product(range(3, 8), repeat=2)))
def test_the_simulation_and_the_claims_agree_on_every_grid(columns, rows):
    setup = setup_for(f"{columns}x{rows}")
    rules, squares = rules_of(setup), rough_cards(setup, 20)
    unsuited = {"x", "kite"} if columns != rows else set()
    unsuited |= set() if columns % 2 and rows % 2 else {"plus"}
    patterns = [pattern_for(name, rules) for name in names_for(False) if name not in unsuited]
    turns = random_turns(len(rules.labels), 3, generator("seed", "test"))
    outcomes = play(as_numbered(squares, rules), patterns, turns)
    for game, (index, pattern) in product(range(3), enumerate(patterns)):
        won_on = winning_calls(rules, squares, pattern, turns[:, game].argsort()[1:].tolist())
        expected = (won_on.min(), np.count_nonzero(won_on == won_on.min()))
        assert (outcomes.calls[index, game], outcomes.winners[index, game]) == expected


@pytest.mark.parametrize("grid", [7, "7x3"])
def test_each_prize_can_have_one_winner(grid):
    manifest = Plan.of_game(setup_for(grid), Design(), 2, one_winner=True).deal("seed")
    (round_,) = manifest.rounds
    for name in round_.game.patterns:
        pattern = pattern_for(name, round_.rules)
        won_on = winning_calls(round_.rules, round_.cards.squares, pattern, round_.calls.tolist())
        assert np.count_nonzero(won_on == won_on.min()) == 1
