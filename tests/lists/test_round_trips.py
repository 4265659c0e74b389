from dataclasses import replace

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from games.lists.contents import Contents
from games.lists.export import as_text, export_list
from games.lists.options import Options
from games.lists.reading import read_file, read_items, read_text
from games.refusal import Refusal

PIECES = [*",;\t\"' =-+#[aA1é", "1. ", "• ", "Answer", "Clue", "Total", "Bingo Press clue list"]
CELLS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text(max_size=6)
WITH_CLUES = as_text(Contents.from_arrays(["a"], clues=["b"]))[1]


@st.composite
def saved_lists(draw):
    items = draw(st.lists(CELLS.filter(str.strip), min_size=3, max_size=9, unique=True))
    beside = {}
    kind = draw(st.sampled_from(["plain", "clues", "headings"]))
    if kind == "clues":
        beside[kind] = [draw(CELLS) for _ in items]
    elif kind == "headings":
        names = draw(st.lists(CELLS, min_size=3, max_size=5, unique=True))
        beside[kind] = (names + [draw(st.sampled_from(names)) for _ in items])[: len(items)]
    try:
        return read_items(items, draw(st.booleans()), **beside)
    except Refusal:
        reject()


def text_of(items, **arrays):
    return as_text(Contents.from_arrays(items, **arrays))


def contents(reading):
    return reading.items, reading.clues, reading.headings


@settings(max_examples=300)
@given(saved_lists())
def test_a_list_survives_editing(saved):
    text, options = as_text(saved.contents)
    posted = text.replace("\n", "\r\n")
    again = read_text(posted, replace(options, keep_case=saved.keep_case))
    assert contents(again) == contents(saved)


@settings(max_examples=300)
@given(saved_lists(), st.sampled_from(["txt", "csv"]))
def test_a_list_survives_export(saved, extension):
    file = export_list(saved.contents, saved.keep_case, extension)
    assert contents(read_file(f"a.{extension}", file)) == contents(saved)


def test_the_text_to_edit():
    assert text_of(["a, b", "c"]) == ("a, b\nc", Options(separator="exact"))
    assert text_of(["-4", "7"], clues=["1 - 5, of course", ""]) == (
        'Answer,Clue\n-4,"1 - 5, of course"\n7,',
        Options(separator="exact", column="1", clue_column="2"),
    )
    assert text_of(list("wxyz"), headings=list("ABBC")) == (
        "A,B,C\nw,x,z\n,y,",
        Options(separator="exact", column="each"),
    )


def test_an_unchanged_edit_has_no_notes_and_offers_its_columns():
    reading = read_text(*text_of(["1. a", "2. b", "Answer"], clues=["x", "y", "Clue"]))
    assert reading.items == ["1. a", "2. b", "Answer"]
    assert (reading.notes, reading.columns) == ([], {1: "Answer", 2: "Clue"})


def test_a_careless_edit_loses_nothing_silently():
    reading = read_text('Answer,Clue\nperro,dog, a pet\n\n"Weird Al" Y,12" single', WITH_CLUES)
    assert reading.items == ["perro", '"Weird Al" Y']
    assert reading.clues == ["dog, a pet", '12" single']
    assert "“dog, a pet”" in reading.notes[0]
    assert read_text("gato,cat\nsol,sun", WITH_CLUES).notes == [
        "Took “gato, cat” as the header row."
    ]
    reading = read_text("A,B,C\nx,y,salt, pepper", Options(separator="exact", column="each"))
    assert reading.headings == ["A", "B", "C", "4"]
    assert "more cells than the header" in reading.notes[0]


def test_exported_cells_are_defused():
    file = export_list(Contents.from_arrays(["-4"], clues=["=1-5"]), False, "csv")
    assert file.decode("utf-8-sig").splitlines() == [
        '"Bingo Press clue list"',
        '"Answer","Clue"',
        '"\'-4","\'=1-5"',
    ]
    assert read_file("a.csv", file, Options(clue_column="answer")).items == ["=1-5"]
    assert contents(read_file("a.csv", file, Options(column="clue"))) == (["=1-5"], [], [])


@pytest.mark.parametrize("separator", ",;\t")
def test_an_export_saved_again_by_a_spreadsheet(separator):
    text = "Bingo Press clue list|\r\nAnswer|Clue\r\n56|7 x 8\r\n".replace("|", separator)
    assert contents(read_file("a.csv", text.encode())) == (["56"], ["7 x 8"], [])
