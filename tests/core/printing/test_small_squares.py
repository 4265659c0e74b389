"""Four cards a page. `scripts/sweep_sizes.py` tries every theme with every ready-made list."""

from dataclasses import replace
from statistics import median

import pytest

from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.starters.reading import read_starter
from tests.core.printing.programmes import ALBUM, cards_pdf
from tests.harness import ROOT
from tests.harness.pdfs import page_texts, sizes_of


def four_a_page(name, **design):
    starter = read_starter(ROOT / f"games/core/starters/{name}.toml")
    return Plan.of_game(starter.setup, starter.design, 4).with_design({"per_page": 4} | design)


def printed(plan):
    return cards_pdf(plan, plan.deal("s33d"))


@pytest.mark.parametrize("theme", ["gala", "wedding", "classic"])
@pytest.mark.parametrize("name", ["en/beach-pictures", "en/sports-pictures"])
def test_captions_can_be_read(name, theme):
    plan = four_a_page(name, theme=theme)
    captions = [item.split(" ", 1)[1] for item in plan.rounds[0].setup.items]
    sizes = sizes_of(printed(plan), captions).values()
    assert len(sizes) > 40
    assert (median(sizes), min(sizes) >= 7) == (8, True)


def test_a_long_caption_takes_room_from_an_uploaded_picture():
    captions = tuple(f"Grandma aged {n}" for n in range(60, 80))
    plan = Plan.of_game(replace(ALBUM, items=captions), Design(theme="gala", per_page=4), 4)
    assert min(sizes_of(printed(plan), captions).values()) >= 8


@pytest.mark.parametrize(
    ("name", "word"), [("en/us-states", "Massachusetts"), ("de/hochzeit", "Freudentränen")]
)
def test_a_looks_typeface_gives_way_to_keep_a_word_whole(name, word):
    plan = four_a_page(name, theme="gala")
    assert word in page_texts(printed(plan))[0]
    assert plan.check() == []
    assert word in plan.with_design({"font": "geometric"}).check()[0]


def test_cards_of_an_earlier_release_keep_their_small_captions():
    plan = four_a_page("en/beach-pictures", theme="gala")
    stored = plan.rounds[0].design.to_stored()
    del stored["fits_small_squares"]
    old = Plan.of_game(plan.rounds[0].setup, Design.from_stored(stored), 4)
    assert sizes_of(printed(old), ["Crab"]) == {"Crab": 6}
