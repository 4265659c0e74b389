import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from games.core.lists.contents import Contents, Entry
from games.core.lists.export import export_list
from games.core.lists.options import Options
from games.core.lists.reading import read_file, read_items, read_text
from games.core.refusal import Refusal
from games.library.forms.list_rows import as_rows, read_rows

PIECES = [*",;\t\"' =-+#[aA1é", "1. ", "• ", "Answer", "Clue", "Total", "Bingo Press clue list"]
CELLS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text(max_size=6)
WITH_CLUES = Options(separator="exact", column="1", clue_column="2")


@st.composite
def saved_lists(draw):
    items = draw(st.lists(CELLS.filter(str.strip), min_size=3, max_size=9))
    beside = {}
    kind = draw(st.sampled_from(["plain", "clues", "headings"]))
    if kind == "clues":
        beside[kind] = [draw(CELLS) for _ in items]
    elif kind == "headings":
        names = draw(st.lists(CELLS, min_size=3, max_size=5, unique=True))
        beside[kind] = (names + [draw(st.sampled_from(names)) for _ in items])[: len(items)]
    if kind != "headings" and draw(st.booleans()):
        beside["second_lines"] = [draw(CELLS) for _ in items]
    try:
        return read_items(items, draw(st.booleans()), **beside)
    except Refusal:
        reject()


def contents(reading):
    return reading.contents.entries


@pytest.mark.exhaustive
@settings(max_examples=300)
@given(saved_lists())
def test_a_list_survives_editing(saved):
    assert contents(read_rows(as_rows(saved.contents), saved.keep_case)) == contents(saved)


@pytest.mark.exhaustive
@settings(max_examples=300)
@given(saved_lists(), st.sampled_from(["txt", "csv"]))
def test_a_list_survives_export(saved, extension):
    file = export_list(saved.contents, saved.keep_case, extension)
    assert contents(read_file(f"a.{extension}", file)) == contents(saved)


def test_careless_exact_csv_loses_nothing_silently():
    reading = read_text('Answer,Clue\nperro,dog, a pet\n\n"Weird Al" Y,12" single', WITH_CLUES)
    assert reading.items == ["perro", '"Weird Al" Y']
    assert [entry.clue for entry in contents(reading)] == ["dog, a pet", '12" single']
    assert "“dog, a pet”" in reading.notes[0]
    assert read_text("gato,cat\nsol,sun", WITH_CLUES).notes == [
        "Took “gato, cat” as the header row."
    ]
    reading = read_text("A,B,C\nx,y,salt, pepper", Options(separator="exact", column="each"))
    assert [entry.heading for entry in contents(reading)] == ["A", "B", "C", "4"]
    assert "more cells than the others" in reading.notes[0]


def test_exported_cells_are_defused():
    file = export_list(Contents.from_arrays(["-4"], clues=["=1-5"]), False, "csv")
    assert file.decode("utf-8-sig").splitlines() == [
        '"Bingo Press clue list"',
        '"Answer","Clue"',
        '"\'-4","\'=1-5"',
    ]
    assert read_file("a.csv", file, Options(clue_column="answer")).items == ["=1-5"]
    assert contents(read_file("a.csv", file, Options(column="clue"))) == (Entry("=1-5"),)


@pytest.mark.parametrize("separator", ",;\t")
def test_an_export_saved_again_by_a_spreadsheet(separator):
    text = "Bingo Press clue list|\r\nAnswer|Clue\r\n56|7 x 8\r\n".replace("|", separator)
    assert contents(read_file("a.csv", text.encode())) == (Entry("56", "7 x 8"),)
