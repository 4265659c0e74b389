"""Following a note's advice changes just that one thing.

Each cell of these sheets is unlike any other, so a result shows which rows and columns it is from.
"""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.guest_lists.checking import checked
from games.core.guest_lists.choices import Choices, Keep
from games.core.guest_lists.reading import read_guest_file, read_guest_text
from games.core.lists.options import Options
from games.core.lists.reading import read_file, read_text
from tests.core.lists.workbook_files import xlsx
from tests.guests.exports import EXPORTS

HEADINGS = ["Word", "Meaning", "Notes", "Spanish", "Answer", "Fi", "Xy"]
STYLES = ["{}", "{}", "a long remark on {}", "{}, or so", "<b>{}</b>", "ж{}"]


@st.composite
def sheets(draw):
    """Returns the text, and the row and the column of each word in it."""
    separator, width = draw(st.sampled_from("\t;|,")), draw(st.integers(2, 4))
    usable = [style for style in STYLES if separator not in style]
    styles = draw(st.lists(st.sampled_from(usable), min_size=width, max_size=width))
    words = {
        (r, c): f"zz{'abcdef'[r]}{'wxyz'[c]}"
        for r in range(draw(st.integers(4, 6)))
        for c in range(width)
    }
    rows = [
        [styles[c].format(words[r, c]) for c in range(width)] for r in range(len(words) // width)
    ]
    if draw(st.booleans()):
        rows = [[f"• {row[0]}", *row[1:]] for row in rows]
    header = draw(st.permutations(HEADINGS))[:width] * draw(st.booleans())
    title = [["Spring list"], []] * draw(st.booleans())
    footer = [["Exported 2027"]] * draw(st.booleans())
    lines = [*title, *[header] * bool(header), *rows, *footer]
    return "\n".join(map(separator.join, lines)), {word: at for at, word in words.items()}


def aspects(reading, places):
    found = [[at for word, at in places.items() if word in item] for item in reading.items]
    return {
        "separator": {len(each) > 1 for each in found},
        "header": bool(reading.preview.header),
        "column": {column for each in found for _row, column in each},
        "rows": {row for each in found for row, _column in each} - {0},
        "keep_all": any("Spring" in item or "Exported" in item for item in reading.items),
        "keep_markers": any("•" in item for item in reading.items),
        "strip_html": any("<b>" in item for item in reading.items),
    }


@settings(max_examples=100)
@given(sheets())
def test_advice_about_words(sheet):
    text, places = sheet
    before = read_text(text)
    for advice in filter(None, before.advice.values()):
        after, option = read_text(text, Options(**advice)), next(iter(advice))
        was, now = aspects(before, places), aspects(after, places)
        changed = {name for name in was if was[name] != now[name]}
        # Bullets and tags belong to their column, and so do the cells that a separator makes.
        along = {"column": {"keep_markers", "strip_html"}, "separator": set(was)}
        assert changed <= {option, *along.get(option, ())}, advice
        assert (after.contents, after.notes) != (before.contents, before.notes), advice


@settings(max_examples=50)
@given(sheets(), st.sampled_from(["clue_column", "second_line_column"]), st.data())
def test_naming_another_column_leaves_the_squares(sheet, option, data):
    before = read_text(sheet[0])
    unused = [str(n) for n, role in before.preview.roles.items() if role == "left_out"]
    if unused:
        options = Options(**{option: data.draw(st.sampled_from(unused))})
        assert read_text(sheet[0], options).items == before.items


PEOPLE = {
    "Name": ["Ann Lee", "Bo Kim", "Cy Ng & Di Roy", "Ed Fox", "Ann Lee"],
    "Email": ["ann@example.org", "bo@example.org", "", "ed@example", "ann@example.org"],
    "Table": ["Rose", "Ivy", "Rose", "Ivy", "Rose"],
    "RSVP": ["Yes", "Declined", "Yes", "Yes", "Yes"],
    "Order #": ["71", "72", "73", "74", "75"],
}


@settings(max_examples=40)
@given(st.permutations(list(PEOPLE)), st.sampled_from("\t;,"), st.booleans(), st.booleans())
def test_advice_about_guests(header, separator, has_title, has_total):
    def read(keep="", **choices):
        reading = read_guest_text(text, replace(Choices(), **choices))
        found = checked(reading.guests, keep=Keep.read(keep))
        return reading, found, {guest[:4] for guest in found.guests}

    rows = [*[["Spring fair"], []] * has_title, header, *zip(*map(PEOPLE.get, header), strict=True)]
    text = "\n".join(map(separator.join, [*rows, *[["Total", "5"]] * has_total]))
    reading, found, before = read()
    top = 1 + 2 * has_title
    for advice in filter(None, (reading.advice | found.advice).values()):
        other_reading, _found, after = read(**advice)
        named = {guest.row for guest in found.doubted if guest.doubt.reason == advice.get("keep")}
        named = named or {top if "header" in advice else top + 3}
        assert {row for *_guest, row in before ^ after} == named, advice
        assert other_reading.parts == reading.parts


@pytest.mark.parametrize("name", [name for name in EXPORTS if not name.startswith("seating")])
def test_no_header_changes_only_the_header(name):
    before, after = (
        read_guest_text(EXPORTS[name][0], Choices(header=header)) for header in (None, False)
    )
    assert after.parts == before.parts


def test_a_quiz_keeps_its_answers_without_a_header():
    text = "Question,Answer 1,Answer 2,Correct answer\nA?,Oak,Fir,1\nB?,Fir,Ash,2"
    assert read_text(text, Options(header=False)).items == ["Correct answer", "Oak", "Ash"]


@settings(max_examples=10)
@given(st.permutations(["Notes", "Day", "Evening"]))
def test_advice_about_a_sheet_leads_to_the_other_list(order):
    rows = {name: [["Name"], [f"Ann {name}"], [f"Bo {name}"]] for name in order}
    file, (_used, other) = xlsx(**rows), (name for name in order if name != "Notes")
    words, guests = read_file("a.xlsx", file), read_guest_file("a.xlsx", file, Choices())
    assert {"sheet": other} in words.advice.values()
    assert {"sheet": other} in guests.advice.values()
    wanted = [f"Ann {other}", f"Bo {other}"]
    assert read_file("a.xlsx", file, Options(sheet=other)).items == wanted
    assert [g.name for g in read_guest_file("a.xlsx", file, Choices(sheet=other)).guests] == wanted


@settings(max_examples=20)
@given(sheets(), st.sampled_from(["cp1252", "mac-roman", "cp850"]))
def test_advice_about_an_encoding_changes_only_letters(sheet, encoding):
    text, places = sheet
    file = text.replace("ж", "").replace("•", "-").replace("zz", "café zz").encode(encoding)
    before = read_file("a.txt", file)
    (advice,) = (each for each in before.advice.values() if "encoding" in each)
    after = read_file("a.txt", file, Options(**advice))
    assert aspects(after, places) == aspects(before, places)
    assert after.items != before.items
