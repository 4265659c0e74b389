"""Each guarantee, broken on purpose, is caught."""

import numpy as np
import pytest

from games.core.cards.checker import BadBatch, verify
from games.core.cards.dealing import deal
from games.core.cards.rules import Setup
from tests.harness import numbered_items


def words(items, grid=3):
    return Setup(items=numbered_items(items), grid=grid)


def swap(array, a, b):
    array[a], array[b] = array[b].copy(), array[a].copy()


def first_column_holding(ticket, numbers):
    return int(np.flatnonzero(np.count_nonzero(ticket, axis=0) >= numbers)[0])


def reverse_a_column(squares):
    column = squares[0, :, first_column_holding(squares[0], 2)]
    column[column > 0] = column[column > 0][::-1]


def overuse_one_item(squares):
    squares[:, 0, 0] = np.where((squares == 1).any(axis=(1, 2)), squares[:, 0, 0], 1)


def overuse_one_set(squares):
    twins = [n for n, card in enumerate(squares) if set(card.flat) != set(squares[0].flat)]
    squares[twins[0]] = squares[0].T


@pytest.mark.parametrize(
    ("setup", "count", "damage", "complaint"),
    [
        (words(20), 10, lambda s: np.copyto(s[1], s[0]), "two cards are the same"),
        (words(20), 10, lambda s: np.copyto(s[1], s[0].T), "a set repeats"),
        (words(9), 18, overuse_one_set, "not used equally"),
        (words(40), 10, overuse_one_item, "use is uneven"),
        (words(20), 10, lambda s: s.put(0, s[0, 0, 1]), "holds something twice"),
        (words(20), 10, lambda s: s.put(0, 21), "its column may not"),
        (words(20), 10, lambda s: swap(s[0], (0, 0), (1, 1)), "wrongly blank"),
        (words(20, grid=4), 10, lambda s: s.put(8, 0), "wrongly blank"),
        (Setup("75"), 10, lambda s: swap(s[0], (0, 0), (0, 1)), "its column may not"),
        (Setup("30"), 10, lambda s: np.copyto(s[1], s[0][::-1]), "a set repeats"),
        (Setup("90"), 12, lambda s: s[0, 0].fill(0), "too many or too few"),
        (Setup("90"), 12, lambda s: np.copyto(s[0], s[0, 0]), "a column is empty"),
        (Setup("90"), 12, reverse_a_column, "does not ascend"),
        (Setup("90"), 12, lambda s: swap(s, 0, 6), "a strip holds a number twice"),
    ],
)
def test_damaged_squares_are_caught(setup, count, damage, complaint):
    manifest = deal(setup, count, "seed")
    damage(manifest.cards.squares)
    with pytest.raises(BadBatch, match=complaint):
        verify(manifest, count)


@pytest.mark.parametrize(
    ("part", "complaint"),
    [
        (lambda m: m.calls[0], "calls"),
        (lambda m: m.cards.numbers, "numbering"),
        (lambda m: m.cards.codes, "code"),
    ],
)
def test_a_repeated_call_number_or_code_is_caught(part, complaint):
    manifest = deal(words(20), 10, "seed")
    damaged = part(manifest)
    damaged[1] = damaged[0]
    with pytest.raises(BadBatch, match=complaint):
        verify(manifest, 10)


def test_a_short_batch_is_caught():
    with pytest.raises(BadBatch):
        verify(deal(words(20), 10, "seed"), 11)


@pytest.mark.parametrize(
    ("setup", "count", "said"),
    [
        (words(9), 9, "All 9 cards hold different words. No two share more than 7 of 8 squares."),
        (
            words(9),
            10,
            "All 10 cards are laid out differently. They hold 9 different sets of words.",
        ),
        (words(8), 2, "Both cards are laid out differently. They hold the same words."),
        (words(8), 1, "The card holds 8 different words."),
        (words(30), 5_001, "All 5,001 cards hold different words."),
        (
            Setup("90"),
            5_001,
            "All 5,001 tickets hold different numbers. Each full strip holds 1 to 90 once.",
        ),
    ],
)
def test_it_says_what_it_verified(setup, count, said):
    assert " ".join(deal(setup, count, "seed").verified) == said
