import re
from dataclasses import replace
from statistics import median

import numpy as np
import pypdfium2
import pytest

from games.core.books import with_book_layout
from games.core.cards.rules import Setup
from games.core.plan import LARGE_PRINT, Plan
from games.core.printing.design import Design
from games.core.starters.reading import read_starter
from tests.core.printing.programmes import ALBUM, CHARITY, SONGS, WORDS, cards_pdf, programme
from tests.harness import ROOT
from tests.harness.commands import bingo
from tests.harness.pdfs import page_texts, sizes_of

# Earlier releases stored this with a reprint in large print.
FORMERLY = {"text_size": "fit", "font": "low-vision", "fill_page": True, "per_page": 1}


def starter(name):
    return read_starter(ROOT / f"games/core/starters/{name}.toml").setup


def before_and_after(setup, **design):
    plan = Plan.of_game(setup, Design(**design), 1)
    manifest = plan.deal("s33d")
    return [cards_pdf(plan.with_design(each), manifest) for each in (FORMERLY, LARGE_PRINT)]


def words_of(pdf):
    return re.findall(r"\w+", page_texts(pdf)[0])


def is_sideways(pdf):
    return {page.get_width() > page.get_height() for page in pypdfium2.PdfDocument(pdf)}


def test_a_card_at_26_points_grows_by_over_a_third():
    setup = replace(starter("de/autobahn"), grid=3)
    before, after = before_and_after(setup)
    was, now = (sizes_of(pdf, setup.items) for pdf in (before, after))
    assert median(was.values()) == 26
    assert all(now[item] > 4 / 3 * size for item, size in was.items())
    assert (is_sideways(before), is_sideways(after)) == ({False}, {True})


@pytest.mark.parametrize(
    "setup",
    [Setup("75"), Setup("90"), Setup("30"), WORDS, SONGS, ALBUM, starter("en/home-pictures")],
)
def test_it_is_the_same_card_and_nothing_is_smaller(setup):
    before, after = before_and_after(setup)
    texts = [item.split()[-1] for item in setup.items] or list(map(str, range(10, 91)))
    was, now = (sizes_of(pdf, texts) for pdf in (before, after))
    assert words_of(before) == words_of(after)
    assert len(was) >= 5
    assert all(now[text] >= size for text, size in was.items())
    assert median(now.values()) > median(was.values())


@pytest.mark.parametrize(
    "look",
    [
        {"theme": "gala", "text_colour": "#ff0000", "free_colour": "#00ff00"},
        {"background": "logo", "background_width": 9, "background_height": 9, "accent": "#ff0000"},
    ],
)
def test_it_is_black_on_white_whatever_the_look(look):
    _, pdf = before_and_after(Setup("75"), **look)
    pixels = pypdfium2.PdfDocument(pdf)[0].render(1).to_numpy()
    assert not np.ptp(pixels[..., :3], axis=2).any()
    assert (pixels == 255).mean() > 0.75


def test_a_books_pages_all_lie_the_same_way():
    plan = with_book_layout(programme([CHARITY[0], CHARITY[4]], 1), 1).with_design(LARGE_PRINT)
    assert len(is_sideways(cards_pdf(plan, plan.deal("s33d")))) == 1


def test_the_command_drops_a_theme_that_it_is_given(tmp_path):
    made = bingo(
        "make", "--game", 75, "--cards", 1, "--theme", "pub", "--large-print", cwd=tmp_path
    )
    assert made.returncode == 0, made.stderr
    pixels = pypdfium2.PdfDocument(tmp_path / "cards.pdf")[0].render(1).to_numpy()
    assert not np.ptp(pixels[..., :3], axis=2).any()
