import itertools
import re

import pypdfium2
import pytest

from games.core.cards.kinds import rules_of
from games.core.cards.programme import PrintOptions
from games.core.cards.rounds import ONE_ROUND
from games.core.cards.rules import Setup
from games.core.printing.design import Design
from games.core.printing.looks import RoundLook
from games.core.printing.pages.sheet_choice import plan_sheet
from games.core.printing.pages.tiling import per_page_choices
from games.core.printing.papers import PAPERS
from games.core.printing.press import Press
from tests.harness import ICEBREAKER
from tests.harness.pdfs import page_texts, pdftotext

ICE = Setup(items=tuple(ICEBREAKER))


def numbers_by_page(pdf):
    return [
        [int(n) for n in re.findall(r"(?:Card|Ticket) (\d+)", page)] for page in page_texts(pdf)
    ]


@pytest.mark.parametrize(("grid", "side", "letters"), [(5, 103, 30), (4, 129, 0), (3, 172, 0)])
def test_the_geometry_of_one_card_on_a4(printed, grid, side, letters):
    order = printed(Setup(items=ICE.items, grid=grid), 1, title="Quiz")
    card = order.press.plates[0].sheet.card
    assert (round(card.side), card.grid.x, card.letters.height) == (
        side,
        pytest.approx(40),
        letters,
    )
    assert card.whole.top - card.letters.top == pytest.approx(40)
    assert ("B I N G O" in pdftotext(order.cards, "-raw")) == (grid == 5)


def test_the_free_square_is_pale_yellow(printed):
    order = printed(ICE, 1)
    free, page = order.press.plates[0].sheet.card.squares[12], pypdfium2.PdfDocument(order.cards)[0]
    red, green, blue = page.render().to_pil().getpixel((free.x + 9, page.get_height() - free.y - 9))
    assert min(red, green) > 240 > blue > 180


def test_the_ink_saver_has_no_colour_and_little_black(printed):
    order = printed(ICE, 1, theme="ink", accent="#ff0000")
    pixels = pypdfium2.PdfDocument(order.cards)[0].render().to_numpy()
    assert (pixels[..., 0] == pixels[..., 2]).all()
    assert pixels.mean() > 0.95 * 255


@pytest.mark.parametrize(
    ("setup", "count", "design", "pages"),
    [
        (ICE, 7, {"per_page": 4}, [[1, 2, 3, 4], [5, 6, 7]]),
        (ICE, 7, {"per_page": 4, "cut_and_stack": True}, [[1, 3, 5, 7], [2, 4, 6]]),
        (Setup("90"), 8, {}, [[1, 2, 3, 4, 5, 6], [7, 8]]),
        (Setup("90"), 8, {"cut_and_stack": True}, [[1, 2, 3, 4, 5, 6], [7, 8]]),
        (
            Setup("90"),
            14,
            {"per_page": 12, "cut_and_stack": True},
            [[1, 2, 3, 4, 5, 6, 13, 14], [7, 8, 9, 10, 11, 12]],
        ),
    ],
)
def test_which_cards_fall_on_which_page(printed, setup, count, design, pages):
    assert numbers_by_page(printed(setup, count, **design).cards) == pages


@pytest.mark.parametrize("game", ["75", "80", "30", "90"])
def test_the_numbers_on_the_page_are_the_manifests(printed, game):
    order = printed(Setup(game), 6, per_page=6)
    text = pdftotext(order.cards, "-raw")
    for code, squares in zip(order.codes, order.squares, strict=True):
        after = text.partition(code)[2].replace("FREE", "").split()
        assert after[: len(squares)] == squares


@pytest.mark.parametrize(("per_page", "turned"), [(1, False), (2, True), (4, False), (6, True)])
def test_the_page_turns_where_that_gives_larger_squares(printed, per_page, turned):
    width, height = pypdfium2.PdfDocument(printed(ICE, 1, per_page=per_page).cards)[0].get_size()
    assert (width > height) == turned
    assert sorted([round(width), round(height)]) == [595, 842]


@pytest.mark.parametrize(("game", "paper"), list(itertools.product(["75", "90"], PAPERS)))
def test_every_layout_has_room_for_every_extra(game, paper):
    rules = rules_of(Setup(game))
    for per_page in per_page_choices(game == "90"):
        design = Design(
            paper=paper,
            per_page=per_page,
            title="Christmas Bingo Night",
            subtitle="Eyes down",
            name_line=True,
        )
        sheet = Press([RoundLook(rules, design, ONE_ROUND[0])], PrintOptions()).plates[0].sheet
        whole, tile = sheet.card.whole, sheet.tiles[0]
        assert len(sheet.tiles) == per_page
        assert min(whole.x, whole.y, tile.width - whole.right, tile.height - whole.top) > 4.9


def test_a_strip_runs_down_the_page():
    tiles = plan_sheet(rules_of(Setup("90")), Design(per_page=12)).tiles
    assert len({tile.x for tile in tiles[:6]}) == len({tile.x for tile in tiles[6:]}) == 1


def test_the_options_print(printed):
    card_text = {"subtitle": "Five in a row wins", "free_text": "Gift", "letters": "PARTY"}
    text = pdftotext(printed(ICE, 1, name_line=True, **card_text).cards, "-raw")
    assert all(part in text for part in ("Five in a row wins", "Gift", "P A R T Y", "Name"))


def test_bookmarks_every_100_cards_and_small_pages(printed):
    order = printed(ICE, 250, per_page=1)
    marks = [
        (m.get_title(), m.get_dest().get_index())
        for m in pypdfium2.PdfDocument(order.cards).get_toc()
    ]
    assert marks == [("Cards 1–100", 0), ("Cards 101–200", 100), ("Cards 201–250", 200)]
    assert order.cards.stat().st_size / 250 < 1_500


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_the_longest_subtitle_has_room(printed, per_page):
    subtitle = ("Find a different person for each square. " * 5)[:200].strip()
    assert subtitle in pdftotext(printed(ICE, 1, per_page=per_page, subtitle=subtitle).cards)


def test_headings_share_one_size_and_run_in_their_own_direction(printed):
    letters = (
        printed(ICE, 1, per_page=4, letters="A, B, Yellowish, D, E")
        .press.plates[0]
        .card_text.letters
    )
    assert len({letter.block.size for letter in letters}) == 1
    assert printed(ICE, 1, letters="אבגדה").press.plates[0].card_text.headings == list("הדגבא")
