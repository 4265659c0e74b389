import pytest

from games.core.guest_lists.addresses import canonical, is_address
from games.core.guest_lists.checking import Guest, checked
from games.core.guest_lists.columns import Part
from games.core.guest_lists.reading import read_guest_file, read_guest_text
from games.core.lists.options import Options
from games.core.refusal import Refusal
from tests.core.lists.workbook_files import xlsx

ANN, BO = ("Ann Lee", "ann@example.org"), ("Bo Kim", "bo@example.org")


def read(text, **parts):
    return [guest[:3] for guest in checked(read_guest_text(text, Options(), **parts).guests).guests]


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
        guests, notes = checked(read_guest_file(name, file, Options()).guests)
        assert [guest[:2] for guest in guests] == [
            ANN,
            ("Bo Kim", ""),
            ("Cy Lee", "ANN@example.org"),
        ]
        assert [note.partition(": ")[2] for note in notes] == [
            "row 8 (“bo@example”).",
            "row 9 (“ANN@example.org”).",
            "row 10 (“ann@example.org”).",
            "row 11 (“C”).",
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
    (guest,) = read_guest_text(text, Options()).guests
    assert (guest.name, guest.email, guest.group) == ("Ann Lee", "ann@example.org", "Sales")
