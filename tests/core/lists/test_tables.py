"""Finding the table in a sheet, and what its columns are for."""

import json

import pytest

from games.core.lists.options import Options
from games.core.lists.reading import read_file, read_text
from games.core.refusal import Refusal
from tests.core.lists.workbook_files import xlsx
from tests.harness import SAMPLES
from tests.harness.commands import bingo

EXPECTED = json.loads((SAMPLES / "tables" / "expected.json").read_bytes())
TREES = ["Oak", "Ash", "Elm"]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_of_fault(name):
    file, expected = SAMPLES / "tables" / name, EXPECTED[name]
    result = bingo("items", file, *expected.get("flags", []))
    if "or_with" in expected and result.stdout.splitlines() != expected["items"]:
        assert expected["or_with"][0] in result.stderr
        result = bingo("items", file, *expected["or_with"])
    assert result.stdout.splitlines() == expected["items"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Title,Created,Cards\nWalk,2027-01-02,3\n\nWord,Note\nOak,big\nAsh,pale\nElm,rare", {}),
        ("Word,Note\nOak,big\nAsh,pale\nElm,rare\n\nCategory,Count\nTrees,3", {}),
        ("Word,Note\nOak,big\nAsh,pale\nElm,rare\nExported on 2 May 2027,", {}),
        ("Word,Note\nOak,big\nAsh,pale\nElm,rare\n\nAsk the warden before you pick any.,", {}),
        ("Word,Note\nOak,big\n\nAsh,pale\n\nElm,", {}),
        ("kysymys;vastaus\nIso?;Oak\nVaalea?;Ash\nHarva?;Elm", {"column": "2"}),
        ("Question,Option A,Option B,Answer\nA?,Oak,Fir,A\nB?,Fir,Ash,B\nC?,Elm,Yew,A", {}),
        ("Frage;Antwort 1;Antwort 2;Lösung\nA?;Fir;Oak;Oak\nB?;Ash;Yew;Ash\nC?;Box;Elm;Elm", {}),
        ("\n".join(f'<b style="a:b;c:d">{t}</b>&nbsp;;x{t}' for t in TREES), {"strip_html": True}),
        ("Frage;Antwort\nGroß?;Oak\nHell?;Ash\nSelten?;Elm", {}),
        ("Question;Bonne réponse;Réponse 1\nA?;Oak;Fir\nB?;Ash;Fir\nC?;Elm;Yew", {}),
        (
            "Question,Answer 1,Answer 2,Correct answer\nA?,Oak,Fir,1\nB?,Fir,Ash,2\nC?,Elm,Yew,1",
            {},
        ),
        ("Question,A,B,Correct\nA?,Oak,Fir,A\nB?,Fir,Ash,b\nC?,Elm,Yew,A", {}),
        ("Word,Meaning,Correct\nOak,big,3\nAsh,pale,0\nElm,rare,1", {}),
        ("Oak,FREE,Ash\nElm,Free space,Oak", {}),
        ("Oak\n★ Free Space ★\nAsh\nElm", {}),
        ('[[tree]]\nname = "Oak"\nage = 3\n[[tree]]\nname = "Ash"\n[[tree]]\nname = "Elm"', {}),
        ("Oak/Ash/Elm", {"separator": "/"}),
        ("Oak Ash Elm", {"separator": "space"}),
        ("Oak, Ash, Elm", {"separator": ","}),
        ("Oak => big, old\nAsh => pale\nElm => rare", {"separator": "=>"}),
        ("big-boled - Oak\npale - Ash\nrare-Elm", {"separator": "-", "column": "2"}),
        ("Oak: big\nAsh: pale, tall\nElm: rare", {"clue_column": "2"}),
        ('<b style="a:1;b:2">Oak</b>\n<i>Ash</i>&nbsp;\n<p>E&#108;m', {"strip_html": True}),
    ],
)
def test_still_more_ways_to_write_three_trees(text, options):
    assert read_text(text, Options(**options)).items == TREES


@pytest.mark.parametrize(
    "text",
    [
        "cheap\nfree\ndear",
        "free,dear,cheap\nbig,old,new",
        "Capital,Paris\nRiver,Seine\n\n7 x 8,free",
    ],
)
def test_a_word_is_not_taken_for_a_free_square_or_a_footer(text):
    assert "free" in read_text(text, Options(column="all")).items


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Word,Meaning\nOak,big\nAsh,pale", ("Oak", "big")),
        ("Meaning,Spanish\nbig,grande\npale,pálido", ("grande", "big")),
        ("Question,Answer 1,Correct answer\nBig?,Fir,Oak", ("Oak", "Big?")),
        ("Pregunta,Resultado\n7 x 8,56", ("56", "7 x 8")),
        ("Question,Category\nWho sails?,Sport\nWho knits?,Craft", ("Who sails?", "")),
        ("Word,Meaning,Word,Meaning\nOak,big,Ash,pale", ("Oak", "")),
        ("Oak, Ash, Elm", ("Oak", "")),
    ],
)
def test_a_heading_can_choose_the_clues(text, first):
    assert read_text(text, Options(clue_column="auto")).contents.entries[0][:2] == first


def test_a_header_that_is_an_item_still_names_its_column():
    options = Options(column="spanish", header=False)
    assert read_text("english,spanish\ncake,pastel", options).items == ["spanish", "pastel"]


def test_an_empty_sheet_is_not_advised():
    reading = read_file("a.xlsx", xlsx(A=[[tree] for tree in TREES], Empty=[], B=[["Fir"]]))
    assert {"sheet": "B"} in reading.advice.values()


@pytest.mark.parametrize(
    ("text", "cause"),
    [('a = 1\nb = ["Oak",,]', "TOML is broken at line 2"), ("a." * 9_999 + "a = 1", "too deeply")],
    ids=["broken", "deep"],
)
def test_toml_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_file("a.toml", text.encode())
