"""Sizes of paper and of bleed, as people type them."""

import pytest

from games.core.printing.papers import bleed_width, paper_size, tidy_size
from games.core.refusal import Refusal


@pytest.mark.parametrize(
    "typed",
    ["1/8 in", '⅛"', "0,125 in", '1/8"', "1/8”", "1 / 8 inch", "1⁄8 in.", "1/8 Zoll", "3.175 mm"],
)
def test_a_bleed_of_an_eighth_of_an_inch(typed):
    assert bleed_width(tidy_size(typed)) == pytest.approx(9)


@pytest.mark.parametrize(
    "typed", ["8 1/2 x 11 in", '8½" × 11"', "8-1/2 by 11 inches", "8 ½ x 11in", "8,5x11 pouces"]
)
def test_letter_paper_in_fractions(typed):
    assert tidy_size(typed) == "8.5x11in"


def test_both_sides_may_have_a_fraction():
    assert paper_size(tidy_size("4 1/4 x 5 1/2 in")) == (306, 396)


@pytest.mark.parametrize("typed", ["1/0 in", "1/8", "1/8/2 in", "0.1/8 in", "3/4 in", "-1/8 in"])
def test_a_doubtful_or_large_bleed_is_refused(typed):
    with pytest.raises(Refusal, match="is no bleed"):
        bleed_width(tidy_size(typed))


def test_a_fraction_that_may_lack_its_space_is_refused():
    with pytest.raises(Refusal, match="There is no paper “81/2x11in”"):
        paper_size(tidy_size("81/2 x 11 in"))
