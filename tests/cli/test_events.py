import json

import pytest

from tests.harness import SAMPLES
from tests.harness.commands import bingo
from tests.harness.pdfs import page_texts
from tests.harness.pictures import logo, photo

LIST = SAMPLES / "icebreaker.txt"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("event")
    options = ["--cards", 6, "--round-labels", "Early, Late", "--books", "--title", "Gala"]
    options += ["--one-winner", "line,x", "--seed", "s", "--out", "first.pdf", "--json", "m.json"]
    assert bingo("make", LIST, *options, cwd=folder).returncode == 0
    return folder


def test_check_agrees_with_the_manifest(folder):
    round_ = json.loads((folder / "m.json").read_bytes())["rounds"][1]
    card = round_["cards"][2]
    needed = 1 + max(round_["calls"].index(card["rows"][r][c]) for r in (0, 4) for c in (0, 4))
    options = ["m.json", "--card", card["number"], "--pattern", "corners", "--calls"]
    short, won = (bingo("check", *options, calls, cwd=folder) for calls in (needed - 1, needed))
    assert (short.returncode, won.returncode) == (1, 0)
    assert f"Still missing: {round_['calls'][needed - 1]}." in short.stdout
    assert f"It won on call {needed}" in won.stdout


def test_check_needs_only_cards_and_calls(tmp_path):
    card = {"number": 1, "rows": [list("abc"), ["d", None, "e"], list("fgh")]}
    manifest = {
        "format": 1,
        "game": "words",
        "rounds": [{"calls": list("ahbcdefg"), "cards": [card]}],
    }
    (tmp_path / "m.json").write_text(json.dumps(manifest))
    assert bingo("check", "m.json", "--card", 1, "--calls", 2, cwd=tmp_path).returncode == 0


def test_forecast(folder):
    figures = json.loads(bingo("forecast", "--game", 75, "--cards", 1, "--json").stdout)
    assert figures["mean_calls"] == pytest.approx(41.37, rel=0.01)
    assert (figures["median_calls"], figures["tie_chance"], len(figures["win_by_call"])) == (
        42,
        0,
        75,
    )
    told = bingo("forecast", "--manifest", "m.json", "--round", 2, cwd=folder).stdout
    assert told.startswith("Line, with 6 in play")


def test_a_top_up_and_a_reprint_look_like_the_first_cards(folder):
    bingo(
        "make",
        "--after",
        "m.json",
        "--cards",
        1,
        "--out",
        "more.pdf",
        "--json",
        "all.json",
        cwd=folder,
    )
    bingo("make", "--reprint", "all.json", "--only", "2,14", "--out", "again.pdf", cwd=folder)
    first, more, again = (page_texts(folder / f"{name}.pdf") for name in ("first", "more", "again"))
    assert [page[:12] for page in more] == ["Gala · Early", "Gala · Late "]
    assert "Book 7 · Card 14" in more[1]
    assert again == [first[2], more[1]]
    assert json.loads((folder / "all.json").read_bytes())["one_winner"] is True


def test_a_folder_of_pictures_with_a_logo(tmp_path):
    (tmp_path / "pets").mkdir()
    for number in range(8):
        (tmp_path / "pets" / f"pet_{number}.JPG").write_bytes(photo(number))
    (tmp_path / "logo.png").write_bytes(logo())
    bingo(
        "make",
        "pets",
        "--grid",
        3,
        "--logo",
        "logo.png",
        "--cards",
        1,
        "--json",
        "m.json",
        "--out",
        "a.pdf",
        cwd=tmp_path,
    )
    assert "pet 7" in page_texts(tmp_path / "a.pdf")[0]
    (tmp_path / "pets").rename(tmp_path / "moved")
    again = ["make", "--reprint", "m.json", "--out", "b.pdf"]
    assert "Name the folder of pictures as FILE" in bingo(*again, cwd=tmp_path).stderr
    bingo(*again, "moved", cwd=tmp_path)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert (
        bingo("make", "moved", "--after", "m.json", "--out", "c.pdf", cwd=tmp_path).returncode == 0
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("make --after m.json", "--out or --json"),
        ("make --after m.json --out m.json", "two purposes"),
        ("make --after m.json --json x.json --grid 3", "settles --grid"),
        ("make --after m.json --json x.json --per-book 2", "settles --per-book"),
        ("make --game 90 --logo none.png --json x.json", "Cannot read the picture"),
        ("forecast --game 75 --round 0", "no round 0"),
        ("make --after first.pdf --json x.json", "not a whole manifest"),
        ("make --reprint m.json --only 13 --out x.pdf", "run from 1 to 12"),
        ("make --game 90 --one-winner x", "Choose from early-five"),
        ("make --game 90 --rounds 4 --cards 30000", "at most 100,000"),
        ("make --game 90 --logo m.json", "m.json"),
        ("forecast --game 75 --pattern zigzag", "no pattern “zigzag”"),
        ("check m.json --card 13 --calls 5", "no card 13"),
        ("check m.json --card 1 --calls 76", "Give 0 to 75"),
        ("check none.json --card 1 --calls 1", "Cannot read none.json"),
    ],
)
def test_bad_input_writes_nothing(folder, arguments, message):
    before = sorted(folder.iterdir())
    result = bingo(*arguments.split(), cwd=folder)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert sorted(folder.iterdir()) == before
