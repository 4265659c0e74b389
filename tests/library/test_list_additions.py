"""The picker and the generator add to a list as it is read, whatever way it was brought."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

QUIZ = "Question\tAnswer\nCapital of France?\tParis\nCapital of Peru?\tLima"
AS_CLUES = {"roles": "1:clue 2:square"}
SUM = {"add": json.dumps({"rows": [["12", "3 × 4", ""]]})}
APE = {"toggle": "🦍 Gorilla"}


def changed(web, **sent):
    answer = web.post("/lists/add", sent)
    assert answer.status_code == 200, answer.text
    return answer.json()


def entries_read(web, fields):
    sent = {name: value for name, value in fields.items() if value}
    entries = web.post("/lists/read", sent).context["form"].reading.contents.entries
    return [(entry.text, entry.clue, entry.second_line) for entry in entries]


@pytest.mark.parametrize(
    "typed",
    [
        {"text": ""},
        {"text": QUIZ},
        {"text": QUIZ, **AS_CLUES},
        {"text": QUIZ.replace("\t", ";"), **AS_CLUES},
        {"text": "Title\tArtist\nWaterloo\tAbba\nHelp\tThe Beatles"},
        {"text": "1. Oak\n2. Ash\n3. Elm"},
        {"text": "Word\nOak\nAsh", "header": "false"},
        {"text": "1,000 miles, Far, Near"},
        {"text": "Paris, Texas", "separator": "lines"},
        {"text": "a\nA", "keep_case": "on"},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    ("tool", "added"),
    [(SUM, ("12", "3 × 4", "")), (APE, ("🦍 Gorilla", "", ""))],
    ids=["sum", "ape"],
)
def test_what_was_there_is_read_as_before(web, typed, tool, added):
    assert entries_read(web, changed(web, **typed, **tool)) == [*entries_read(web, typed), added]


def test_a_file_becomes_the_rows_that_it_was_read_as(web):
    file = SimpleUploadedFile("quiz.tsv", QUIZ.encode())
    assert entries_read(web, changed(web, file=file, **AS_CLUES, **SUM)) == [
        ("Paris", "Capital of France?", ""),
        ("Lima", "Capital of Peru?", ""),
        ("12", "3 × 4", ""),
    ]


def test_a_half_typed_row_stays_and_nothing_is_added_twice(web):
    rows = [["", "A clue with no answer yet", ""], ["12", "3 × 4", ""]]
    assert json.loads(changed(web, rows=json.dumps({"rows": rows}), **SUM)["rows"])["rows"] == rows


def test_a_picture_is_taken_out_by_its_emoji_and_plain_words_stay_text(web):
    assert changed(web, text="🦍 Big ape, Oak", **APE) == {
        "text": "Oak",
        "rows": "",
        "keep_case": False,
        "left_out": "",
    }


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"text": "A\tB\tC\n1\t2\t3\n4\t5\t6", "each_column": "true"}, "has columns"),
        ({"text": "x" * 400}, "300 characters"),
        ({"rows": "["}, "damaged"),
    ],
)
def test_a_list_that_cannot_take_more_is_left_alone(web, typed, cause):
    answer = web.post("/lists/add", typed | APE)
    assert (answer.status_code, cause in answer.json()["problem"]) == (422, True)
