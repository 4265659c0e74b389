import io
import itertools
import re

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image

from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.lists.pictures import prepare
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.printing.pages.tiling import per_page_choices
from games.core.printing.papers import PAPERS
from tests.harness import ICEBREAKER, numbered_items
from tests.harness.pdfs import page_texts, poppler, qpdf
from tests.harness.pictures import colour_of, logo, photo

ICE = Setup(items=tuple(ICEBREAKER))
LOGO = {"logo": prepare("logo.png", logo())}


def album(count):
    names = numbered_items(count)
    return Setup(items=names, pictures=names)


def pixels_of(pdf, page=0):
    return pypdfium2.PdfDocument(pdf)[page].render(rev_byteorder=True).to_numpy().copy()


def colour_at(pixels, x, y):
    return pixels[round(len(pixels) - y), round(x)][:3].tolist()


@pytest.mark.parametrize(
    ("setup", "count", "design", "pages"),
    [
        (ICE, 3, {"per_page": 2}, [[1, 2], [3], [4, 5], [6], [7, 8], [9]]),
        (ICE, 2, {"per_page": 2, "per_book": 1}, [[1, 3], [5], [2, 4], [6]]),
        (ICE, 3, {"per_page": 6, "per_book": 1}, [[1, 4, 7, 2, 5, 8], [3, 6, 9]]),
        (ICE, 2, {"per_page": 2, "per_book": 1, "cut_and_stack": True}, [[1, 2], [3, 4], [5, 6]]),
        (Setup("90"), 4, {"per_book": 2}, [[1, 2, 5, 6, 9, 10], [3, 4, 7, 8, 11, 12]]),
    ],
)
def test_rounds_and_books_each_start_a_page(printed, setup, count, design, pages):
    texts = page_texts(printed(setup, count, banners_for(3), **design).cards)
    assert [[int(n) for n in re.findall(r"(?:Card|Ticket) (\d+)", text)] for text in texts] == pages
    assert re.findall(r"Round (\d)", texts[0]) == [str((n - 1) // count + 1) for n in pages[0]]


def test_a_book_is_never_split_between_volumes():
    volumes = Plan.of_game(ICE, Design(per_book=1), 1_000, banners_for(3)).volumes()
    assert [(volume.suffix, volume.pages) for volume in volumes] == [("-01", 1_998), ("-02", 1_002)]


def test_each_round_has_its_colour_and_its_callers_sheet(printed):
    order = printed(Setup("75"), 1, banners_for(2, ["Early", "Late"], ["#ff0000", "#0000ff"]))
    band = order.press.plates[0].sheet.card.letters
    colours = [colour_at(pixels_of(order.cards, page), band.x + 5, band.y + 5) for page in (0, 1)]
    assert colours == [[255, 0, 0], [0, 0, 255]]
    for round_, text in zip(order.manifest.rounds, page_texts(order.caller), strict=True):
        assert text.startswith(f"BINGO · {round_.banner.label}")
        assert [int(n) for n in re.findall(r"[BINGO]-(\d+)", text)][:75] == round_.calls.tolist()


def test_the_card_has_the_answer_and_the_caller_both(printed):
    answers, clues = numbered_items(9), ("", *(f"Riddle {n}" for n in range(2, 10)))
    order = printed(Setup(items=answers, clues=clues, grid=3), 1)
    assert "Riddle" not in page_texts(order.cards)[0]
    pairs = re.findall(r"(?:Riddle (\d) )?Item (\d)", page_texts(order.caller)[0])[:9]
    assert pairs == [(call[-1].strip("1"), call[-1]) for call in order.calls]


@pytest.mark.parametrize("captions", [True, False])
def test_each_square_shows_its_own_picture(printed, captions):
    files = {name: prepare(name, photo(n)) for n, name in enumerate(numbered_items(30), 1)}
    order = printed(
        album(30), 20, pictures=files | LOGO, captions=captions, logo="logo", logo_place="free"
    )
    pixels, box = pixels_of(order.cards), order.press.plates[0].card_text.picture_box
    for square, value in zip(
        order.press.plates[0].sheet.card.squares, order.manifest.cards.squares[0].flat, strict=True
    ):
        if value:
            seen = colour_at(
                pixels, square.x + box.x + box.width / 2, square.y + box.y + box.height / 2
            )
            assert seen == pytest.approx(colour_of(int(value)), abs=6)
    assert ("Item" in page_texts(order.cards)[0], "FREE" in page_texts(order.cards)[0]) == (
        captions,
        False,
    )
    # The logo's transparency is an image of its own.
    assert order.cards.read_bytes().count(b"/Subtype/Image") == 32
    qpdf("--check", order.cards)
    poppler("pdfimages", "-list", order.caller)


def test_500_cards_from_50_noisy_photos_stay_under_15_mb(printed):
    def noise(seed):
        file = io.BytesIO()
        Image.fromarray(
            np.random.default_rng(seed).integers(256, size=(640, 640, 3), dtype=np.uint8)
        ).save(file, "JPEG", quality=95)
        return prepare("noise.jpg", file.getvalue())

    files = {name: noise(seed) for seed, name in enumerate(numbered_items(50))}
    assert printed(album(50), 500, pictures=files).cards.stat().st_size < 15_000_000


def test_a_logo_lets_the_panel_show_through(printed):
    order = printed(ICE, 1, pictures=LOGO, logo="logo", theme="party", accent="#ff0000")
    pixels, box = pixels_of(order.cards), order.press.plates[0].sheet.card.logo
    ring, hole = (
        colour_at(pixels, box.x + box.height * x, box.y + box.height / 2) for x in (0.15, 0.5)
    )
    assert (ring, hole) == (pytest.approx([0, 160, 90], abs=8), [255, 0, 0])


@pytest.mark.parametrize(("game", "per_page"), [("75", 1), ("75", 6), ("90", 6), ("90", 12)])
def test_every_qr_code_scans(printed, game, per_page):
    address = "https://bingo.example.org/c/Ab3dE6gH9j/"
    order = printed(
        Setup(game), per_page, per_page=per_page, qr_code=True, claim_url=address, theme="party"
    )
    found = zxingcpp.read_barcodes(pypdfium2.PdfDocument(order.cards)[0].render(4).to_pil())
    assert {code.text for code in found} == {
        f"{address}{n}-{c}" for n, c in enumerate(order.codes, 1)
    }


@pytest.mark.parametrize(("game", "paper"), list(itertools.product(["75", "90"], PAPERS)))
def test_logo_label_book_and_qr_code_fit_every_layout(game, paper):
    for per_page in per_page_choices(game == "90"):
        design = Design(paper=paper, per_page=per_page, logo="logo", qr_code=True, per_book=1)
        sheet = (
            Plan.of_game(Setup(game), design, 1, banners_for(2, ["1", "2"])).press().plates[0].sheet
        )
        card, tile = sheet.card, sheet.tiles[0]
        assert 0 < card.whole.x < card.qr_code.x < card.qr_code.right < tile.width
        assert 0 < card.qr_code.y < card.qr_code.top <= card.title.y
