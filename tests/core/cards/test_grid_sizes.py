import csv
import io
import json
import math
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from games.core.cards.capacity import capacity_of
from games.core.cards.checker import BadBatch, verify
from games.core.cards.dealing import deal, deal_programme, top_up
from games.core.cards.export import as_csv, as_json
from games.core.cards.importing import from_json
from games.core.cards.kinds import rules_of
from games.core.cards.packing import pack, unpack
from games.core.cards.programme import RoundGame
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.cards.sizes import GridSize
from games.core.formats import FORMAT
from games.core.refusal import Refusal
from tests.harness import numbered_items

EVERY_SIZE = list(product(range(3, 8), repeat=2))


def setup_for(grid, items, **choices):
    return Setup(items=numbered_items(items), grid=grid, **choices)


def in_columns(grid, columns, each):
    headings = tuple(letter for letter in "ABCDEFG"[:columns] for _ in range(each))
    return setup_for(grid, len(headings), headings=headings)


def programme_of(*setups):
    return tuple(map(RoundGame, setups, banners_for(len(setups))))


@pytest.mark.parametrize("typed", ["4x3", "4X3", "4×3", "4 x 3", " 4\xa0×\xa03 ", "４ｘ３", "4*3"])
def test_an_oblong_grid_is_read_as_people_type_it(typed):
    size = GridSize.read(typed)
    assert (size.columns, size.rows, size.name, str(size)) == (4, 3, "4x3", "4×3")


@pytest.mark.parametrize("typed", [6, "6", "6x6", "6 × 6"])
def test_a_square_grid_has_one_name(typed):
    assert GridSize.read(typed).name == 6


@pytest.mark.parametrize("typed", [2, 8, 43, -4, 4.5, True, None, "", "4x", "2x5", "5x8", "3x3x3"])
def test_any_other_grid_is_refused(typed):
    with pytest.raises(Refusal, match="Give a size from 3 to 7, or columns by rows, as in 4x3"):
        GridSize.read(typed)


@pytest.mark.parametrize(("columns", "rows"), EVERY_SIZE)
@pytest.mark.parametrize("spare", [0, 1, 40])
def test_the_guarantees_hold_on_every_grid(columns, rows, spare):
    centre = [[rows // 2, columns // 2]] if columns % 2 and rows % 2 else []
    held, count = columns * rows - len(centre), 12 if spare > 1 else 60
    setup = setup_for(GridSize(columns, rows).name, held + spare)
    squares = top_up(deal(setup, 2, "seed"), count - 2, "more").cards.squares
    assert squares.shape == (count, rows, columns)
    assert all(np.argwhere(card == 0).tolist() == centre for card in squares)
    assert len({card.tobytes() for card in squares}) == count
    sets = Counter(frozenset(card.flat) - {0} for card in squares)
    possible = math.comb(held + spare, held)
    assert ({len(each) for each in sets}, len(sets)) == ({held}, min(count, possible))
    assert np.ptp(np.bincount(squares.ravel())[1:]) <= 1
    assert capacity_of(setup).cards == possible * math.factorial(held)


@pytest.mark.parametrize(("columns", "rows"), EVERY_SIZE)
def test_columns_that_are_only_just_long_enough_still_give_different_cards(columns, rows):
    setup = replace(in_columns(f"{columns}x{rows}", columns, rows), free=False)
    squares = deal(setup, 50, "seed").cards.squares
    assert len({card.tobytes() for card in squares}) == 50
    assert ((squares - 1) // rows == np.arange(columns)).all()


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        (setup_for("4x3", 11), "A 4×3 card needs 12 .* Add 1 more, or choose the 3×3 grid"),
        (setup_for(7, 40), "A 7×7 card needs 48 .* Add 8 more, or choose the 6×6 grid"),
        (setup_for("7x3", 20, free=False), "Add 1 more, or make the centre a free square"),
        (in_columns("3x4", 4, 5), "This list has 4 columns.* 4 across"),
        (in_columns("3x7", 3, 6), "The column “A” needs 7 items and has 6"),
    ],
)
def test_a_list_that_cannot_fill_the_grid_is_refused(setup, message):
    with pytest.raises(Refusal, match=message):
        rules_of(setup)


@pytest.mark.parametrize(("grid", "letters"), [("5x3", "BINGO"), ("3x5", ""), (6, ""), (7, "")])
def test_bingo_heads_five_columns(grid, letters):
    assert rules_of(setup_for(grid, 50)).letters == tuple(letters)


@pytest.mark.parametrize(
    "setups",
    [
        [setup_for(4, 50)],
        [Setup("75", grid="4x3")],
        [setup_for(4, 50), Setup("90")],
        [setup_for(6, 50)],
        [setup_for("4x3", 50)],
        [Setup("90"), setup_for("7x3", 50), setup_for("3x7", 50)],
    ],
)
def test_every_grid_is_written_in_todays_format_and_reads_back(setups):
    manifest = deal_programme(programme_of(*setups), 2, "seed")
    text, packed = "".join(as_json(manifest)), io.BytesIO()
    pack(manifest, packed)
    assert json.loads(text)["format"] == FORMAT
    for read in (from_json(text.encode()), unpack(io.BytesIO(packed.getvalue()))):
        assert "".join(as_json(read)) == text


def test_the_grid_of_another_programs_manifest_is_inferred():
    saved = json.loads("".join(as_json(deal(setup_for("7x3", 30), 2, "seed"))))
    del saved["setup"]
    assert from_json(json.dumps(saved).encode()).programme[0].setup.grid == "7x3"


def test_the_csv_keeps_each_square_under_its_row_and_column():
    manifest = deal_programme(programme_of(setup_for("4x3", 20), setup_for("3x4", 20)), 1, "seed")
    wide, tall = csv.DictReader("".join(as_csv(manifest)).splitlines())
    assert (bool(wide["row 1 column 4"]), bool(wide["row 4 column 1"])) == (True, False)
    assert (bool(tall["row 1 column 4"]), bool(tall["row 4 column 1"])) == (False, True)


@pytest.mark.parametrize(("items", "claim"), [(12, "are laid out alike"), (40, "the same squares")])
def test_two_grids_of_one_area_are_said_to_differ_in_sets_only_if_they_do(items, claim):
    programme = programme_of(setup_for("4x3", items), setup_for("3x4", items))
    assert claim in deal_programme(programme, 1, "seed").verified[0]


def test_the_checker_sees_a_card_on_its_side_and_a_repeat_in_the_last_square():
    wide, large = (deal(setup_for(grid, 60), 2, "seed") for grid in ("4x3", 7))
    turned = replace(wide.cards, squares=wide.cards.squares.transpose(0, 2, 1))
    with pytest.raises(BadBatch, match="size"):
        verify(replace(wide, cards=turned), 2)
    large.cards.squares[1, 6, 6] = large.cards.squares[1, 0, 0]
    with pytest.raises(BadBatch, match="twice"):
        verify(large, 2)
