from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.cards.capacity import capacity_of
from games.core.cards.dealing import deal
from games.core.cards.rules import Setup

COLUMNS = {
    "75": [(1, 15), (16, 30), (31, 45), (46, 60), (61, 75)],
    "80": [(1, 20), (21, 40), (41, 60), (61, 80)],
    "30": [(1, 10), (11, 20), (21, 30)],
}


def assert_guarantees(game, count, seed, free=True):
    manifest = deal(Setup(game, free=free), count, seed)
    cards = manifest.cards.squares.tolist()
    held = 24 if game == "75" and free else len(COLUMNS[game]) ** 2
    sets = {frozenset(n for row in card for n in row if n) for card in cards}
    assert (len(sets), set(map(len, sets))) == (count, {held})
    for column, (low, high) in enumerate(COLUMNS[game]):
        uses = Counter(row[column] for card in cards for row in card if row[column])
        counts = [uses[number] for number in range(low, high + 1)]
        assert sum(counts) == uses.total()
        assert max(counts) - min(counts) <= 1
    assert sorted(manifest.rounds[0].calls) == list(range(1, int(game) + 1))
    assert manifest.warnings == ()


@given(st.sampled_from(list(COLUMNS)), st.integers(1, 200), st.text("ab"), st.booleans())
def test_guarantees_hold_for_any_small_order(game, count, seed, free):
    assert_guarantees(game, count, seed, free)


def test_guarantees_hold_where_chance_alone_would_repeat_thousands():
    assert_guarantees("30", 100_000, "seed")


@pytest.mark.parametrize(
    ("game", "sets"),
    [("75", 111_007_923_832_370_565), ("90", 6_080_082_602_343_750), ("30", 120**3)],
)
def test_capacity(game, sets):
    assert capacity_of(Setup(game)).sets == sets
