import pytest

from games.core.cards.rules import Setup
from tests.harness import ICEBREAKER, numbered_items
from tests.harness.pdfs import (
    items_in,
    page_texts,
    pdftotext,
    pictures_of,
    without_replacement_text,
)


def calls_and_index(order):
    calls, _, index = pdftotext(order.caller, "-raw").partition("Index A square")
    return calls, index


def test_it_lists_the_calls_in_order_then_a_sorted_index(printed):
    order = printed(Setup(items=tuple(ICEBREAKER)), 30)
    calls, index = calls_and_index(order)
    assert items_in(calls, ICEBREAKER) == order.calls
    assert items_in(index, ICEBREAKER) == sorted(ICEBREAKER, key=str.casefold)
    for turn, item in enumerate(order.calls, 1):
        assert f"{turn} {item}" in calls
        assert f"{item} {turn}" in index
    assert "All 30 cards hold different words. No two share more than 8 of 24 squares." in calls


def test_75_ball_calls_carry_their_letter(printed):
    order = printed(Setup("75"), 1)
    named = [f"{'BINGO'[(int(n) - 1) // 15]}-{n}" for n in order.calls]
    assert items_in(calls_and_index(order)[0], named) == named


@pytest.mark.parametrize("tail", ["", " and so on" * 28], ids=["short", "longest"])
def test_a_long_list_runs_over_pages_and_loses_nothing(printed, tail):
    items = tuple(item + tail for item in numbered_items(300))
    order = printed(Setup(items=items, grid=3), 1)
    calls, index = calls_and_index(order)
    assert len(page_texts(order.caller)) > 2
    assert (items_in(calls, items), items_in(index, items)) == (order.calls, list(items))


@pytest.mark.parametrize(
    "odd_one", ["Tyrannosaurus", "and so on " * 20 + "end", "お茶を飲みました" * 16]
)
def test_one_long_item_among_short_ones_is_neither_refused_nor_broken(printed, odd_one):
    order = printed(Setup(items=(*"ABCDEFGHIJKL", odd_one), grid=3), 1, paper="a5")
    assert pdftotext(order.caller).count(odd_one) == 2
    assert "-" not in pdftotext(without_replacement_text(order.caller), "-raw")


@pytest.mark.parametrize(
    "setup",
    [Setup("90"), Setup(items=("🐓 El gallo", "3/4", *ICEBREAKER[:7]), grid=3)],
    ids=["numbers", "words"],
)
def test_calls_are_in_the_plain_typeface_unless_it_is_for_low_vision(printed, setup):
    def sheet(font):
        return pictures_of(printed(setup, 1, font=font, stack_fractions=True).caller)

    assert sheet("script") == sheet("sans") != sheet("low-vision")
