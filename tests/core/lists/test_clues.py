import pytest

from games.core.lists.options import Options
from games.core.lists.reading import read_file, read_items, read_text
from games.core.refusal import Refusal
from tests.core.lists.workbook_files import ods, xls, xlsx

SUMS = [("7 x 8", "56"), ("3 - 1", "2"), ("1 - 5", "-4"), ("12 * 12", "144")]
WORDS = [("perro", "dog"), ("gato", "cat"), ("nombre", "name"), ("sum", "I am")]


def read(text, clue_column="1", **options):
    return read_text(text, Options(clue_column=clue_column, **options))


def pairs(reading):
    return [(clue, e.text) for e in reading.contents.entries for clue in e.clues or [""]]


@pytest.mark.parametrize("separator", ["\t", ",", ", ", ";", "; "])
@pytest.mark.parametrize("header", [[], [("Spanish", "English")], [("Question", "Answer")]])
@pytest.mark.parametrize("rows", [SUMS, WORDS])
def test_pasted_pairs(separator, header, rows):
    text = "\n".join(map(separator.join, header + rows))
    assert pairs(read(text)) == rows
    assert pairs(read(text, "2")) == [(answer, clue) for clue, answer in rows]


@pytest.mark.parametrize("save", [xlsx, xls, ods])
@pytest.mark.parametrize("header", [[], [["Sum", "Result"]]])
def test_a_workbook_of_sums(save, header):
    file = save(A=header + [[clue, int(answer)] for clue, answer in SUMS])
    assert pairs(read_file("sums", file, Options(clue_column="1"))) == SUMS


@pytest.mark.parametrize(
    ("text", "clue_column"),
    [
        ("1,7 x 8,56\n2,3 - 1,2", "2"),
        ("Nr,Topic,Sum,Result\n1,easy,7 x 8,56\n2,easy,3 - 1,2", "sum"),
        ("Answer,Points,Question\n56,4,7 x 8\n2,1,3 - 1", "Question"),
        ("1. 7 x 8,56\n2. 3 - 1,2", "1"),
        ("1.\t7 x 8\t56\n2.\t3 - 1\t2", "1"),
        ("Times tables\n\nClue,Answer\n7 x 8,56\n3 - 1,2", "1"),
        ("| Sum | Is |\n|---|---|\n| 7 x 8 | 56 |\n| 3 - 1 | 2 |", "1"),
        ('[{"id": 1, "q": "7 x 8", "a": 56}, {"id": 2, "q": "3 - 1", "a": 2}]', "q"),
        ('[["7 x 8", 56], ["3 - 1", 2]]', "1"),
        ('{"7 x 8": 56, "3 - 1": 2}', "1"),
        ('{"sums": ["7 x 8", "3 - 1"], "results": [56, 2]}', "sums"),
    ],
)
def test_many_ways_to_write_two_sums(text, clue_column):
    assert pairs(read(text, clue_column)) == SUMS[:2]


@pytest.mark.parametrize(
    "rows",
    [
        [("1 - x", "a"), ("2 - y", "b"), ("3 - z", "c")],
        [("- 4 + x", "- 4"), ("- x", "+ 3")],
        [("+", "plus"), ("-", "minus"), ("*", "times")],
        [("Sixteenth", "A. Lincoln"), ("Forty-fourth", "B. Obama")],
        [("7 x 8", "56")],
    ],
)
def test_signs_are_not_taken_for_markers(rows):
    assert pairs(read("\n".join(map("\t".join, rows)))) == rows


def test_a_comma_between_numbers_may_divide_them_or_not():
    assert read('12 x 12,144\n"One, doubled",2\n11 x 11,121').items == ["144", "2", "121"]
    assert read("10 x 100, 1,000\n7 x 8, 56\n2 x 2, 4").items == ["1,000", "56", "4"]


def test_the_answers_can_be_chosen():
    reading = read("Song,Artist,Year\nBlue Door,Mill Lane,1999", "song", column="year")
    assert pairs(reading) == [("Blue Door", "1999")]
    assert reading.preview.roles == {1: "clue", 2: "left_out", 3: "square"}


def test_gaps_and_clashes_are_told():
    reading = read(
        "Clue,Answer\n3 x 4,12\n2 x 6,12\n3 X 4,12\n,7\n9 x 9,\n"
        "root of 4,2\nRoot of 4,-2\n,5\n2 + 3,5"
    )
    assert reading.items == ["12", "7", "2", "-2", "5"]
    assert [entry.clues for entry in reading.contents.entries] == [
        ("3 x 4", "2 x 6"),
        (),
        ("root of 4",),
        ("Root of 4",),
        ("2 + 3",),
    ]
    assert reading.notes[1:] == [
        "Skipped the rows that have no square: “9 x 9”.",
        "Merged 1 duplicate: “12”.",
        "These answers have no clue: “7”.",
        "These answers have several clues, and each round uses one: “12”.",
        "These clues have two answers, and both were kept: “Root of 4”.",
    ]


def test_no_fact_of_the_times_tables_is_dropped():
    facts = [(f"{a} x {b}", str(a * b)) for a in range(2, 6) for b in range(1, 11)]
    assert sorted(pairs(read("\n".join(map("\t".join, facts))))) == sorted(facts)


def test_clues_can_stand_in_several_columns():
    reading = read("Word,Hint,Riddle\ncat,purrs,has nine lives\ndog,,barks", "hint,riddle")
    assert pairs(reading) == [("purrs", "cat"), ("has nine lives", "cat"), ("barks", "dog")]


def test_a_cell_cut_at_a_comma_is_told():
    assert "“perro, dog, a pet”" in read("gato,cat\nperro,dog, a pet\nsol,sun").notes[-1]


def test_an_answer_has_a_limited_number_of_clues():
    with pytest.raises(Refusal, match="may have 50 clues, and “1” has 51"):
        read_items(["1"] * 51, clues=[f"{n} / {n}" for n in range(51)])


@pytest.mark.parametrize(
    ("text", "options", "field", "cause"),
    [
        ("Oak\nAsh", {}, "clue_column", "need two columns"),
        ('["Oak", "Ash"]', {}, "clue_column", "need two columns"),
        ("Oak\nAsh", {"separator": "exact"}, "clue_column", "need two columns"),
        ("a,b\nc,d", {"column": "1"}, "clue_column", "same column"),
        ("a,b\nc,d", {"column": "all"}, "clue_column", "same column"),
        ("a,b,c\nd,e,f", {"column": "each"}, "clue_column", "not both"),
        ("a,b\nc,d", {"clue_column": "3"}, "clue_column", "no column “3”"),
        ("a,b\nc,d", {"column": "3"}, "column", "no column “3”"),
        (f"{'x' * 301},b\nc,d", {}, "items", "may have 300 characters"),
        ("Clue,Answer", {}, "items", "empty"),
        ("", {}, "items", "empty"),
    ],
)
def test_refusals(text, options, field, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read(text, **options)
    assert refused.value.field == field


def test_parallel_arrays():
    reading = read_items([" 56", "1. a", ""], clues=["7  x\u200b 8", "2. b", "lost"])
    assert pairs(reading) == [("7 x 8", "56"), ("2. b", "1. a")]
    assert read_text("a,b\nc,d").contents.kind == "words"
    for arrays in [{"clues": ["x"]}, {"clues": ["x", "y"], "headings": ["x", "y"]}]:
        with pytest.raises(Refusal) as refused:
            read_items(["a", "b"], **arrays)
        assert refused.value.field == "clues"
