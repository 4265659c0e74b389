"""A glance at a list says nothing other than typesetting all of it does."""

import hypothesis
import pytest
from hypothesis import strategies as st

from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.printing.glance import _PLAIN, press_at_a_glance
from games.core.printing.text.typefaces import TYPEFACES
from games.core.printing.themes.catalogue import THEMES
from games.core.refusal import Refusal
from tests.harness import ICEBREAKER

LETTERS = "".join(c for c in map(chr, range(0x2100)) if _PLAIN.fullmatch(c) and c != " ")
words = st.text(LETTERS, min_size=1, max_size=9) | st.text("iWm-ß", min_size=1, max_size=22)
items = st.lists(words, min_size=1, max_size=7).map(" ".join)


def outcome(plan, quick):
    try:
        return plan.printing_warnings(quick)
    except Refusal as refusal:
        return refusal.message


@hypothesis.settings(max_examples=60)
@hypothesis.given(
    st.lists(items, min_size=9, max_size=14, unique=True),
    st.sampled_from(sorted(THEMES)),
    st.sampled_from(["", *TYPEFACES]),
    st.sampled_from([1, 2, 4]),
    st.booleans(),
)
def test_a_glance_gives_the_same_warnings_and_refusals(texts, theme, font, per_page, has_two):
    setup = Setup(items=tuple(texts), grid=3, second_lines=tuple(texts[::-1] * has_two))
    plan = Plan.of_game(setup, Design(theme=theme, font=font, per_page=per_page), 1)
    assert outcome(plan, quick=True) == outcome(plan, quick=False)


def test_every_plain_letter_prints():
    plan = Plan.of_game(Setup(items=tuple(f"a{letter}" for letter in LETTERS)), Design(), 1)
    assert plan.printing_warnings() == []


@pytest.mark.parametrize(
    ("more", "is_enough"), [("Short", True), ("Донаудампф" * 4, False), ("犬", False)]
)
def test_only_a_list_with_room_to_spare_is_passed_at_a_glance(more, is_enough):
    plan = Plan.of_game(Setup(items=(*ICEBREAKER, more)), Design(), 1)
    press = press_at_a_glance(plan.looks, plan.options)
    assert bool(press) == is_enough
    assert not press or len(press.plates[0].rules.labels) <= 4
