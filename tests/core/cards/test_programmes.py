"""The guarantees across mixed rounds, top-ups and a series, checked from the JSON form."""

import io
import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.cards import series
from games.core.cards.capacity import capacity_of
from games.core.cards.checker import BadBatch, verify
from games.core.cards.dealing import deal, deal_programme, top_up
from games.core.cards.export import as_csv, as_json
from games.core.cards.importing import from_json
from games.core.cards.kinds import rules_of
from games.core.cards.packing import pack, unpack
from games.core.cards.programme import PrintOptions, Prize, RoundGame
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.refusal import Refusal
from tests.harness import numbered_items

HEADINGS = tuple("AAAABBBBCCCC")
NINE_SETS = Setup(items=numbered_items(9), grid=3)
ONE_SET_IN_72_WAYS = Setup(items=tuple("abcdefgh"), grid=3, headings=tuple("AAABBCCC"))
SETUPS = [
    *map(Setup, ["75", "90", "80", "30"]),
    NINE_SETS,
    Setup(items=numbered_items(12), grid=3),
    Setup(items=numbered_items(18), grid=4),
    Setup(items=tuple("abcdefghijkl"), grid=3, headings=HEADINGS),
]
LONG_ENOUGH = Setup(items=numbered_items(16), grid=3)
PROGRAMMES = st.lists(st.sampled_from([*SETUPS, LONG_ENOUGH]), min_size=1, max_size=5)
COUNTS = st.lists(st.integers(1, 12), min_size=1, max_size=3)


def programme_of(setups):
    pairs = zip(setups, banners_for(len(setups)), strict=True)
    return tuple(RoundGame(setup, banner, (Prize("line", "Tea"),)) for setup, banner in pairs)


def dealt(setups, counts, seed="seed", avoid=()):
    manifest = deal_programme(programme_of(setups), counts[0], seed, avoid)
    for count in counts[1:]:
        manifest = top_up(manifest, count, seed, avoid)
    return manifest


def text_of(manifest):
    return "".join(as_json(manifest))


def cards_by_round(manifest):
    rounds = json.loads(text_of(manifest))["rounds"]
    return [[tuple(chain(*card["rows"])) for card in each["cards"]] for each in rounds]


def warnings_about(manifest, words):
    return [warning for warning in manifest.warnings if words in warning]


def is_uneven(rules, cards):
    uses = Counter(chain(*cards))
    columns = [] if rules.strip else rules.column_values
    used = [[uses[rules.labels[value - 1]] for value in values] for values in columns]
    return any(max(each) - min(each) > 1 for each in used)


def sets_that_fit(rules, cards):
    """Returns the sets of those cards that these rules could deal too."""
    size, squares = rules.rows * rules.columns, {None, *rules.labels}
    return {frozenset(card) for card in cards if len(card) == size and squares.issuperset(card)}


@settings(max_examples=60)
@given(PROGRAMMES, COUNTS)
def test_every_guarantee_holds_in_each_round_and_across_those_that_share_a_list(setups, counts):
    manifest, by_setup = dealt(setups, counts), defaultdict(list)
    saved = json.loads(text_of(manifest))["rounds"]
    assert [each["game"] for each in saved] == [setup.game for setup in setups]
    numbers = sorted(card["number"] for each in saved for card in each["cards"])
    assert numbers == list(range(1, sum(counts) * len(setups) + 1))
    for setup, game, cards, each in zip(
        setups, manifest.programme, cards_by_round(manifest), saved, strict=True
    ):
        rules = game.rules
        assert sorted(each["calls"]) == sorted(rules.labels)
        assert {len(card) for card in cards} == {rules.rows * rules.columns}
        by_setup[setup].append(cards)
    due = Counter()
    for setup, rounds in by_setup.items():
        rules, sets, cards = rules_of(setup), capacity_of(setup).sets, [*chain(*rounds)]
        assert len(set(cards)) == len(cards)
        assert len(set(map(frozenset, cards))) == min(len(cards), sets)
        if any(is_uneven(rules, each) for each in rounds):
            # Use gives way only to earlier rounds and orders that took most of the sets.
            assert len(rounds) * len(counts) > 1
            assert len(cards) > sets / 2
            due["Use is uneven"] += 1
        if len(cards) > sets:
            due["different sets"] += 1
        if setup.items and len(setup.items) < 2 * rules.squares and len(cards) > 1:
            due["will feel alike"] += 1
    assert {words: len(warnings_about(manifest, words)) for words in due} == due
    assert len(manifest.warnings) == due.total()
    assert manifest.uneven == ("Use is uneven" in due)


@settings(max_examples=40)
@given(PROGRAMMES, st.lists(COUNTS, min_size=2, max_size=4))
def test_a_series_warns_exactly_when_too_few_unused_sets_are_left(setups, weeks):
    earlier, old = [], set()
    for counts in weeks:
        # Even the same seed must not bring the same cards.
        manifest = dealt(setups, counts, "seed", earlier[::-1])
        rounds, short_of_sets = cards_by_round(manifest), False
        for setup in dict.fromkeys(setups):
            own = [*chain(*(r for r, s in zip(rounds, setups, strict=True) if s == setup))]
            used = sets_that_fit(rules_of(setup), old)
            assert old.isdisjoint(own)
            if used and len(used) + len(own) > capacity_of(setup).sets:
                short_of_sets = True
            else:
                assert used.isdisjoint(map(frozenset, own))
        assert manifest.repeats == ("sets" if short_of_sets else "")
        warned = warnings_about(manifest, "earlier event")
        assert ["too few unused sets" in each for each in warned] == [True] * short_of_sets
        earlier.append(manifest)
        old.update(*rounds)


@pytest.mark.parametrize(
    ("setup", "first", "second", "lacking"),
    [
        (NINE_SETS, 4, 5, None),
        (NINE_SETS, 5, 5, "sets"),
        (ONE_SET_IN_72_WAYS, 20, 20, "sets"),
        (ONE_SET_IN_72_WAYS, 36, 37, "cards"),
    ],
)
def test_a_series_names_what_has_run_out(setup, first, second, lacking):
    earlier = dealt([setup], [first])
    later = dealt([setup], [second], avoid=[earlier])
    assert warnings_about(earlier, "earlier event") == []
    warned = warnings_about(later, "earlier event")
    assert [re.search(r"too few unused (\w+)", w)[1] for w in warned] == [lacking] * bool(lacking)
    (old,), (new,) = cards_by_round(earlier), cards_by_round(later)
    assert set(old).isdisjoint(new) == (lacking != "cards")
    assert {*map(frozenset, old)}.isdisjoint(map(frozenset, new)) == (lacking is None)


def test_a_series_follows_a_list_that_was_reordered_and_added_to():
    first = deal(NINE_SETS, 9, "seed")
    longer = Setup(items=("New", *reversed(numbered_items(9))), grid=3)
    second = dealt([longer], [36], avoid=[first])
    assert all("New" in card for card in cards_by_round(second)[0])
    assert "earlier event" not in " ".join(second.warnings)


def test_the_checker_sees_a_card_of_an_earlier_event(monkeypatch):
    first = dealt(SETUPS[:1], [3])
    monkeypatch.setattr(series, "keep_out", lambda *_: "")
    with pytest.raises(BadBatch, match="earlier event"):
        dealt(SETUPS[:1], [3], avoid=[first])


def test_the_checker_sees_across_rounds_that_are_apart():
    manifest = dealt([Setup("30"), Setup("75"), Setup("30")], [1])
    manifest.cards.squares[2] = manifest.cards.squares[0]
    with pytest.raises(BadBatch, match="two cards are the same"):
        verify(replace(manifest), 1)


def test_a_programme_is_stored_and_read_back_whole():
    games = programme_of([*SETUPS, SETUPS[4]])
    games = (replace(games[0], skipped_columns=(1, 2, 3), design={"title": "A"}), *games[1:])
    manifest = replace(
        deal_programme(games, 2, "s"), options=PrintOptions.of_programme("Gala", "2027-01-02")
    )
    packed = io.BytesIO()
    pack(manifest, packed)
    for again in (unpack(io.BytesIO(packed.getvalue())), from_json(text_of(manifest).encode())):
        assert (again.programme, again.options) == (games, manifest.options)
        assert text_of(again) == text_of(manifest)
        assert verify(again, 2) == manifest.verified
    assert sorted(manifest.rounds[0].calls) == [*range(1, 16), *range(61, 76)]
    rows = "".join(as_csv(manifest)).splitlines()
    assert (len(rows), {row.count(",") for row in rows}) == (19, {3 + 5 * 9})


def test_too_many_cards_are_refused_at_their_round():
    with pytest.raises(Refusal, match="Round 2: These 8 items make only") as refused:
        dealt([Setup("75"), Setup(items=numbered_items(8), grid=3)], [41_000])
    assert refused.value.round == 2
