"""What a print shop and its software need of a file."""

import subprocess

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from games.core.cards.rules import Setup
from games.core.printing.papers import MM
from games.core.refusal import Refusal
from tests.harness import ICEBREAKER
from tests.harness.pdfs import picture, poppler, qpdf
from tests.harness.processes import need

WORDS = Setup(items=tuple(ICEBREAKER))


@pytest.mark.parametrize(
    ("paper", "size"), [("5x7in", (360, 504)), ("170x120mm", (170 * MM, 120 * MM))]
)
def test_any_paper_prints_at_its_size(printed, paper, size):
    page = pypdfium2.PdfDocument(printed(Setup("75"), 1, paper=paper).cards)[0]
    assert page.get_size() == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(
    ("design", "remedy"),
    [
        ({"paper": "5x7"}, "give a size with its unit"),
        ({"paper": "5x7mm"}, "Check the size and its unit"),
        ({"bleed": "3"}, "such as 3 mm"),
        ({"bleed": "3cm"}, "Give up to 13 mm"),
        ({"paper": "70x70mm", "per_page": 6}, "Choose larger paper"),
    ],
)
def test_a_size_that_cannot_be_meant_is_refused(printed, design, remedy):
    with pytest.raises(Refusal, match=remedy):
        printed(Setup("75"), 1, **design)


def test_bleed_reaches_past_the_trimmed_page_and_crop_marks_stand_beyond_it(printed):
    order = printed(Setup("75"), 1, theme="gala", paper="5x7in", bleed="3mm")
    page, zoom = pypdfium2.PdfDocument(order.cards)[0], 6
    left, bottom, right, top = page.get_trimbox()
    assert (right - left, top - bottom) == pytest.approx((360, 504), abs=0.01)
    bleed = (left - 3 * MM, bottom - 3 * MM, right + 3 * MM, top + 3 * MM)
    assert page.get_bleedbox() == pytest.approx(bleed, abs=0.01)
    dark = picture(order.cards, zoom) < 128
    across_the_middle = np.flatnonzero(dark[len(dark) // 2]) / zoom
    assert across_the_middle[[0, -1]] == pytest.approx(bleed[::2], abs=0.4)
    marks = np.flatnonzero(dark[4 * zoom]) / zoom
    assert {round(mark) for mark in marks} <= {round(x + d) for x in (left, right) for d in (-1, 0)}
    assert np.ptp(marks) == pytest.approx(360, abs=0.6)
    assert b"PDFX" not in qpdf("--qdf", order.cards, "-")


def test_cut_marks_reach_past_what_an_office_printer_leaves_white(printed):
    greys = picture(printed(Setup("75"), 4, per_page=4).cards, 6)
    middle = greys.shape[1] // 2
    assert (greys[18 * 6 : 34 * 6, middle - 3 : middle + 3].min(axis=1) < 128).all()


@pytest.mark.parametrize("theme", ["ink", "classic"])
def test_black_text_takes_black_ink_alone(printed, theme):
    order = printed(WORDS, 1, theme=theme)
    command = [need("gs", "apt-get install ghostscript"), "-q", "-r144", "-sDEVICE=tiff32nc"]
    tiff = order.cards.with_suffix(".tif")
    subprocess.run([*command, "-o", tiff, order.cards], check=True)
    sheet = order.press.plates[0].sheet
    box, height = sheet.card.squares[0].inset(3), sheet.page.height
    corners = [2 * side for side in (box.x, height - box.top, box.right, height - box.y)]
    inks = np.array(Image.open(tiff).crop(corners))
    assert inks.max(axis=(0, 1)).tolist() == [0, 0, 0, 255]


def test_a_page_of_a_long_list_carries_only_its_own_squares(printed, tmp_path):
    order = printed(Setup(items=tuple(f"Item {n}" for n in range(1_000))), 60)
    qpdf(order.cards, "--pages", ".", "7", "--", page := tmp_path / "page.pdf")
    assert qpdf("--qdf", page, "-").count(b"/Subtype /Form") == 25 + 2
    assert poppler("pdftops", "-l", 2, order.cards, "-").startswith("%!PS")
