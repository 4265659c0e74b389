"""Themes, chosen colours and the organiser's artwork, as PDF readers draw them."""

import io
import subprocess

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from games.core.cards.rounds import Banner, banners_for
from games.core.cards.rules import Setup
from games.core.printing.colours import WHITE
from games.core.printing.design import Design
from games.core.printing.pages.backdrop import draw_ornament
from games.core.printing.pages.palette import contrast_warnings, palette_of
from games.core.printing.pdf.document import OPENMOJI_CREDIT, Document
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.themes.catalogue import OCCASION_THEMES, THEMES
from tests.harness import ICEBREAKER
from tests.harness.pdfs import pdftotext, picture, poppler, qpdf
from tests.harness.pictures import logo
from tests.harness.processes import need

WORDS = Setup(items=("🐓 El gallo", "नमस्ते", *ICEBREAKER[:22]))
READERS = {
    "poppler-utils": "pdftoppm -r 72 -png -singlefile {}",
    "mupdf-tools": "mutool draw -q -r 72 -F png -o - {} 1",
    "ghostscript": "gs -q -dSAFER -r72 -dGraphicsAlphaBits=4 -dTextAlphaBits=4 "
    "-sDEVICE=png16m -o - {}",
}


def colours(file, scale=1):
    return np.array(pypdfium2.PdfDocument(file)[0].render(scale).to_pil().convert("RGB"))


def drawn_by(package, file):
    tool, *arguments = READERS[package].split()
    command = [need(tool, f"apt-get install {package}"), *(a.format(file) for a in arguments)]
    result = subprocess.run(command, capture_output=True, check=True)
    # Debian's MuPDF says this about any file.
    assert result.stderr.replace(b"warning: ICC support is not available\n", b"") == b""
    return Image.open(io.BytesIO(result.stdout))


def blurred(image):
    return np.array(image.convert("RGB").resize((30, 42), Image.Resampling.BOX), dtype=int)


def flat(colour, size):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def artwork(size=(1240, 1754)):
    return {
        "pictures": {"art": flat("#0000ff", size)},
        "background": "art",
        "background_width": size[0],
        "background_height": size[1],
    }


@pytest.mark.exhaustive
@pytest.mark.parametrize("theme", THEMES)
def test_four_readers_draw_each_theme_alike(printed, theme):
    file = printed(WORDS, 1, theme=theme).cards
    pdfium = blurred(Image.fromarray(colours(file)))
    assert pdfium.std() > 8
    for package in READERS:
        assert abs(blurred(drawn_by(package, file)) - pdfium).max() < 64, package
    assert poppler("pdftops", file, "-").startswith("%!PS")


@pytest.mark.parametrize("theme", THEMES)
def test_a_themes_own_colours_can_be_read(theme):
    assert contrast_warnings(Design(theme=theme), Banner()) == []


@pytest.mark.exhaustive
@pytest.mark.parametrize("theme", OCCASION_THEMES)
def test_a_theme_prints_every_kind_of_card_and_page(printed, theme):
    for setup, design in [
        (Setup("90"), {}),
        (Setup("75"), {"per_page": 6, "name_line": True}),
        (WORDS, {"per_page": 3}),
        (WORDS, {"per_page": 4, "bleed": "3mm"}),
    ]:
        order = printed(setup, 6, theme=theme, **design)
        text = pdftotext(order.cards)
        assert all(code in text for code in order.codes)


def test_openmoji_is_credited_only_where_its_art_is_used(printed):
    assert OPENMOJI_CREDIT in poppler("pdfinfo", printed(WORDS, 1).cards)
    assert "OpenMoji" not in poppler("pdfinfo", printed(Setup("75"), 1, theme="christmas").cards)


@pytest.mark.parametrize("theme", ["classic", "gala", "ink"])
def test_chosen_colours_print_as_chosen(printed, theme):
    chosen = {"title": "#ffe9e0", "text": "#88ddaa", "line": "#1122ee", "free": "#660066"}
    design = {f"{part}_colour": colour for part, colour in chosen.items()}
    page = Image.fromarray(colours(printed(Setup("75"), 1, theme=theme, **design).cards, 3))
    common = {f"#{bytes(rgb).hex()}" for count, rgb in page.getcolors(2**20) if count > 500}
    assert set(chosen.values()) < common


@pytest.mark.parametrize(
    ("field", "part"),
    [("title_colour", "title’s"), ("accent", "title’s"), ("text_colour", "text’s")],
)
def test_a_pale_colour_is_warned_of(field, part):
    (warning,) = contrast_warnings(Design(**{field: "#ffee99"}), Banner())
    assert warning.startswith(f"The {part} colour, #ffee99, has too little contrast")


@pytest.mark.parametrize(("opacity", "red"), [(0, 0), (60, 153), (100, 255)])
def test_the_grid_stands_where_it_was_put_and_lets_the_artwork_through(printed, opacity, red):
    order = printed(Setup("75"), 1, grid_area="20,40,70,50", square_opacity=opacity, **artwork())
    sheet, page = order.press.plates[0].sheet, colours(order.cards)
    width, height = sheet.page[2:]
    assert sheet.card.grid == pytest.approx((0.2 * width, 0.1 * height, 0.7 * width, 0.5 * height))
    assert page[2, 2].tolist() == page[-3, -3].tolist() == pytest.approx([0, 0, 255], abs=2)
    in_a_square = page[round(0.4 * height) + 5, round(0.2 * width) + 5]
    assert in_a_square.tolist() == pytest.approx([red, red, 255], abs=2)


@pytest.mark.parametrize(("top", "design"), [(10, {}), (7, {"show_title": False})])
def test_the_title_gives_way_to_a_placed_grid(printed, top, design):
    banners = (Banner("Early bird"),)
    order = printed(Setup("75"), 1, banners, grid_area=f"10,{top},80,60", **design, **artwork())
    sheet = order.press.plates[0].sheet
    assert sheet.card.grid.top == pytest.approx(sheet.page.height * (1 - top / 100))
    assert order.press.warnings == []
    assert "Early bird" in pdftotext(order.cards)


@pytest.mark.parametrize(
    ("place", "message", "mended"),
    [
        ("10,2,80,60", "Start it 9 per cent from the top", "10,9,80,60"),
        ("10,40,80,60", "End it 5 per cent from the foot", "10,35,80,60"),
        ("0,20,80,60", "Move it away from the edge", "3,20,80,60"),
    ],
)
def test_a_grid_that_cannot_stay_is_warned_of_with_a_remedy(printed, place, message, mended):
    ((warning, _),) = printed(Setup("75"), 1, grid_area=place, **artwork()).press.warnings
    assert message in warning
    assert printed(Setup("75"), 1, grid_area=mended, **artwork()).press.warnings == []


def test_artwork_is_stored_once_at_its_own_resolution(printed):
    order = printed(Setup("75"), 20, (Banner("One"), Banner("Two")), **artwork((2480, 3508)))
    assert order.press.warnings == []
    assert qpdf("--qdf", "--stream-data=preserve", order.cards, "-").count(b"/Width 2480") == 1


def test_artwork_that_will_blur_or_be_cut_is_warned_of(printed):
    ((warning, _),) = printed(Setup("75"), 1, **artwork((620, 877))).press.warnings
    assert "75 pixels an inch at this size, and will print blurred" in warning
    assert printed(Setup("75"), 1, **artwork((1240, 1754))).press.warnings == []
    assert printed(Setup("75"), 4, per_page=4, **artwork((630, 890))).press.warnings == []
    ((warning, _),) = printed(Setup("75"), 1, **artwork((2000, 2001))).press.warnings
    assert "29 per cent of it is cut off" in warning


def test_a_sponsors_strip_stands_under_the_grid(printed):
    design = {"sponsor": "ad", "sponsor_text": "With thanks to the bakery"}
    order = printed(Setup("75"), 1, pictures={"ad": logo()}, **design)
    sheet = order.press.plates[0].sheet
    assert "With thanks to the bakery" in pdftotext(order.cards)
    rows, _ = np.nonzero((colours(order.cards) == (0, 160, 90)).all(axis=2))
    heights = sheet.page.height - rows
    assert sheet.card.sponsor.y < heights.min() < heights.max() < sheet.card.grid.y


def test_squares_can_fill_the_page(printed):
    square, filled = (
        printed(WORDS, 1, fill_page=fill).press.plates[0].sheet.card for fill in (False, True)
    )
    assert square.whole.height < 620 < 760 < filled.whole.height


@pytest.mark.parametrize("theme", OCCASION_THEMES)
def test_every_rounds_colour_can_be_read_on_every_theme(theme):
    assert not any(contrast_warnings(Design(theme=theme), each) for each in banners_for(10))


@pytest.mark.parametrize("theme", OCCASION_THEMES)
def test_squares_stay_apart_on_a_small_screen(printed, theme):
    order = printed(Setup("75"), 1, theme=theme, per_page=4, text_size="6")
    sheet, scale = order.press.plates[0].sheet, 0.75
    greys, tile = picture(order.cards, scale).astype(int), sheet.tiles[0]
    for square in sheet.card.squares[:20]:
        x = round((tile.x + square.x + square.width / 4) * scale)
        y = round((sheet.page.height - tile.y - square.y) * scale)
        assert np.ptp(greys[y - 3 : y + 3, x]) > 3


def test_a_subtitle_stands_clear_of_the_letters(printed):
    order = printed(Setup("75"), 1, theme="christmas", subtitle="Mark each number as it is called")
    card = order.press.plates[0].sheet.card
    assert card.subtitle.y - card.letters.top > 5


@pytest.mark.parametrize("theme", OCCASION_THEMES)
def test_no_ornament_runs_under_the_grid(printed, theme):
    sheet = printed(Setup("75"), 1, theme=theme).press.plates[0].sheet
    document = Document("Ornament", "en", sheet.page, {})
    draw_ornament(drawing := Drawing(document.fonts), theme, WHITE, sheet.stage, 0)
    document.add_page(str(drawing))
    document.save(file := io.BytesIO())
    grid, height = sheet.card.grid.inset(-2), sheet.page.height
    rows = slice(round(height - grid.top), round(height - grid.y))
    assert colours(file.getvalue())[rows, round(grid.x) : round(grid.right)].min() == 255


@pytest.mark.parametrize("theme", OCCASION_THEMES)
def test_the_column_letters_share_one_colour(theme):
    balls = palette_of(Design(theme=theme), Banner()).letters
    assert len({ball.contrasting() for ball in balls}) == 1


def test_a_picture_stays_inside_a_squares_round_corners(printed):
    plate, theme = printed(Setup("75"), 1, theme="baby").press.plates[0], THEMES["baby"]
    side = plate.sheet.card.side
    radius, padding = side * theme.rounding, plate.card_text.picture_box.x - side * theme.gap / 2
    assert (radius - padding) * 2**0.5 < radius - 2


def test_a_cards_number_stands_clear_of_the_border(printed):
    card = printed(Setup("75"), 1, theme="wedding", per_page=4).press.plates[0].sheet.card
    assert card.grid.y - card.serial.top > 2


def test_a_colour_may_be_given_in_three_digits():
    assert Design().with_choices({"text_colour": " #f0A"}).text_colour == "#ff00AA"
