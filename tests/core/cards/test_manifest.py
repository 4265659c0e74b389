import csv
import io
import json
import re

import pytest

from games.core.cards.dealing import deal
from games.core.cards.export import as_csv, as_json
from games.core.cards.packing import pack, unpack
from games.core.cards.rules import Setup
from games.core.cards.seeds import choose_seed
from games.core.formats import FORMAT

AWKWARD = ("=SUM(A1:A9)", "+1", "-3", "@home", 'Say "hi", then go', "Back\\slash", "क्षत्रिय", "7")


def json_of(manifest):
    return json.loads("".join(as_json(manifest)))


def test_word_squares_are_strings_and_the_free_one_is_null():
    manifest = json_of(deal(Setup(items=AWKWARD, grid=3), 1_001, "seed"))
    (round_,) = manifest["rounds"]
    assert (manifest["format"], manifest["game"], manifest["seed"]) == (FORMAT, "words", "seed")
    assert "will tie" in manifest["warnings"][0]
    assert sorted(round_["calls"]) == sorted(AWKWARD)
    assert [card["number"] for card in round_["cards"]] == list(range(1, 1_002))
    rows = round_["cards"][0]["rows"]
    assert rows[1][1] is None
    assert {square for row in rows for square in row} == {*AWKWARD, None}


def test_tickets_hold_integers_and_name_their_strip():
    cards = json_of(deal(Setup("90"), 8, "seed"))["rounds"][0]["cards"]
    assert [card["strip"] for card in cards] == [1, 1, 1, 1, 1, 1, 2, 2]
    assert {type(square) for square in cards[0]["rows"][0]} == {int, type(None)}


@pytest.mark.parametrize("setup", [Setup(items=AWKWARD, grid=3), Setup("90", first_column="1-10")])
def test_the_stored_form_loses_nothing(setup):
    manifest, file = deal(setup, 20, "seed"), io.BytesIO()
    pack(manifest, file)
    file.seek(0)
    assert json_of(unpack(file)) == json_of(manifest)


def test_no_csv_cell_is_a_formula():
    text = "".join(as_csv(deal(Setup(items=AWKWARD, grid=3), 1, "seed")))
    header, card = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert header[:3] == ["number", "code", "row 1 column 1"]
    assert set(card[2:]) == {"'=SUM(A1:A9)", "'+1", "'-3", "'@home", *AWKWARD[4:], ""}


def test_codes_are_short_and_cannot_be_misread():
    codes = deal(Setup("75"), 3_000, "seed").cards.codes.tolist()
    assert all(re.fullmatch("[A-Z0-9]{6}", code) for code in codes)
    assert set("".join(codes)).isdisjoint("0OQ1IL5S8BZGUV")


def test_fresh_seeds_have_128_bits_and_deal_different_cards():
    first, second = choose_seed(None), choose_seed(None)
    assert re.fullmatch("[0-9a-f]{32}", first)
    a, b = (json_of(deal(Setup("75"), 1, seed))["rounds"][0] for seed in (first, second))
    assert a["calls"] != b["calls"]
    assert a["cards"][0]["rows"] != b["cards"][0]["rows"]
