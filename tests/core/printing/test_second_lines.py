from collections import Counter
from dataclasses import replace

import pytest

from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.previews import first_page
from games.core.printing.design import Design
from games.core.refusal import Refusal
from tests.harness import ARTISTS, HARD_TO_PRINT, TITLES, numbered_items
from tests.harness.pdfs import page_texts, pdftotext, picture, without_replacement_text

SONGS = Setup(items=TITLES, second_lines=ARTISTS)
HARD = Setup(items=numbered_items(30), second_lines=tuple(HARD_TO_PRINT), grid=4)


def with_artist(artist, setup=SONGS):
    return replace(setup, second_lines=(*setup.second_lines[:-1], artist))


@pytest.mark.parametrize("setup", [SONGS, HARD], ids=["songs", "scripts"])
def test_each_square_and_call_has_both_lines(printed, setup):
    order = printed(setup, 2)
    cards, caller = (pdftotext(file, "-raw") for file in (order.cards, order.caller))
    for label in order.calls:
        assert " ".join(label.split()) in cards
        assert caller.count(" ".join(label.split())) == 2


def test_the_glyphs_that_are_drawn_spell_both_lines(printed):
    order = printed(SONGS, 1)
    expected = f"BINGOBINGOFREECard1·{order.codes[0]}" + "".join(order.squares[0])
    drawn = pdftotext(without_replacement_text(order.cards), "-raw")
    assert Counter("".join(drawn.split())) == Counter("".join(expected.split()))


@pytest.mark.parametrize(
    ("setup", "design"),
    [
        (SONGS, {}),
        (SONGS, {"per_page": 4}),
        (replace(SONGS, grid=4), {"per_page": 6}),
        (replace(SONGS, grid=3), {"per_page": 2}),
        (HARD, {"per_page": 4}),
    ],
)
def test_the_second_line_is_smaller_under_the_first_and_clear_of_the_border(printed, setup, design):
    zoom = 5
    order = printed(setup, 6, theme="ink", **design)
    sheet, card_text, greys = (
        order.press.plates[0].sheet,
        order.press.plates[0].card_text,
        picture(order.cards, zoom),
    )
    for stack in filter(lambda stack: stack.second, card_text.items):
        (first, above), (second, below) = stack.placed_in(card_text.item_box)
        assert 5 <= second.size < first.size
        assert below.top < above.y
    for tile in sheet.tiles:
        for square in sheet.card.squares:
            box = square._replace(x=square.x + tile.x, y=square.y + tile.y).inset(0.7)
            top, bottom = (round((sheet.page.height - y) * zoom) for y in (box.top, box.y))
            inside = greys[top:bottom, round(box.x * zoom) : round(box.right * zoom)] < 200
            assert inside.sum() == inside[zoom:-zoom, zoom:-zoom].sum() > 0


@pytest.mark.parametrize(
    ("artist", "why"),
    [
        ("and friends " * 12, "does not fit, even at 6 pt"),
        ("and friends " * 24, "does not fit, even at 6 pt"),
        ("\U00013000", "holds a character that no installed font has"),
    ],
)
def test_a_second_line_that_cannot_print_is_refused_by_name(artist, why):
    with pytest.raises(Refusal, match=f"^“Ain't No Mountain High Enough – .*” {why}"):
        Plan.of_game(with_artist(artist), Design(per_page=4, font="sans"), 1).check()


def test_the_quick_check_of_a_long_list_finds_a_second_line_that_is_too_long():
    setup = Setup(items=numbered_items(3_000), second_lines=("Someone",) * 3_000)
    with pytest.raises(Refusal, match=r"^“Item 3000 – and friends"):
        Plan.of_game(with_artist("and friends " * 24, setup), Design(per_page=4), 1).check()


def test_a_broken_word_in_a_second_line_is_told():
    songs = with_artist("Rindfleischetikettierungsgesetz")
    sample = first_page(Plan.of_game(songs, Design(per_page=4), 1), {})
    (warning,) = sample.warnings
    assert "“Ain't No Mountain High Enough – Rindfleischetikettierungsgesetz”" in warning
    assert " – " in sample.smallest_item


def test_each_rounds_sheet_has_that_rounds_clue_above_both_lines(printed):
    items = numbered_items(9)
    setup = Setup(
        items=items,
        grid=3,
        second_lines=("small",) * 9,
        clues=("", *(f"First {n}" for n in range(8))),
        more_clues=((), *((f"Other {n}",) * (n % 2) for n in range(8))),
    )
    order = printed(setup, 1, banners_for(3))
    pages, manifest = page_texts(order.caller), order.manifest
    for index, (page, round_) in enumerate(zip(pages, manifest.rounds, strict=True)):
        for turn, value in enumerate(round_.calls.tolist(), 1):
            row = [str(turn), manifest.clue(value, index), items[value - 1], "small"]
            assert " ".join(filter(None, row)) in page
    assert [("Other 1" in page) for page in pages] in ([True, False, True], [False, True, False])
