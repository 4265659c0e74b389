import io

import numpy as np
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from games.core.lists import artwork, pictures
from games.core.refusal import Refusal
from tests.harness.pictures import logo, photo, poster


def prepared(data):
    picture = Image.open(io.BytesIO(artwork.prepare_background("art", data)))
    assert (picture.format, picture.mode) == ("JPEG", "RGB")
    return picture


@pytest.mark.parametrize(
    ("size", "kept"), [((300, 400),) * 2, ((2480, 3508),) * 2, ((9922, 600), (4961, 300))]
)
def test_artwork_keeps_its_pixels_up_to_a3_and_is_never_enlarged(size, kept):
    assert prepared(photo(1, size)).size == kept


@pytest.mark.parametrize("size", [(1500, 1300), (1100, 1000)])
def test_a_picture_that_is_shrunk_in_bands_has_no_seams(size):
    noise = Image.fromarray(np.random.default_rng(1).integers(256, size=(*size, 3), dtype=np.uint8))
    noise.save(file := io.BytesIO(), "PNG", compress_level=0)
    banded = pictures.decode("art", file.getvalue(), pictures.Limits(1100))
    whole = noise.resize(banded.size, Image.Resampling.LANCZOS)
    assert abs(np.array(banded, dtype=int) - np.array(whole)).max() <= 1


def test_what_is_transparent_prints_as_white_paper():
    assert prepared(logo()).getpixel((150, 150)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("points", "pixels"), [((360, 504), 3508), ((720, 1008), 4200), ((14_000, 700), 4961)]
)
def test_a_pdf_is_drawn_at_print_resolution(points, pixels):
    assert max(prepared(poster(points)).size) == pixels


def test_a_pdf_for_a_print_shop_loses_its_bleed_and_marks():
    file = io.BytesIO()
    canvas = Canvas(file, (400, 300), trimBox=(50, 100, 350, 200))
    canvas.setFillColorRGB(0, 0, 1)
    canvas.rect(50, 100, 300, 100, stroke=0, fill=1)
    canvas.save()
    picture = prepared(file.getvalue())
    assert picture.size == (3508, 1170)
    for corner in [(4, 4), (3503, 1165)]:
        assert picture.getpixel(corner) == pytest.approx((0, 0, 255), abs=4)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (poster(encrypt="secret"), "locked with a password"),
        (poster()[:200], "damaged"),
        (photo(1)[:900], "damaged or cut short"),
        (b"", "is empty"),
        (b"GIF89a", "not a PNG, JPEG, WebP or PDF"),
        (b"%PDF-" + bytes(artwork.MAX_ARTWORK_BYTES), "may take up 30 MB"),
    ],
    ids=["locked", "cut-pdf", "cut-jpeg", "empty", "gif", "huge"],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(data, message):
    with pytest.raises(Refusal, match=message):
        artwork.prepare_background("art", data)


def test_a_pdf_that_takes_too_long_is_given_up(monkeypatch):
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.setFillAlpha(0.5)
    for _ in range(20_000):
        canvas.rect(0, 0, 595, 842, fill=1)
    canvas.save()
    monkeypatch.setattr(artwork, "_PDF_SECONDS", 1)
    with pytest.raises(Refusal, match="takes too long"):
        artwork.prepare_background("art", file.getvalue())


def test_an_advert_keeps_more_pixels_than_a_logo_and_a_preview_has_fewer():
    advert = artwork.prepare_sponsor("advert", photo(1, (4800, 800)))
    assert artwork.size_of(advert) == (2400, 400)
    assert artwork.size_of(artwork.small_copy(advert)) == (1300, 217)
