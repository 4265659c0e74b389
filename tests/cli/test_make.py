import json
import os
import subprocess

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tests.harness import SAMPLES, commands
from tests.harness.pdfs import page_texts, pdftotext
from tests.harness.processes import BINGO, bingo

LIST = SAMPLES / "icebreaker.txt"


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


@pytest.mark.parametrize("game", [[LIST], ["--game", "90"], ["--game", "30"]])
def test_a_seed_gives_the_same_manifest_in_any_process(tmp_path, game):
    for name, hash_seed in [("a.json", 1), ("b.json", 2)]:
        options = ["--cards", 200, "--seed", "fair", "--json", name]
        bingo("make", *game, *options, cwd=tmp_path, PYTHONHASHSEED=hash_seed)
    assert names_in(tmp_path) == ["a.json", "b.json"]
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    assert len(json.loads((tmp_path / "a.json").read_bytes())["rounds"][0]["cards"]) == 200


def test_by_default_it_writes_cards_and_a_callers_sheet_quietly(tmp_path):
    (tmp_path / "cards.pdf").write_text("an earlier run")
    result = bingo("make", LIST, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert names_in(tmp_path) == ["cards-caller.pdf", "cards.pdf"]
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "need a list"),
        ([LIST, "--game", "75"], "take no list"),
        (["--game", "91"], "Choose from words, 75, 90, 80, 30"),
        ([LIST, "--grid", "8"], "Give a size from 3 to 7, or columns by rows"),
        ([LIST, "--paper", "b5"], "Choose from a4, letter, a5, a3, legal"),
        ([LIST, "--title", "ༀ"], "no installed font"),
        (["--game", "90", "--per-page", "4"], "Choose 1, 3, 6 or 12"),
        ([LIST, "--cards", "0"], "at least 1 card"),
        ([LIST, "--out", "nowhere/cards.pdf"], "no folder nowhere"),
        ([LIST, "--out", "x" * 300], "Cannot write"),
        (["missing.txt"], "Cannot read missing.txt"),
        ([LIST, "--out", "a", "--json", "a"], "two purposes"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, arguments, message):
    result = commands.bingo("make", *arguments, cwd=tmp_path)
    assert (result.returncode, names_in(tmp_path)) == (2, [])
    assert message in result.stderr


def test_past_2000_pages_it_writes_volumes(tmp_path):
    bingo("make", "--game", "30", "--cards", 4_003, "--per-page", 2, cwd=tmp_path)
    assert names_in(tmp_path) == ["cards-01.pdf", "cards-02.pdf", "cards-caller.pdf"]
    assert len(page_texts(tmp_path / "cards-02.pdf")) == 2


def test_a_terminal_gets_a_progress_bar(tmp_path):
    screen, terminal = os.openpty()
    subprocess.run(
        [*BINGO, "make", "--game", "75", "--cards", "300"], cwd=tmp_path, stderr=terminal
    )
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)
    assert all(part in shown for part in ("Printing", " 33%", "100%", "Wrote cards.pdf"))


def test_an_operator_can_add_a_font(tmp_path):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((250, 700))
    pen.lineTo((500, 0))
    pen.closePath()
    font, glyphs = FontBuilder(1000, isTTF=True), dict.fromkeys([".notdef", "om"], pen.glyph())
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("ༀ"): "om"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    font.setupHorizontalHeader()
    font.save(tmp_path / "added.ttf")
    (tmp_path / "broken.ttf").write_text("not a font")

    bingo("make", "--game", "30", "--title", "Om ༀ", cwd=tmp_path, BINGO_FONT_DIR=tmp_path)
    assert "Om ༀ" in pdftotext(tmp_path / "cards.pdf")
