import json

import pytest

from tests.harness import numbered_items
from tests.harness.commands import bingo
from tests.harness.pdfs import page_texts

PROGRAMME = """
name = "Quiz night"
date = 2027-03-05

[[round]]
label = "The eighties"
list = "songs.csv"
second-line = "artist"
grid = 3
free = false
prizes = [{ pattern = "line", name = "A round of drinks" }, { pattern = "full-house" }]

[[round]]
game = 75
theme = "party"
prizes = ["corners"]
skip_unused = true
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lists").mkdir()
    songs = "".join(f"{item},Band\n" for item in numbered_items(20))
    (tmp_path / "lists" / "songs.csv").write_text(f"Title,Artist\n{songs}")
    (tmp_path / "lists" / "night.toml").write_text(PROGRAMME)
    return tmp_path


def make(folder, *options):
    result = bingo("make", *options, cwd=folder)
    assert result.returncode == 0, result.stderr
    return json.loads((folder / options[options.index("--json") + 1]).read_bytes())


def test_a_programme_is_made_topped_up_and_drawn_again(folder):
    options = ["--programme", "lists/night.toml", "--cards", 4, "--books", "--seed", "s"]
    first = make(folder, *options, "--one-winner", "--out", "a.pdf", "--json", "a.json")
    assert [(r["game"], len(r["calls"])) for r in first["rounds"]] == [("words", 20), ("75", 30)]
    assert first["rounds"][0]["prize_names"] == ["A round of drinks", ""]
    assert first["one_winner"]
    assert "Item 1 Band" in " ".join(page_texts(folder / "a.pdf"))

    more = make(folder, "--after", "a.json", "--cards", 1, "--out", "b.pdf", "--json", "b.json")
    assert [len(each["cards"]) for each in more["rounds"]] == [5, 5]
    drawing = ["--reshuffle", "b.json", "--from-round", 2, "--in-play", "books 1-3"]
    drawn = make(folder, *drawing, "--out", "sheet.pdf", "--json", "b.json")
    assert (drawn["draws"], drawn["rounds"][0]) == ([1, 2], more["rounds"][0])
    assert "draw 2" in page_texts(folder / "sheet.pdf")[0].lower()
    check = ["check", "b.json", "--card", 8, "--calls", 30, "--pattern", "corners"]
    assert bingo(*check, cwd=folder).returncode == 0
    assert "not in play" in bingo(*check, "--in-play", "books 1-3", cwd=folder).stdout

    next_week = make(folder, *options, "--avoid", "b.json", "--json", "c.json")
    old = [card["rows"] for each in more["rounds"] for card in each["cards"]]
    assert not any(card["rows"] in old for each in next_week["rounds"] for card in each["cards"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("grid = 3", "grid = 5", "Round 1 (“The eighties”): A 5×5 card needs"),
        ('theme = "party"', "cards = 5", "Round 2: A round takes no “cards”"),
        ('theme = "party"', 'calling-cards = "hat.pdf"', "A round takes no “calling-cards”"),
        ('pattern = "line"', 'patern = "line"', "round 1 prizes 1"),
        ("[[round]]", "[[round]", "is not TOML"),
    ],
)
def test_a_fault_is_named_with_its_round(folder, old, new, cause):
    (folder / "lists" / "night.toml").write_text(PROGRAMME.replace(old, new))
    result = bingo("make", "--programme", "lists/night.toml", cwd=folder)
    assert result.returncode == 2
    assert cause in result.stderr


def test_rounds_take_any_grid_and_a_top_up_keeps_it(folder):
    (folder / "lists" / "night.toml").write_text(PROGRAMME.replace("grid = 3", 'grid = "4 × 3"'))
    made = make(folder, "--programme", "lists/night.toml", "--cards", 2, "--json", "a.json")
    more = make(folder, "--after", "a.json", "--grid", "4X3", "--cards", 1, "--json", "b.json")
    assert (made["format"], made["setup"]["grid"]) == (4, "4x3")
    assert [list(map(len, card["rows"])) for card in more["rounds"][0]["cards"]] == [[4, 4, 4]] * 3
