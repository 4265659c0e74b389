import numpy as np
import pytest

from games.core.cards.dealing import deal
from games.core.cards.history import sets_of
from games.core.cards.rules import Setup
from tests.harness import numbered_items


@pytest.mark.parametrize(
    ("items", "cards", "most"), [(50, 200, 14), (75, 200, 10), (75, 500, 11), (75, 1_000, 12)]
)
def test_no_two_cards_share_more_than_the_search_is_known_to_reach(items, cards, most):
    sets = sets_of(deal(Setup(items=numbered_items(items)), cards, "any").cards.squares)
    holds = np.zeros((cards, items + 1))
    holds[np.arange(cards)[:, None], sets] = 1
    assert np.triu(holds @ holds.T, 1).max() <= most


def test_orders_of_one_size_share_a_design_but_no_card():
    setup = Setup(items=numbered_items(75))
    first, second = (sets_of(deal(setup, 150, seed).cards.squares) for seed in ("one", "two"))
    assert {row.tobytes() for row in first}.isdisjoint(row.tobytes() for row in second)


def test_a_class_with_a_short_list_seldom_ties_for_a_full_house():
    """Shuffled cards tie in over half of such games."""
    sets = sets_of(deal(Setup(items=numbered_items(30)), 30, "any").cards.squares)
    turns = np.random.default_rng(0).permuted(np.tile(np.arange(30), (2_000, 1)), axis=1)
    won_on = turns[:, sets - 1].max(axis=2)
    winners = (won_on == won_on.min(axis=1, keepdims=True)).sum(axis=1)
    assert (winners > 1).mean() < 0.43
