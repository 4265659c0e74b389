import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.corrections import asking
from games.core.corrections.applying import applied, with_those_that_fit
from games.core.corrections.asking import Replacement
from games.core.corrections.carrying import carried_on
from games.core.corrections.changes import Change, changes_between
from games.core.corrections.editions import changed_cards, next_edition
from games.core.corrections.pairing import edits_between
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.refusal import Refusal
from games.core.stored_plans import plan_from_stored, plan_to_stored

TREES = ("Oak", "Ash", "Elm", "Yew", "Fir", "Box", "Bay", "Lime", "Pine", "Plane", "Beech", "Birch")
SETUP = Setup(items=TREES, grid=3)
PLAN = Plan.of_game(SETUP, Design(), 8, banners_for(2))
MANIFEST = PLAN.deal("trees")
# Each names an item by its place, and gives it a new word or that of another.
_STEPS = st.dictionaries(st.integers(0, 11), st.sampled_from([*TREES[:4], *"abcdef"]), max_size=3)


def asked(plan, step, rounds=(0, 1)):
    items = plan.rounds[rounds[0]].setup.items
    return asking.of_items(plan, rounds, [Replacement(items[n], new) for n, new in step.items()])


@settings(max_examples=60)
@given(st.lists(st.tuples(_STEPS, st.sampled_from(["BINGO", "One", "Two"])), max_size=4))
def test_any_run_of_corrections_is_exact_carries_on_and_can_be_taken_back(steps):
    plan, manifest, made, carried = PLAN, MANIFEST, [], []
    for step, title in steps:
        items = [step.get(n, item) for n, item in enumerate(plan.rounds[0].setup.items)]
        changes = asked(plan, step) + asking.of_design(plan, (0, 1), {"title": title})
        if len({*items}) < len(items):
            with pytest.raises(Refusal, match="Two squares"):
                applied(plan, changes)
            continue
        before, plan = plan, applied(plan, changes)
        assert [list(each.setup.items) for each in plan.rounds] == [items] * 2
        old, manifest = manifest, next_edition(manifest, plan)
        labels = [(None, *each.programme[0].rules.labels) for each in (old, manifest)]
        differs = [
            title != before.title or any(labels[0][v] != labels[1][v] for v in card.ravel())
            for card in old.cards.squares
        ]
        assert changed_cards(old, before, plan).tolist() == differs
        stored = json.loads(json.dumps(changes_between(before, plan)))
        made.append(list(map(Change.from_stored, stored)))
        carried = carried_on(carried, made[-1], SETUP, Design())
        again = with_those_that_fit(SETUP, Design(), carried)
        assert again == (plan.rounds[0].setup, plan.rounds[0].design)
    assert plan_from_stored(json.loads(json.dumps(plan_to_stored(plan)))) == plan
    for changes in reversed(made):
        plan = applied(plan, [change.undone() for change in changes])
    assert plan == PLAN


def test_case_tells_items_apart_only_where_it_did_already():
    letters = Plan.of_game(Setup(items=tuple("aAbcdefgh"), grid=3), Design(), 1)
    assert applied(letters, asked(letters, {3: "B"}, [0])).rounds[0].setup.items[2:4] == ("b", "B")
    assert applied(PLAN, asked(PLAN, {0: "OAK"})).rounds[0].setup.items[0] == "OAK"


def test_a_heading_is_renamed_on_every_card():
    columns = replace(SETUP, headings=tuple("AAAABBBBCCCC"))
    plan = Plan.of_game(columns, Design(), 3)
    new = applied(plan, asking.of_items(plan, [0], [Replacement("b", "Middle")]))
    assert new.looks[0].rules.letters == ("A", "Middle", "C")
    assert changed_cards(plan.deal("columns"), plan, new).all()
    with pytest.raises(Refusal, match="same heading"):
        applied(plan, asking.of_items(plan, [0], [Replacement("B", "C")]))


def test_usual_labels_follow_a_new_language():
    new = applied(PLAN, asking.of_design(PLAN, (0, 1), {"language": "de"}))
    assert [each.banner.label for each in new.rounds] == ["Runde 1", "Runde 2"]


@pytest.mark.parametrize(
    ("saved", "swaps", "added", "removed"),
    [
        (TREES[::-1], {}, [], []),
        (("Teak", *TREES[1:]), {"Oak": "Teak"}, [], []),
        (("Teak", "Birchh", *TREES[1:11]), {"Oak": "Teak", "Birch": "Birchh"}, [], []),
        (
            ("OAK", "Planes", "Cedar", *TREES[1:9], *TREES[10:]),
            {"Oak": "OAK", "Plane": "Planes"},
            ["Cedar"],
            [],
        ),
        (("Cedar", *TREES[2:]), {}, ["Cedar"], ["Oak", "Ash"]),
    ],
)
def test_a_saved_lists_edits_are_told_from_additions(saved, swaps, added, removed):
    edits = edits_between(SETUP, replace(SETUP, items=saved))
    assert {each.before.text: each.after.text for each in edits.changes} == swaps
    assert [[entry.text for entry in each] for each in edits[1:3]] == [added, removed]
    assert not edits.has_other_grid


@pytest.mark.parametrize(
    ("dealt", "saved", "differs"),
    [
        (SETUP, replace(SETUP, free=False), True),
        (SETUP, replace(SETUP, grid="4x3"), True),
        (replace(SETUP, grid="4x3"), replace(SETUP, grid="4x3", free=False), False),
        (Setup("90"), Setup("90", grid=3), False),
        (Setup("90"), Setup("90", first_column="1-10"), True),
        (Setup("75"), SETUP, True),
    ],
)
def test_only_a_change_to_the_card_itself_needs_a_new_deal(dealt, saved, differs):
    assert edits_between(dealt, saved).has_other_grid == differs
