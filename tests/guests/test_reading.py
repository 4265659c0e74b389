import csv
import json
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.guest_lists.addresses import canonical, is_address
from games.core.guest_lists.checking import Guest, checked, validated_guest
from games.core.guest_lists.choices import Choices, Keep, Part, Reason
from games.core.guest_lists.reading import read_guest_file, read_guest_text
from games.core.language import LANGUAGES, speaking
from games.core.refusal import Refusal
from tests.core.lists.workbook_files import xlsx
from tests.guests.exports import EXPORTS, TYPED, guests_in
from tests.harness import SAMPLES
from tests.harness.commands import bingo

ANN, BO = ("Ann Lee", "ann@example.org"), ("Bo Kim", "bo@example.org")


EXPECTED = json.loads((SAMPLES / "guests" / "expected.json").read_bytes())


def read(text, keep="", **choices):
    given = read_guest_text(text, Choices(**choices)).guests
    return [guest[:3] for guest in checked(given, keep=Keep.read(keep)).guests]


def read_file(name, data):
    return [guest[:3] for guest in checked(read_guest_file(name, data, Choices()).guests).guests]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_of_fault(name):
    guests = json.loads(bingo("guests", SAMPLES / "guests" / name, "--json").stdout)
    assert guests == [{"email": "", "group": ""} | each for each in EXPECTED[name]["players"]]


@pytest.mark.parametrize("name", EXPORTS)
def test_lists_as_programs_export_them(name):
    text, guests = EXPORTS[name]
    assert read_file(name, text.encode()) == guests_in(guests)
    assert read_file(name, text.replace("\n", "\r\n").encode("utf-16")) == guests_in(guests)
    assert read(text) == guests_in(guests)


@pytest.mark.parametrize("name", ["teams.csv", "zoom-one-guest.csv", "canvas.csv", "zola.csv"])
def test_an_added_column_changes_nobody(name):
    text, guests = EXPORTS[name]
    rows = list(csv.reader(text.split("\n"), delimiter="\t" if "\t" in text else ","))
    width = max(map(len, rows))
    rows = [row and [*row, *[""] * (width - len(row)), "seen"] for row in rows]
    assert read_file("a.xlsx", xlsx(A=rows)) == guests_in(guests)


@pytest.mark.parametrize("text", TYPED)
def test_lists_as_people_type_them(text):
    assert read(text) == guests_in(TYPED[text])


@pytest.mark.parametrize(
    ("text", "choices", "guests"),
    [
        ("A,B,C\nLee,Ann,Red", {"name": "b+a", "group": "3"}, "Ann Lee||Red"),
        ("Name,Nick,Table\nAnn Lee,Annie,4", {"name": "nick"}, "Annie||4"),
        ("Name,Table\nAnn Lee,4", {"group": "none"}, "Ann Lee"),
        ("Name,Email,Home\nAnn,a@example.org,b@example.org", {"email": "Home"}, "Ann|b"),
        ("Name,Email\nAnn,a@example.org", {"email": "none"}, "Ann"),
        ("Ann Lee,Bo Kim\nCy Ng,Di Roy", {"name": "1,2"}, "Ann Lee, Bo Kim, Cy Ng, Di Roy"),
        ("Kuka\nAnn Lee", {"header": True}, "Ann Lee"),
        ("Guest\nAnn Lee", {"header": False}, "Guest, Ann Lee"),
        ("Ann Lee::Rose\nBo Kim::Ivy", {"separator": "::"}, "Ann Lee||Rose, Bo Kim||Ivy"),
        ("Lee, Ann\nKim, Bo", {"name": "2+1"}, "Ann Lee, Bo Kim"),
        ("Ann Lee, Bo Kim", {"separator": "lines"}, "Ann Lee; Bo Kim"),
        ("Ann Lee, Bo Kim, Cy Ng", {"separator": "lines"}, "Ann Lee; Bo Kim; Cy Ng"),
        ("Marks & Sparks", {"split_names": False}, "Marks & Sparks"),
        ("Name,RSVP\nAnn,No\nBo,No\nTotal,0", {"keep": "3"}, "Bo"),
        ("Name,RSVP\nAnn,No\nBo,No\nTotal,0", {"keep": "not-coming"}, "Ann, Bo"),
    ],
)
def test_a_choice_overrules_its_guess(text, choices, guests):
    assert read(text, **choices) == guests_in(guests)


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        ("Name,Table\nAnn,4", {"name": "Who"}, "no column “who”. Choose from 1 “Name”, 2 “Table”"),
        ("Ann\nBo", {"separator": "::"}, "holds no separator “::”"),
        ("Ann\nBo", {"keep": "some"}, "“some” is not a row to keep"),
        ("Ann\t4", {"parts": {1: Part.GROUP}}, "No column is set to “Name”"),
        ("BEGIN:VCARD\nFN:Ann\nEND:VCARD\nBEGIN:VCARD\nFN:Bo", {}, "Contact 2 is damaged"),
    ],
)
def test_a_choice_or_a_file_that_cannot_be_followed(text, choices, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, **choices)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["apple-3.vcf", "seating-chart.csv"])
def test_our_own_headings_are_known_in_each_language(name, language):
    with speaking(language):
        assert read(EXPORTS[name][0]) == guests_in(EXPORTS[name][1])


def test_no_part_of_a_name_goes_in_silence():
    assert [guest[0] for guest in read("A. Lee\nB. Kim\nC. Ng")] == ["A. Lee", "B. Kim", "C. Ng"]
    text = EXPORTS["outlook.csv"][0]
    assert "“Title”" in read_guest_text(text, Choices()).notes[-1]


def test_a_full_address_book_is_read():
    rows = [["Name", *(f"Phone {n}" for n in range(88)), "Email"]]
    rows += [[f"Guest {n}", *[""] * 88, f"g{n}@example.org"] for n in range(10_000)]
    guests = read("\n".join(map(",".join, rows)))
    assert (len(guests), guests[-1]) == (10_000, ("Guest 9999", "g9999@example.org", ""))


@pytest.mark.parametrize(
    ("existing", "given", "new"),
    [
        ("Ann, Bo|bo", "Ann, Bo|bo, Cy", "Cy"),
        ("Ann, Ann", "Ann, Ann, Ann", "Ann"),
        ("Ann|mended", "Ann|not valid, Bo", "Bo"),
        ("Ann|ann", "Ann|other", "Ann|other"),
        ("Ann||5b, Bo||5b", "Ann||5c, Cy||5c", "Ann||5c, Cy||5c"),
        ("Ann||Rose, Bo||Ivy", "Ann||Ivy, Bo||Ivy, Cy||Ivy", "Cy||Ivy"),
    ],
)
def test_a_longer_version_adds_only_the_new_people(existing, given, new):
    found = checked([Guest(*each) for each in guests_in(given)], guests_in(existing))
    assert [guest[:3] for guest in found.guests] == guests_in(new)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee <ann@example.org>\nBo Kim <bo@example.org>",
        'To: "Ann Lee" <ann@example.org>; Bo Kim <bo@example.org>;',
        "Ann Lee <ann@example.org>, 'Bo Kim' <bo@example.org>",
        "Ann Lee, ann@example.org\nBo Kim, bo@example.org",
        "Ann Lee (ann@example.org)\nBo Kim: bo@example.org",
        "Ann Lee ann@example.org\nBo Kim - bo@example.org",
        "ann@example.org\tAnn Lee\n\nbo@example.org\tBo Kim",
        "1,Ann,Lee,ann@example.org\n2,Bo,Kim,bo@example.org",
        "Name, Email\nAnn Lee, ann@example.org\nBo Kim, mailto:bo@example.org",
        "Staff 2027;;\n;;\nE-Mail;Name;Vorname\nann@example.org;Lee;Ann\nbo@example.org;Kim;Bo",
        "Guests\nSURNAME,firstName,E-mail 1\nLee,Ann,ann@example.org\nKim,Bo,bo@example.org",
        "Party\nAnn Lee,ann@example.org\nBo Kim,bo@example.org",
        '[{"email": "ann@example.org", "name": "Ann Lee"}, '
        '{"name": "Bo Kim", "email": "bo@example.org"}]',
    ],
)
def test_many_ways_to_write_two_guests(text):
    assert read(text) == [(*ANN, ""), (*BO, "")]


@pytest.mark.parametrize(
    ("text", "guests"),
    [
        ("Ann Lee\nBo Kim", [("Ann Lee", "", ""), ("Bo Kim", "", "")]),
        ("Name\nAnn\nAnn", [("Ann", "", ""), ("Ann", "", "")]),
        ("Ann, Bo", [("Ann", "", ""), ("Bo", "", "")]),
        ('"Lee, Ann" <ann@example.org>', [("Lee, Ann", ANN[1], "")]),
        ("ann@example.org; Bo Kim <bo@example.org>", [("ann", ANN[1], ""), (*BO, "")]),
        ("Ann Lee <ann@example.org>\nCy", [(*ANN, ""), ("Cy", "", "")]),
        ("Ann Lee\t5b\nBo Kim\t5c", [("Ann Lee", "", "5b"), ("Bo Kim", "", "5c")]),
        ("Sales\tAnn Lee <ann@example.org>\nSales\tBo", [(*ANN, "Sales"), ("Bo", "", "Sales")]),
        ("Table,Guest,Diet\n4,Ann Lee,vegan", [("Ann Lee", "", "4")]),
    ],
)
def test_names_alone_and_groups(text, guests):
    assert read(text) == guests


@pytest.mark.parametrize("name", ["Ismail Khan", "Norman Mailer", "James Last", "Guest"])
def test_a_guest_is_not_taken_for_a_header(name):
    names = ["Ann Lee", "Bo Kim", "Cy Ng", name, "Dee Roy"]
    assert [guest[0] for guest in read("\n".join(names))] == names


SURNAMES = "Total Guest Free Table No Going Page Mesa Last Mail Partner Child Kind House Lee"
LAYOUTS = [
    ("", "{0} {1}"),
    ("", "{0} {1}, {0}@example.org"),
    ("First name\tLast name\tEmail\n", "{0}\t{1}\t{0}@example.org"),
    ("Name,Table\n", "{0} {1},4"),
    ("Name;Vorname\n", "{1};{0}"),
    ("First name,Last name,Class\n", "{0},{1},5b"),
    ("Last name,First name,Mark\n", "{1},{0},12"),
]


@pytest.mark.parametrize(("header", "line"), LAYOUTS)
def test_a_clean_list_is_left_alone(header, line):
    for surname in SURNAMES.split():
        for surnames in {*permutations([surname, "Kim", "Roy"]), (surname,) * 3, (surname,)}:
            people = list(zip(["Ann", "Bo", "Cy"], surnames, strict=False))
            text = header + "\n".join(line.format(*person) for person in people)
            assert [guest[0] for guest in read(text)] == list(map(" ".join, people)), text


def test_an_address_has_one_spelling():
    """Any other would get past an unsubscription."""
    assert not is_address("=?utf-8?q?ann?=@example.org")
    assert is_address(wide := "Ann@\uff45xample\u3002org")
    assert canonical(wide) == ANN[1]


def test_too_long_a_file_is_told_the_limit_for_guests():
    with pytest.raises(Refusal, match="up to 10,000 guests and 5 MB"):
        read("ann@example.org\n" * 20_001)


def test_columns_can_be_chosen():
    parts = {1: Part.LAST_NAME, 2: Part.FIRST_NAME}
    assert read("Lee\tAnn\tx\nKim\tBo\ty", parts=parts) == [("Ann Lee", "", ""), ("Bo Kim", "", "")]


def test_bad_and_repeated_addresses_are_reported_by_the_row_of_the_sheet():
    rows = [["Staff"], [], [], ["Team", "Full name", "Work email"], ["A", *ANN], [], []]
    rows += [["A", "Bo Kim", "bo@example"], ["B", "Cy Lee", "ANN@example.org"], ["B", *ANN], ["C"]]
    as_csv = "\n".join(",".join(row) for row in rows).encode()
    for name, file in [("a.xlsx", xlsx(A=rows)), ("a.csv", as_csv)]:
        found = checked(read_guest_file(name, file, Choices()).guests)
        assert [guest[:2] for guest in found.guests] == [
            ANN,
            ("Bo Kim", ""),
            ("Cy Lee", "ANN@example.org"),
        ]
        assert [note.partition(": ")[2] for note in found.notes] == [
            "row 8 (“bo@example”).",
            "row 9 (“ANN@example.org”).",
            "row 1 (“Staff”).",
            "row 11 (“C”).",
            "row 10 (“Ann Lee”).",
        ]


@pytest.mark.parametrize(
    ("guests", "cause"),
    [
        ([], "no guests"),
        ([Guest("x" * 81, row=3)], "Row 3: .* is over 80 characters"),
        ([Guest("\U0010fffd", row=2)], "Row 2: "),
        ([Guest("Ann")] * 10_001, "up to 10,000 guests"),
    ],
)
def test_refusals(guests, cause):
    with pytest.raises(Refusal, match=cause):
        checked(guests)


def test_columns_aligned_by_spaces_are_read_as_columns():
    text = "Team    First name  Last name  Email\nSales   Ann         Lee        ann@example.org"
    (guest,) = read_guest_text(text, Choices()).guests
    assert (guest.name, guest.email, guest.group) == ("Ann Lee", "ann@example.org", "Sales")


PIECES = [
    *',;\t\n\n"<>@&+:1 ',
    "Name",
    "Email",
    "Partner",
    "RSVP",
    "No",
    "Ann",
    "Bo Kim",
    "Table 1",
]
PIECES += ["a@example.org", ", ", " and ", "Total", "Guest", "First name", "BEGIN:VCARD\n"]


@pytest.mark.exhaustive
@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.builds(
        Choices,
        name=st.sampled_from(["", "", "2", "2+1", "name", "none"]),
        header=st.sampled_from([None, None, True, False]),
        separator=st.sampled_from(["auto", "auto", "comma", "lines", "exact", "&"]),
    ),
)
def test_any_text_gives_guests_or_a_refusal(text, choices):
    guests = []
    with suppress(Refusal):
        everybody = Keep(reasons=frozenset(Reason))
        guests = checked(read_guest_text(text, choices).guests, keep=everybody).guests
    assert list(map(validated_guest, guests)) == guests
