import pytest

from games.core.lists.options import Options
from games.core.lists.reading import read_file, read_items, read_text
from games.core.refusal import Refusal
from tests.core.lists.workbook_files import xlsx

ITEMS = ["Oak", "Ash", "Wren", "Cod", "Eel"]
HEADINGS = ["Trees", "Trees", "Birds", "Fish", "Fish"]


def headings_of(reading):
    return [entry.heading for entry in reading.contents.entries]


def read(text, **options):
    return read_text(text, Options(column="each", **options))


@pytest.mark.parametrize(
    "text",
    [
        "Trees,Birds,Fish\nOak,Wren,Cod\nAsh,,Eel",
        "Trees\tBirds\tFish\nOak\tWren\tCod\nAsh\t\tEel\noak",
        "Nature walk\n\nTrees; Birds; Fish\nOak; Wren; Cod\nAsh;; Eel",
        "Trees,Birds,Bats,Fish\n1. Oak,• Wren,,Cod\n2. Ash,,,Eel",
        "Trees|Birds|Fish\n---|---|---\nOak|Wren|Cod\nAsh||Eel",
        '{"Trees": ["Oak", "Ash"], "Birds": ["Wren"], "Fish": ["Cod", "Eel"]}',
        '[{"Trees": "Oak", "Birds": "Wren", "Fish": "Cod"}, {"Trees": "Ash", "Fish": "Eel"}]',
    ],
)
def test_many_ways_to_write_three_columns(text):
    reading = read(text)
    assert (reading.items, headings_of(reading)) == (ITEMS, HEADINGS)


def test_columns_without_headings_get_their_place_on_the_card():
    file = xlsx(A=[[None, "Low", None, "High"], [None, 1, 16, 31], [None, 2]])
    reading = read_file("list", file, Options(column="each"))
    assert reading.items == ["1", "2", "16", "31"]
    assert headings_of(reading) == ["Low", "Low", "2", "High"]
    assert headings_of(read("+\ta\tb\nc", header=False)) == ["1", "1", "2", "3"]


def test_what_was_left_out_is_told():
    assert read("A,B,C,D\nx,y,,z\nX").notes[1:] == [
        "Left out the columns that hold no items: “C”.",
        "Merged 1 duplicate: “X”.",
    ]


def test_case_tells_items_apart_only_if_it_is_kept():
    text = "Upper,Lower,Digit\nA,a,1"
    assert read(text, keep_case=True).items == ["A", "a", "1"]
    with pytest.raises(Refusal, match=r"“a” is in two columns, “Upper” and “Lower”\. Remove") as r:
        read(text)
    assert r.value.field == "items"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A\nx", "3 to 7 columns of items, and this has 1"),
        ("A,B\nx,y", "and this has 2"),
        ("A,B,C,D,E,F,G,H\n1,2,3,4,5,6,7,8", "and this has 8"),
        ("A,B,a\nx,y,z", "Two columns have the heading “a”"),
        (f"A,B,{'C' * 301}\nx,y,z", "may have 300"),
        ("A,B,C", "empty"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_parallel_arrays_are_grouped_by_heading():
    reading = read_items(
        ["Oak", "Wren", "Cod", "Ash", "Eel"], headings=["Trees", "Birds", "Fish", " Trees", "Fish"]
    )
    assert (reading.items, headings_of(reading)) == (ITEMS, HEADINGS)
    for headings in [HEADINGS[1:], ["Trees"] * 5]:
        with pytest.raises(Refusal) as refused:
            read_items(ITEMS, headings=headings)
        assert refused.value.field == "headings"


def test_titles_above_the_headings_are_skipped_with_a_note():
    reading = read("Nature walk\n# Exported today\nTrees,Birds,Fish\nOak,Owl,Cod")
    assert (reading.items, headings_of(reading)) == (
        ["Oak", "Owl", "Cod"],
        ["Trees", "Birds", "Fish"],
    )
    assert "Nature walk" in reading.notes[0]
