import json
import shutil

import pypdfium2
import pytest

from games.core.printing.text.typefaces import TYPEFACES
from tests.harness import SAMPLES
from tests.harness.commands import bingo
from tests.harness.pictures import logo, photo, poster

LIST = SAMPLES / "icebreaker.txt"


def test_a_programme_finds_its_files_beside_it_and_a_reprint_finds_them_again(tmp_path):
    (folder := tmp_path / "night").mkdir()
    (folder / "art.pdf").write_bytes(poster())
    (folder / "advert.png").write_bytes(logo())
    shutil.copy(TYPEFACES["school"].path(), folder / "mine.ttf")
    (folder / "night.toml").write_text(
        '[[round]]\ngame = "75"\nbackground = "art.pdf"\nsponsor = "advert.png"\n'
        'font = "mine.ttf"\ntitle_font = "script"\ntext_size = 30\nfill_page = true\n'
    )
    options = ["--cards", 2, "--paper", "5x7in", "--bleed", "3mm", "--json", "m.json"]
    made = bingo(
        "make", "--programme", "night/night.toml", *options, "--out", "a.pdf", cwd=tmp_path
    )
    assert (made.returncode, made.stderr) == (0, "")
    assert str(folder / "mine.ttf") in json.dumps(json.loads((tmp_path / "m.json").read_text()))
    again = bingo("make", "--reprint", "../m.json", "--out", "b.pdf", cwd=folder)
    assert again.returncode == 0, again.stderr
    for file in (tmp_path / "a.pdf", folder / "b.pdf"):
        page = pypdfium2.PdfDocument(file)[0]
        left, bottom, right, top = page.get_trimbox()
        assert (right - left, top - bottom) == pytest.approx((360, 504), abs=0.1)
        images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        assert (2506, 3508) in {image.get_px_size() for image in images}


def test_small_artwork_prints_with_a_warning(tmp_path):
    (tmp_path / "art.jpg").write_bytes(photo(1))
    made = bingo("make", LIST, "--cards", 1, "--background", "art.jpg", cwd=tmp_path)
    assert made.returncode == 0
    assert "blur" in made.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--font comic", "Choose from sans, serif"),
        ("--title-font none.ttf --json m.json", "Cannot read the font"),
        ("--background none.png", "Name it with --background"),
        ("--background art.pdf --out art.pdf", "art.pdf"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(tmp_path, options, message):
    (tmp_path / "art.pdf").write_bytes(poster())
    made = bingo("make", "--game", 75, *options.split(), cwd=tmp_path)
    assert (made.returncode, message in made.stderr) == (2, True), made.stderr
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [poster()]
