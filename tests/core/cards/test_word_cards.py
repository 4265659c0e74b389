import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.cards.capacity import capacity_of, warnings_for
from games.core.cards.dealing import deal
from games.core.cards.rules import Setup
from games.core.refusal import Refusal
from tests.harness import numbered_items

GRIDS = {8: (3, True), 9: (3, False), 16: (4, True), 24: (5, True), 25: (5, False)}


def setup_for(items, squares):
    grid, free = GRIDS[squares]
    return Setup(items=numbered_items(items), grid=grid, free=free)


def cards_of(items, squares, count, seed="seed"):
    dealt = deal(setup_for(items, squares), count, seed).cards.squares
    return [tuple(filter(None, card)) for card in dealt.reshape(count, -1).tolist()]


def assert_guarantees(items, squares, count, seed="seed"):
    cards = cards_of(items, squares, count, seed)
    assert {len(set(card)) for card in cards} == {squares}
    assert len(set(cards)) == count
    sets = Counter(map(frozenset, cards))
    assert len(sets) == min(count, math.comb(items, squares))
    assert max(sets.values()) - min(sets.values()) <= 1
    uses = Counter(item for card in cards for item in card)
    counts = [uses[item] for item in range(1, items + 1)]
    assert max(counts) - min(counts) <= 1


@settings(max_examples=60)
@given(st.sampled_from(list(GRIDS)), st.integers(0, 60), st.integers(1, 40), st.text("ab"))
def test_guarantees_hold_for_any_small_order(squares, spare, count, seed):
    assert_guarantees(squares + spare, squares, count, seed)


@given(st.sampled_from(list(GRIDS)), st.integers(0, 2), st.integers(1, 5), st.integers(-3, 3))
def test_guarantees_hold_around_each_half_of_the_sets(squares, spare, halves, offset):
    sets = math.comb(squares + spare, squares)
    assert_guarantees(squares + spare, squares, max(1, sets * halves // 2 + offset))


@pytest.mark.parametrize(
    ("items", "squares", "count"),
    [
        (8, 8, 40_320),
        (9, 8, 30_000),
        (26, 24, 325),
        (26, 24, 326),
        (27, 24, 1_462),
        (27, 24, 2_924),
        (16, 8, 6_435),
        (16, 8, 12_870),
        (5_000, 24, 300),
    ],
)
def test_guarantees_hold_at_the_limits(items, squares, count):
    assert_guarantees(items, squares, count)


def test_one_card_more_than_there_are_is_refused():
    with pytest.raises(Refusal, match=r"only 40,320 .* Add items or order fewer"):
        deal(setup_for(8, 8), 40_321, "seed")


@pytest.mark.parametrize(
    ("items", "squares", "sets"),
    [(24, 24, 1), (27, 24, 2_925), (26, 25, 26), (24, 16, 735_471), (50, 24, 121_548_660_036_300)],
)
def test_capacity(items, squares, sets):
    capacity = capacity_of(setup_for(items, squares))
    assert (capacity.sets, capacity.cards) == (sets, sets * math.factorial(squares))


@pytest.mark.parametrize(("items", "squares"), [(8, 8), (24, 24), (26, 24), (75, 24)])
def test_no_item_favours_a_position(items, squares):
    cards = np.array(cards_of(items, squares, 6_000))
    seen = np.array([np.bincount(place, minlength=items + 1)[1:] for place in cards.T])
    chi_square = ((seen - seen.mean()) ** 2 / seen.mean()).sum()
    assert chi_square < seen.size + 4 * math.sqrt(2 * seen.size)


@pytest.mark.parametrize(("grid", "blanks"), [(3, [[1, 1]]), (4, []), (5, [[2, 2]])])
def test_only_odd_grids_have_a_free_centre(grid, blanks):
    card = deal(Setup(items=numbered_items(30), grid=grid), 1, "seed").cards.squares[0]
    assert np.argwhere(card == 0).tolist() == blanks


@pytest.mark.parametrize(
    ("items", "count", "most"),
    [
        (30, 30, 20),
        (30, 200, 21),
        (50, 30, 12),
        (50, 200, 14),
        (75, 30, 8),
        (75, 200, 11),
        (75, 1000, 12),
    ],
)
def test_the_most_alike_pair_shares_little(items, count, most):
    cards = [set(card) for card in cards_of(items, 24, count)]
    shared = max(len(a & b) for a, b in combinations(cards, 2))
    assert shared <= most
    assert f"more than {shared} of 24" in deal(setup_for(items, 24), count, "seed").verified[1]


@pytest.mark.parametrize(
    ("items", "count", "expected"),
    [
        (48, 500, []),
        (24, 1, []),
        (30, 30, ["share 19.2 of their 24 squares on average. Use 48 items"]),
        (26, 325, ["feel alike"]),
        (26, 326, ["only 325 different sets", "feel alike"]),
        (24, 30, ["full-card games will tie. Add 2 more", "feel alike"]),
    ],
)
def test_warnings(items, count, expected):
    warnings = warnings_for(setup_for(items, 24), count)
    assert len(warnings) == len(expected)
    assert all(part in warning for part, warning in zip(expected, warnings, strict=True))
