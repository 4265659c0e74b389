from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.cards.dealing import deal
from games.core.cards.ranges import as_ranges, expand, select_cards
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.refusal import Refusal
from tests.harness.manifests import with_rounds

CARDS = deal(Setup("75"), 3_000, "ranges", banners_for(2))
BOOKS = with_rounds(CARDS, design={"per_book": 1})


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("5, 10-20", "5, 10-20"),
        ("20 ; 5 10 – 19,", "5, 10-20"),
        ("1,001-1,050", "1001-1050"),
        ("1.001 - 1.500", "1001-1500"),
        ("1 001 to 1 050", "1001-1050"),
        ("1,100-1,200", "1100-1200"),
        ("5,1,001", "5, 1001"),
        ("17,400", "17, 400"),
        ("100,200,300", "100, 200, 300"),
        ("5, 100", "5, 100"),
        ("Card 5", "5"),
        ("#5", "5"),
        ("No. 007", "7"),
        ("10 to 20", "10-20"),
        ("Tickets #10 to #20, and ticket 3 & 4", "3-4, 10-20"),
        ("cards 10 through card 20", "10-20"),
        ("５", "5"),
        ("١,٠٠١-١,٠٥٠", "1001-1050"),
        ("card 1 card 002", "1-2"),
        ("no5no6", "5-6"),
        ("Card numbers: 5, 7", "5, 7"),
    ],
)
def test_numbers_are_read_as_people_write_them(typed, read):
    assert select_cards(typed, CARDS) == (read, False)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("5,100", "Write 5100 or 5, 100"),
        ("5 100", "could be one number or two"),
        ("1-1,200", "Write 1200 or 1, 200"),
        ("1,500 2,500 7,500", "could be one number or two"),
        ("1,500, 17,400", "could be one number or two"),
        ("6,500", "could be one number or two"),
        ("50 cards", "like 5, 10-20"),
        ("5:10", "like 5, 10-20"),
        ("6001", "1 to 6000"),
        ("7,001", "1 to 6000"),
        ("0", "1 to 6000"),
        ("", "like 5, 10-20"),
        ("9-3", "low to high"),
        ("1.5", "like 5, 10-20"),
        ("5-", "like 5, 10-20"),
        ("all but 5", "like 5, 10-20"),
        ("book 3", "not in books"),
    ],
)
def test_what_is_doubtful_or_absent_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        select_cards(typed, CARDS)


def test_books_are_whole_however_they_are_named():
    assert select_cards("Books 3 to 4", BOOKS) == ("3-4, 3003-3004", True)
    assert select_cards("3, 3003", BOOKS).whole_books
    assert not select_cards("3-4", BOOKS).whole_books
    with pytest.raises(Refusal, match="both books and cards"):
        select_cards("book 3, card 9", BOOKS)


def test_a_number_that_an_imported_manifest_skips_is_refused():
    with_gaps = replace(CARDS, cards=CARDS.cards[::2])
    with pytest.raises(Refusal, match="There is no card 2"):
        select_cards("2", with_gaps)


@given(st.sets(st.integers(1, 6_000), min_size=1))
def test_what_we_write_reads_back(numbers):
    assert expand(select_cards(as_ranges(numbers), CARDS).ranges) == sorted(numbers)
