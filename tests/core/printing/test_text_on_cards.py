from collections import Counter

import pytest

from games.core.cards.rules import Setup
from games.core.printing.papers import PAPERS
from games.core.printing.themes.catalogue import THEMES
from games.core.refusal import Refusal
from tests.harness import HARD_TO_PRINT, ICEBREAKER
from tests.harness.pdfs import (
    items_in,
    page_texts,
    pdftotext,
    picture,
    poppler,
    qpdf,
    without_replacement_text,
)

HARD, ICE = Setup(items=tuple(HARD_TO_PRINT)), Setup(items=tuple(ICEBREAKER))


def test_the_words_on_each_page_are_the_manifests(printed):
    order = printed(ICE, 40)
    pages = page_texts(order.cards)
    assert [items_in(page, ICEBREAKER) for page in pages] == order.squares
    for number, (page, code) in enumerate(zip(pages, order.codes, strict=True), 1):
        assert f"Card {number} · {code}" in page


@pytest.mark.parametrize("file", ["cards", "caller"])
def test_pdftotext_finds_every_item(printed, file):
    pdf = getattr(printed(HARD, 2), file)
    as_drawn, as_laid_out = pdftotext(pdf, "-raw"), pdftotext(pdf)
    assert [item for item in HARD_TO_PRINT if item not in as_drawn] == []
    words = " ".join(HARD_TO_PRINT).split()
    assert [word for word in words if word not in as_laid_out] == []


def test_the_glyphs_that_are_drawn_spell_the_items(printed):
    order = printed(HARD, 2)
    bare = without_replacement_text(order.cards)
    around = [f"BINGOBINGOFREECard{n}·{code}" for n, code in enumerate(order.codes, 1)]
    expected = "".join(around + order.squares[0] + order.squares[1]).replace(" ", "")
    hyphens = "-" * (order.squares[0] + order.squares[1]).count("Rindfleischetikettierungsgesetz")
    assert Counter(pdftotext(bare, "-raw").replace(" ", "")) == Counter(expected + hyphens)


@pytest.mark.parametrize("title", [item for item in HARD_TO_PRINT if len(item) <= 80])
def test_any_script_prints_in_a_title(printed, title):
    order = printed(Setup("30"), 1, title=title)
    assert pdftotext(order.cards, "-raw").startswith(title)
    assert pdftotext(order.caller, "-raw").startswith(title)


@pytest.mark.exhaustive
@pytest.mark.parametrize("theme", THEMES)
def test_files_are_sound_and_embed_their_fonts(printed, theme):
    order = printed(HARD, 2, theme=theme, title="Soirée (1) \\")
    for file in (order.cards, order.caller):
        assert b"No syntax or stream encoding errors" in qpdf("--check", file)
        fonts = poppler("pdffonts", file).splitlines()[2:]
        assert {font.split()[-5] for font in fonts} == {"yes"}
        assert "Soirée (1) \\" in poppler("pdfinfo", file)
        assert b"s33d" not in qpdf("--qdf", file, "-")
        assert "s33d" not in pdftotext(file)


@pytest.mark.parametrize(
    ("setup", "design"),
    [
        *((HARD, {"paper": paper}) for paper in PAPERS if paper != "a5"),
        (HARD, {"per_page": 2}),
        (Setup(items=HARD.items, grid=3), {"per_page": 6}),
        (Setup(items=HARD.items[:20] + HARD.items[21:]), {"per_page": 6}),
        (Setup(items=ICE.items, grid=4), {"per_page": 6, "paper": "a5"}),
        (Setup("75"), {"per_page": 4}),
        (Setup("90"), {"per_page": 12, "paper": "a5"}),
    ],
)
def test_no_ink_comes_near_a_squares_border(printed, setup, design):
    zoom = 6
    order = printed(setup, 12, theme="ink", **design)
    sheet, greys = order.press.plates[0].sheet, picture(order.cards, zoom)
    for tile, card in zip(sheet.tiles, order.manifest.rounds[0].cards.squares, strict=False):
        for square, value in zip(sheet.card.squares, card.flat, strict=True):
            box = square._replace(x=square.x + tile.x, y=square.y + tile.y).inset(0.7)
            top, bottom = (round((sheet.page.height - y) * zoom) for y in (box.top, box.y))
            inside = greys[top:bottom, round(box.x * zoom) : round(box.right * zoom)] < 200
            assert inside.sum() == inside[zoom:-zoom, zoom:-zoom].sum()
            assert inside.any() == bool(value or order.manifest.programme[0].rules.free)


def test_most_items_share_one_size_and_only_long_ones_go_smaller(printed):
    card_text = printed(HARD, 1, per_page=2, text_size="small").press.plates[0].card_text
    sizes = [block.size for block in card_text.items]
    assert sizes.pop(HARD_TO_PRINT.index("👍🏽")) > 20
    assert sizes.count(max(sizes)) >= 0.8 * len(sizes)
    assert min(sizes) == sizes[19] >= 6


def test_only_a_word_too_wide_for_its_square_is_broken_and_that_is_told(printed):
    (warning,) = printed(HARD, 1, per_page=4).press.plates[0].card_text.warnings
    assert "broken across lines, in “Rindfleischetikettierungsgesetz”. Larger paper" in warning


def test_a_refusal_names_the_items_and_the_remedy(printed):
    items = (*ICEBREAKER, *(f"{n} {'very wide ' * 28}long" for n in range(5)))
    with pytest.raises(Refusal, match=r"^“0 very.*at 8 pt\. Shorten it.* 2 more items"):
        printed(Setup(items=items), 1)
