import io
import struct
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin

from games.core.lists.limits import TooLarge
from games.core.lists.pictures import caption_for, check_count, distinct_captions, prepare
from games.core.lists.reading import read_items
from games.core.refusal import Refusal

pytestmark = pytest.mark.filterwarnings("error")

RED, BLUE = (200, 30, 30), (30, 30, 200)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def saved(picture, file_format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


def prepared(picture, file_format="PNG", **options):
    return Image.open(io.BytesIO(prepare("a.gif", saved(picture, file_format, **options))))


def plain(mode="RGB", colour=RED, size=(40, 20)):
    return Image.new(mode, size, colour)


def noise(channels):
    return np.random.default_rng(1).integers(0, 256, (640, 640, channels), np.uint8)


def png_claiming(width, height):
    data = saved(plain())
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("picture", "file_format", "colour"),
    [
        (plain(), "JPEG", RED),
        (plain(), "WEBP", RED),
        (plain("RGBA", (*RED, 255), (900, 700)), "PNG", RED),
        (plain().quantize(), "PNG", RED),
        (plain("CMYK", (55, 225, 225, 0)), "JPEG", RED),
        (plain("L", 90), "JPEG", (90, 90, 90)),
        (plain("I;16", 90 * 257), "PNG", (90, 90, 90)),
        (plain("1", 1), "PNG", (255, 255, 255)),
    ],
)
def test_an_opaque_picture_becomes_a_baseline_jpeg(picture, file_format, colour):
    result = prepared(picture, file_format, progressive=True)
    assert (result.format, result.mode, "progressive" in result.info) == ("JPEG", "RGB", False)
    assert result.getpixel((5, 5)) == pytest.approx(colour, abs=4)


@pytest.mark.parametrize(
    ("picture", "options", "pixel"),
    [
        (plain("RGBA", (*RED, 128)), {}, (*RED, 128)),
        (plain("RGBA", (*RED, 0)), {}, (0, 0, 0, 0)),
        (plain("LA", (90, 128)), {}, (90, 90, 90, 128)),
        (plain().quantize(), {"transparency": 0}, (0, 0, 0, 0)),
        (plain(), {"transparency": RED}, (0, 0, 0, 0)),
        (plain("I;16", 999), {"transparency": 999}, (0, 0, 0, 0)),
    ],
)
def test_transparency_is_kept_but_not_what_it_hides(picture, options, pixel):
    result = prepared(picture, **options)
    assert (result.format, result.mode, result.getpixel((5, 5))) == ("PNG", "RGBA", pixel)


@pytest.mark.parametrize(
    ("size", "scaled"), [((4000, 3000), (640, 480)), ((1, 5000), (1, 640)), ((30, 9), (30, 9))]
)
def test_a_picture_shrinks_and_never_grows(size, scaled):
    assert prepared(plain(size=size), "JPEG").size == scaled


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright(orientation):
    picture, exif = plain(size=(64, 32)), Image.Exif()
    picture.paste(BLUE, (0, 0, 16, 16))
    exif[ExifTags.Base.Orientation] = orientation
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(picture, exif=exif))))
    result = prepared(picture, "JPEG", exif=exif)
    assert result.size == upright.size
    assert np.abs(np.asarray(result, int) - np.asarray(upright)).mean() < 3


def test_a_malformed_tag_does_not_keep_a_picture_on_its_side():
    orientation = struct.pack("<HHII", ExifTags.Base.Orientation, 3, 1, 6)
    text_for_a_number = struct.pack("<HHI4s", ExifTags.Base.XResolution, 2, 4, b"abc\0")
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + orientation + text_for_a_number + bytes(4)
    assert prepared(plain(size=(40, 20)), exif=exif).size == (20, 40)


@pytest.mark.parametrize(
    ("mode", "file_format"), [("RGB", "JPEG"), ("RGB", "PNG"), ("RGBA", "PNG"), ("RGBA", "WEBP")]
)
def test_no_metadata_is_left(mode, file_format):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "secret"
    text.add_text("Author", "secret")
    metadata = {"exif": exif, "pnginfo": text, "xmp": b"secret", "comment": "secret"}
    data = saved(plain(mode, (*RED, 99)), file_format, icc_profile=SRGB, **metadata)
    result = prepare("a", data)
    assert (b"secret" in data, b"secret" in result) == (True, False)
    assert all(key.startswith("jfif") for key in Image.open(io.BytesIO(result)).info)


def test_colours_follow_their_profile_unless_it_is_broken():
    swapped = SRGB.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    assert prepared(plain(), icc_profile=swapped).getpixel((5, 5)) == pytest.approx(BLUE, abs=3)
    broken = prepared(plain(), "JPEG", icc_profile=b"junk", exif=b"Exif\0\0II*\0\xff\xff")
    assert broken.getpixel((5, 5)) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize("file_format", ["PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(file_format):
    result = prepared(plain(), file_format, save_all=True, append_images=[plain(colour=BLUE)])
    assert result.getpixel((5, 5)) == pytest.approx(RED, abs=4)


@pytest.mark.parametrize("pixels", [noise(3), noise(3) // 128 * 255, noise(4)])
def test_fifty_pictures_of_noise_fit_in_13_megabytes(pixels):
    assert 50 * len(prepare("a", saved(Image.fromarray(pixels)))) < 13_000_000


def test_line_art_stays_crisp():
    picture = plain(colour="white", size=(640, 640))
    for radius in range(20, 320, 20):
        ImageDraw.Draw(picture).circle((320, 320), radius, outline=RED)
    assert np.abs(np.asarray(prepared(picture), int) - np.asarray(picture)).max() < 40


REFUSED = {
    "empty": (b"", "is empty"),
    "gif": (saved(plain(), "GIF"), "not a PNG, JPEG or WebP"),
    "svg": (b"<svg/>", "not a PNG, JPEG or WebP"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "not a PNG, JPEG or WebP"),
    **{
        f: (saved(Image.fromarray(noise(3)[:50]), f)[:-900], "damaged")
        for f in ("PNG", "JPEG", "WEBP")
    },
    "heavy": (saved(plain()) + bytes(20 * 2**20), "may take up 20 MB"),
    **{f"{side}": (png_claiming(side, side), "60 million") for side in (7_800, 10_000, 50_000)},
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause) as refused:
        prepare("fox.png", data)
    assert (refused.value.field, "“fox.png”" in refused.value.message) == ("pictures", True)
    assert isinstance(refused.value, TooLarge) == ("MB" in cause or "million" in cause)


def test_a_list_holds_200_pictures():
    check_count(200)
    with pytest.raises(Refusal, match="up to 200 pictures, and this has 201"):
        check_count(201)


@pytest.mark.parametrize(
    ("name", "caption"),
    [
        ("red_fox-2.JPG", "red fox-2"),
        ("C:\\Photos\\St. Ives.jpeg", "St. Ives"),
        ("zoo/cafe\u0301\u200b\udcff__bar.webp", "café bar"),
        ("3.14", "3.14"),
        ("_.png", "Picture"),
        ("x" * 400 + ".png", "x" * 300),
    ],
)
def test_captions(name, caption):
    assert caption_for(name) == caption


def test_repeated_captions_are_numbered():
    captions = distinct_captions(["fox", "Fox", "fox 2", "ｆｏｘ", "x" * 300, "x" * 300])
    assert captions == ["fox", "Fox 3", "fox 2", "ｆｏｘ 4", "x" * 300, "x" * 298 + " 2"]
    assert read_items(captions).items == captions


def test_large_pictures_that_arrive_together_are_decoded_one_at_a_time(monkeypatch):
    data, decoding, crowds = saved(plain(size=(2_000, 1_500))), set(), []
    load = PngImagePlugin.PngImageFile.load

    def counted(picture):
        decoding.add(threading.get_ident())
        crowds.append(len(decoding))
        try:
            return load(picture)
        finally:
            decoding.remove(threading.get_ident())

    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", counted)
    with ThreadPoolExecutor(4) as pool:
        results = set(pool.map(prepare, "abcd", [data] * 4))
    assert (max(crowds), len(results)) == (1, 1)


def test_shrinking_in_strips_leaves_no_seams():
    picture = Image.radial_gradient("L").resize((4_001, 3_003)).convert("RGB")
    small = prepared(picture)
    at_once = picture.resize(small.size, Image.Resampling.LANCZOS)
    assert np.abs(np.asarray(small, int) - np.asarray(at_once, int)).max() <= 4
