"""Second lines and further clues, from a list's contents to its manifest and back."""

import csv
import io
import json
from dataclasses import replace

import pytest

from games.core.cards.dealing import deal, top_up
from games.core.cards.export import as_csv, as_json
from games.core.cards.importing import from_json
from games.core.cards.packing import pack, unpack
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.formats import FORMAT
from games.core.lists.contents import Contents
from games.core.refusal import Refusal
from tests.harness import ARTISTS, TITLES
from tests.harness.commands import bingo

SONGS = Contents.from_arrays(TITLES[:8], second_lines=ARTISTS[:8]).applied_to(Setup(grid=3))
FACTS = {
    str(product): [f"{n} × {product // n}" for n in range(1, 7) if product % n == 0]
    for product in (1, 2, 4, 6, 12, 20, 24, 30, 60)
}
TABLES = Contents.from_arrays(
    list(FACTS),
    clues=[clues[0] for clues in FACTS.values()],
    more_clues=[clues[1:] for clues in FACTS.values()],
).applied_to(Setup(grid=3))


def exported(manifest):
    return json.loads("".join(as_json(manifest)))


def clues_by_round(manifest):
    rounds = exported(manifest)["rounds"]
    return [dict(zip(each["calls"], each["clues"], strict=True)) for each in rounds]


def stored_and_loaded(manifest):
    pack(manifest, file := io.BytesIO())
    return unpack(io.BytesIO(file.getvalue()))


def test_songs_with_one_title_are_two_squares_in_json_and_csv():
    manifest = deal(SONGS, 1, "s")
    squares = [s or "" for row in exported(manifest)["rounds"][0]["cards"][0]["rows"] for s in row]
    assert {"Stay Close\nThe Kettles", "Stay Close\nAda Finch"} < set(squares)
    assert list(csv.reader(io.StringIO("".join(as_csv(manifest)))))[1][2:] == squares


def test_one_title_and_artist_twice_is_refused():
    with pytest.raises(Refusal, match="holds an item twice"):
        deal(replace(SONGS, second_lines=("Same",) * 8), 1, "s")


@pytest.mark.parametrize("setup", [SONGS, TABLES])
def test_a_manifest_reads_back_as_it_was(setup):
    manifest = deal(setup, 3, "s", banners_for(2))
    text = "".join(as_json(manifest))
    assert json.loads(text)["format"] == FORMAT
    for again in (from_json(text.encode()), stored_and_loaded(manifest)):
        assert (again.programme[0].setup, "".join(as_json(again))) == (setup, text)


def test_a_manifest_from_before_them_reads_as_a_list_without_them():
    contents = Contents.from_arrays(
        list(FACTS), clues=list(FACTS), second_lines=[""] * 9, more_clues=[[]] * 9
    )
    saved = exported(deal(setup := contents.applied_to(Setup(grid=3)), 1, "s"))
    assert (saved["setup"].pop("second_lines"), saved["setup"].pop("more_clues")) == ([], [])
    assert from_json(json.dumps(saved | {"format": 1}).encode()).programme[0].setup == setup


@pytest.mark.parametrize(("setup", "array"), [(SONGS, "second_lines"), (TABLES, "more_clues")])
def test_a_manifest_with_a_short_array_is_refused(setup, array):
    saved = exported(deal(setup, 1, "s"))
    saved["setup"][array].pop()
    with pytest.raises(Refusal, match="not a whole manifest"):
        from_json(json.dumps(saved).encode())


def test_any_run_of_rounds_goes_through_all_of_an_answers_clues():
    rounds = clues_by_round(deal(TABLES, 1, "s", banners_for(9)))
    for answer, clues in FACTS.items():
        for start in range(4):
            assert {each[answer] for each in rounds[start : start + len(clues)]} == set(clues)


def test_the_seed_picks_the_first_clue_and_a_top_up_keeps_it():
    firsts = {clues_by_round(deal(TABLES, 1, str(seed)))[0]["60"] for seed in range(40)}
    assert firsts == set(FACTS["60"])
    manifest = deal(TABLES, 2, "s", banners_for(2))
    assert clues_by_round(top_up(manifest, 2, "another")) == clues_by_round(manifest)


def test_a_seed_keeps_the_clues_that_sheets_were_printed_with():
    (clues,) = clues_by_round(deal(TABLES, 1, "s"))
    assert [clues[answer] for answer in ("12", "24", "30", "60")] == [
        "1 × 12",
        "2 × 12",
        "1 × 30",
        "4 × 15",
    ]


def test_the_commands_check_and_top_up_a_playlist(tmp_path):
    manifest = deal(SONGS, 1, "s")
    (tmp_path / "m.json").write_text("".join(as_json(manifest)), encoding="utf-8")
    claim = ["--card", 1, "--calls", 0, "--pattern", "full-house"]
    told = bingo("check", "m.json", *claim, cwd=tmp_path).stdout
    assert "Stay Close – The Kettles" in told
    assert "Stay Close – Ada Finch" in told
    bingo("make", "--after", "m.json", "--cards", 1, "--json", "more.json", cwd=tmp_path)
    more = from_json((tmp_path / "more.json").read_bytes())
    assert (more.programme[0].setup, len(more.cards)) == (SONGS, 2)
