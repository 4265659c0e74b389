import io
import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.cards import grids
from games.core.cards.capacity import capacity_of
from games.core.cards.checker import BadBatch, verify
from games.core.cards.dealing import deal, top_up
from games.core.cards.export import as_csv, as_json
from games.core.cards.importing import from_json
from games.core.cards.packing import pack, unpack
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.refusal import Refusal
from tests.harness import numbered_items
from tests.harness.manifests import with_rounds


def words(items, grid=5):
    return Setup(items=numbered_items(items), grid=grid)


def columns(*sizes):
    headings = tuple(f"Column {n}" for n, size in enumerate(sizes, 1) for _ in range(size))
    return Setup(items=numbered_items(len(headings)), grid=len(sizes), headings=headings)


def event(setup, rounds, first, *more):
    manifest = deal(setup, first, "seed", banners_for(rounds))
    for count in more:
        manifest = top_up(manifest, count, "seed")
    return manifest


def text_of(manifest):
    return "".join(as_json(manifest))


def assert_guarantees(manifest):
    """From the JSON form, with no help from the code under test. Returns whether use is even."""
    saved = json.loads(text_of(manifest))
    rounds = [[sum(card["rows"], []) for card in each["cards"]] for each in saved["rounds"]]  # noqa: RUF017
    cards = [tuple(card) for each in rounds for card in each]
    numbers = sorted(card["number"] for each in saved["rounds"] for card in each["cards"])
    assert numbers == list(range(1, len(cards) + 1))
    assert len(set(cards)) == len(cards)
    assert len(set(map(frozenset, cards))) == min(
        len(cards), capacity_of(manifest.programme[0].setup).sets
    )
    spreads = []
    for each in rounds:
        uses = Counter(square for card in each for square in card)
        for values in manifest.programme[0].rules.column_values:
            counts = [uses[manifest.programme[0].rules.labels[value - 1]] for value in values]
            spreads.append(max(counts) - min(counts))
    even = max(spreads) <= 1
    assert manifest.programme[0].rules.strip or even != any(
        "uneven" in w for w in saved["warnings"]
    )
    return even


@settings(max_examples=40)
@given(st.integers(8, 13), st.integers(1, 4), st.lists(st.integers(1, 60), min_size=1, max_size=3))
def test_any_small_event_keeps_the_guarantees(items, rounds, counts):
    assert_guarantees(event(words(items, grid=3), rounds, *counts))


@pytest.mark.parametrize(
    ("setup", "rounds", "counts"),
    [
        (words(50), 5, [30, 7, 1]),
        (words(30), 3, [2_500, 900]),
        (words(27), 4, [300, 50]),
        (words(26), 3, [100]),
        (words(24), 2, [40, 5]),
        (Setup("75"), 3, [50, 11]),
        (Setup("30"), 2, [6_000, 2_001]),
        (columns(6, 9, 5), 3, [40, 9]),
        (columns(5, 6, 4, 7, 6), 2, [60, 3]),
    ],
)
def test_use_stays_even_within_each_round(setup, rounds, counts):
    assert assert_guarantees(event(setup, rounds, *counts))


def test_a_top_up_takes_the_last_25_sets_and_the_next_warns():
    manifest = event(words(26), 1, 300, 25)
    assert assert_guarantees(manifest)
    assert not any("different sets" in warning for warning in manifest.warnings)
    assert "only 325 different sets" in top_up(manifest, 1, "seed").warnings[0]


def test_past_capacity_a_round_gets_twins_only_with_a_warning():
    def has_twins(manifest):
        rounds = ([frozenset(card.flat) for card in each.cards.squares] for each in manifest.rounds)
        return any(len(set(sets)) < len(sets) for sets in rounds)

    assert not has_twins(event(words(26), 2, 100, 100))
    for first in range(1, 9):
        manifest = event(words(9, grid=3), 3, first, 9 - first)
        assert has_twins(manifest) == ("will tie" in manifest.warnings[0])


def test_the_last_arrangements_can_be_dealt_and_no_more():
    manifest = event(words(8, grid=3), 1, 40_000, 320)
    assert_guarantees(manifest)
    with pytest.raises(Refusal, match="only 40,320 different cards, and you asked for 40,321"):
        top_up(manifest, 1, "seed")


def test_distinct_sets_come_before_even_use():
    manifests = [event(words(10, grid=3), 3, first, 15 - first) for first in range(8, 15)]
    assert not all(map(assert_guarantees, manifests))


def test_a_top_up_keeps_the_cards_and_calls_and_numbers_on():
    first = event(words(40), 2, 3)
    before, after = (json.loads(text_of(m))["rounds"] for m in (first, top_up(first, 2, "more")))
    numbers = [[card["number"] for card in each["cards"]] for each in after]
    assert numbers == [[1, 2, 3, 7, 8], [4, 5, 6, 9, 10]]
    assert [each | {"cards": each["cards"][:3]} for each in after] == before
    assert before[0]["calls"] != before[1]["calls"]
    assert [each["label"] for each in after] == ["Round 1", "Round 2"]


def test_each_round_and_top_up_starts_a_strip():
    manifest = event(Setup("90"), 2, 8, 1)
    assert_guarantees(manifest)
    assert manifest.cards.strips.tolist() == [*[1] * 6, 2, 2, *[3] * 6, 4, 4, 5, 6]


def test_items_keep_to_their_columns():
    setup = columns(4, 3, 5)
    assert capacity_of(setup).sets == 4 * 3 * 10
    squares = deal(setup, 121, "seed").cards.squares
    held = [set(squares[:, :, column].flat) - {0} for column in range(3)]
    assert held == [{1, 2, 3, 4}, {5, 6, 7}, {8, 9, 10, 11, 12}]
    with pytest.raises(Refusal, match=r"“Column 3” needs 3 items and has 2. Add 1 more"):
        deal(columns(3, 2, 2), 1, "seed")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0,), "1 to 100 rounds"),
        ((2, ["A", "B", "C"]), "3 for 2 rounds"),
        ((2, ["A", "A"]), "same name"),
        ((2, [], ["red"]), "Write it like #1f6feb"),
        ((1, ["x" * 41]), "up to 40 characters"),
    ],
)
def test_bad_rounds_are_refused(arguments, message):
    with pytest.raises(Refusal, match=message):
        banners_for(*arguments)


def test_the_checker_sees_across_rounds_and_excuses_little():
    manifest = event(words(50), 2, 10)
    with pytest.raises(BadBatch, match="uneven with no cause"):
        verify(replace(manifest, uneven=True), 10)
    manifest.cards.squares[15] = manifest.cards.squares[2].T
    with pytest.raises(BadBatch, match="a set repeats"):
        verify(manifest, 10)


@pytest.mark.parametrize(
    "setup",
    [Setup("90"), columns(3, 4, 5), replace(words(9, grid=3), clues=tuple("abcdefghi"))],
)
def test_both_forms_read_back_whole(setup):
    manifest, packed = with_rounds(event(setup, 2, 7, 2), prizes=("line",)), io.BytesIO()
    pack(manifest, packed)
    packed.seek(0)
    for again in (from_json(text_of(manifest).encode()), unpack(packed)):
        assert text_of(top_up(again, 1, "s")) == text_of(top_up(manifest, 1, "s"))
    assert '"round"' in next(as_csv(manifest))


def test_a_clue_stands_at_its_answers_place_in_the_calls():
    setup = Setup(items=tuple("123456789"), clues=tuple("abcdefghi"), grid=3)
    (round_,) = json.loads(text_of(deal(setup, 1, "seed")))["rounds"]
    assert round_["clues"] == [" abcdefghi"[int(call)] for call in round_["calls"]]


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff", b'{"format": 1, "rounds": []}'])
def test_what_is_no_manifest_is_refused(data):
    with pytest.raises(Refusal, match="not a whole manifest"):
        from_json(data)


def test_every_round_has_the_variety_of_the_first_from_one_search(monkeypatch):
    searches, search = [], grids.varied_sets
    monkeypatch.setattr(grids, "varied_sets", lambda *a: searches.append(1) or search(*a))
    manifest = deal(Setup(items=numbered_items(75)), 100, "variety", banners_for(100))

    def most_shared(cards):
        held = (cards.squares.reshape(100, -1, 1) == np.arange(1, 76)).any(axis=1).astype(int)
        return (held @ held.T - 24 * np.eye(100)).max()

    (shared,) = {most_shared(each.cards) for each in manifest.rounds}
    assert (len(searches), shared <= 11) == (1, True)
