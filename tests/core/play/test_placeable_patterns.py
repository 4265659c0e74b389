"""Patterns that can lie in several places, against exact figures for one card."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import comb

import pytest

from games.core.cards.dealing import deal
from games.core.cards.rules import Setup
from games.core.play.forecast import forecast
from games.core.play.patterns import pattern_for, unused_columns
from games.core.refusal import Refusal

CARD = deal(Setup("75"), 1, "seed")
GAME, FIVE = CARD.programme[0], range(5)
LINES = [{(r, c) for c in FIVE} for r in FIVE] + [{(r, c) for r in FIVE} for c in FIVE]
LINES += [{(n, n) for n in FIVE}, {(n, 4 - n) for n in FIVE}]


def block(top, left, rows, columns):
    return {(top + r, left + c) for r in range(rows) for c in range(columns)}


WAYS = {
    "plus": [LINES[2] | LINES[7]],
    "postage-stamp": [block(r, c, 2, 2) for r in (0, 3) for c in (0, 3)],
    "kite": [block(r, c, 2, 2) | LINES[10 + (r != c)] for r in (0, 3) for c in (0, 3)],
    "six-pack": [block(r, c, 2, 3) for r in range(4) for c in range(3)]
    + [block(r, c, 3, 2) for r in range(3) for c in range(4)],
    "three-lines": [set.union(*three) for three in combinations(LINES, 3)],
}


def exact_curve(ways, balls=75):
    """Inclusion and exclusion over the ways to win, with equal unions added up as they arise."""
    signs = Counter()
    for way in ways:
        mask = sum(1 << 5 * r + c for r, c in way - {(2, 2)})
        for union, sign in list(signs.items()):
            signs[union | mask] -= sign
        signs[mask] += 1
    sizes = Counter()
    for union, sign in signs.items():
        sizes[union.bit_count()] += sign
    return [
        sum(sign * comb(calls, size) / comb(balls, size) for size, sign in sizes.items())
        for calls in range(1, balls + 1)
    ]


@pytest.mark.parametrize("name", WAYS)
def test_the_forecast_for_one_card_is_the_exact_one(name):
    (result,) = forecast(GAME, CARD.cards.squares, [pattern_for(name, GAME.rules)])
    exact = exact_curve(WAYS[name])
    assert result.win_by_call == pytest.approx(exact, abs=0.005)
    assert result.mean_calls == pytest.approx(76 - sum(exact), rel=0.003)


@pytest.mark.parametrize("name", WAYS)
def test_the_picture_is_one_way_to_win(name):
    rows = pattern_for(name, GAME.rules).picture
    assert {(r, c) for r in FIVE for c in FIVE if rows[r][c] == "1"} in WAYS[name]


def test_corners_can_skip_three_columns():
    corners = pattern_for("corners", GAME.rules)
    assert unused_columns([corners], GAME.rules) == (1, 2, 3)
    assert unused_columns([corners, pattern_for("x", GAME.rules)], GAME.rules) == (2,)
    skipping = replace(GAME, skipped_columns=(1, 2, 3))
    # The last of four numbers among thirty.
    assert forecast(skipping, CARD.cards.squares, [corners])[0].mean_calls == pytest.approx(
        4 * 31 / 5, rel=0.003
    )


def test_a_plus_needs_a_centre():
    with pytest.raises(Refusal, match="needs a card with a centre"):
        pattern_for("plus", deal(Setup("80"), 1, "seed").programme[0].rules)
