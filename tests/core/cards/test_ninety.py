import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.cards import ninety
from games.core.cards.dealing import deal
from games.core.cards.rules import Setup

STRIPS = 6_000


def column_of(number, first_column):
    return min(number // 10, 8) if first_column == "1-9" else (number - 1) // 10


def tickets_of(count, seed, first_column="1-9"):
    return deal(Setup("90", first_column=first_column), count, seed).cards.squares


@settings(max_examples=40)
@given(st.integers(1, 40), st.text("ab"), st.sampled_from(["1-9", "1-10"]))
def test_tickets_and_strips_are_valid(count, seed, first_column):
    tickets = tickets_of(count, seed, first_column).tolist()
    assert len(tickets) == count
    for ticket in tickets:
        assert [9 - row.count(0) for row in ticket] == [5, 5, 5]
        for index, column in enumerate(zip(*ticket, strict=True)):
            numbers = [number for number in column if number]
            assert numbers == sorted(numbers)
            assert {column_of(number, first_column) for number in numbers} == {index}
    for start in range(0, count, 6):
        strip = [n for ticket in tickets[start : start + 6] for row in ticket for n in row if n]
        assert len(set(strip)) == len(strip)
        assert set(strip) <= set(range(1, 91))


def test_every_layout_is_on_offer():
    assert len(ninety._layouts()[0]) == 735_210


def test_a_strip_that_repeats_a_ticket_is_dealt_again(monkeypatch):
    deal_strips = ninety._deal_strips

    def all_alike(rules, strips, rng):
        return deal_strips(rules, 1, rng).repeat(strips, axis=0)

    monkeypatch.setattr(ninety, "_deal_strips", all_alike)
    assert len({ticket.tobytes() for ticket in tickets_of(18, "seed")}) == 18


@pytest.fixture(scope="module", params=["1-9", "1-10"])
def sample(request):
    return tickets_of(6 * STRIPS, "fair", request.param).reshape(STRIPS, 6, 3, 9), request.param


def assert_near(seen, chance):
    """Within four standard errors."""
    assert (abs(seen - chance) < 4 * np.sqrt(chance * (1 - chance) / STRIPS)).all()


def test_every_row_of_every_place_fills_in_proportion_to_the_ranges(sample):
    strips, first_column = sample
    sizes = np.bincount([column_of(number, first_column) for number in range(1, 91)])
    assert_near((strips > 0).mean(axis=0), sizes / 18)


def test_no_number_favours_a_place_in_the_strip(sample):
    strips, _ = sample
    seen = np.array([np.bincount(strips[:, place].ravel())[1:] for place in range(6)])
    assert_near(seen / STRIPS, 1 / 6)


def test_no_trace_of_the_starting_pattern_is_left(sample):
    """Equally long columns fill independently of how far apart they are."""
    counts = (sample[0] > 0).sum(axis=2).reshape(-1, 9)[:, 1:8]
    correlations = np.corrcoef(counts.T)[np.triu_indices(7, 1)]
    assert abs(correlations - correlations.mean()).max() < 4 / math.sqrt(len(counts))
