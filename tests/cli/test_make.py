import json

import pytest

from tests.harness import SAMPLES
from tests.harness.processes import bingo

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
        ([LIST, "--grid", "6"], "Choose 3, 4 or 5"),
        ([LIST, "--cards", "0"], "at least 1 card"),
        ([LIST, "--out", "nowhere/cards.pdf"], "no folder nowhere"),
        ([LIST, "--out", "a", "--json", "a"], "two purposes"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, arguments, message):
    result = bingo("make", *arguments, cwd=tmp_path)
    assert (result.returncode, names_in(tmp_path)) == (2, [])
    assert message in result.stderr
