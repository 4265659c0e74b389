from fractions import Fraction
from operator import add, mul, sub

import pytest

from games.core.lists.generated import GENERATORS, generate
from games.core.lists.reading import read_entries
from games.core.refusal import Refusal

OPERATIONS = {"+": add, "−": sub, "×": mul}


def value_of(text):
    if " " not in text:
        return Fraction(text)
    left, sign, right = text.split()
    return OPERATIONS[sign](int(left), int(right))


@pytest.mark.parametrize("kind", GENERATORS)
@pytest.mark.parametrize("typed", ["", "2-30", "3-9, 5-12, 20"])
def test_each_clue_has_exactly_one_right_answer(kind, typed):
    contents = generate(kind, typed).contents
    assert len({value_of(text) for text in contents.texts}) == len(contents.entries)
    for entry in contents.entries:
        expected = set() if kind == "numbers" else {value_of(entry.text)}
        assert set(map(value_of, entry.clues)) == expected
    assert read_entries(contents.kind, contents.entries).contents == contents


def test_products_that_coincide_share_an_answer():
    made = generate("times-tables", "2-4", times=12)
    clues = {entry.text: entry.clues for entry in made.contents.entries}
    assert clues["12"] == ("6 × 2", "4 × 3", "3 × 4")
    assert (made.name, sum(map(len, clues.values()))) == ("Times tables: 2–4", 36)


def test_numbers_in_two_spans_count_once_towards_the_limit():
    assert len(generate("numbers", "1-600, 400-1000").contents.entries) == 1000


def test_no_number_in_a_sum_is_beyond_the_range():
    entries = generate("sums-and-differences", "0-10").contents.entries
    numbers = {int(n) for entry in entries for clue in entry.clues for n in clue.split()[::2]}
    assert (min(numbers), max(numbers)) == (0, 10)


@pytest.mark.parametrize("typed", ["1-50", " 1 – 50 ", "50-1", "1 to 50", "1 bis 50", "１－５０,"])
def test_a_range_is_read_as_people_type_it(typed):
    assert generate("numbers", typed).contents.texts == [str(n) for n in range(1, 51)]


@pytest.mark.parametrize(("last", "grid"), [(8, 3), (15, 3), (16, 4), (23, 4), (24, 5), (1000, 5)])
def test_the_grid_is_one_that_the_answers_fill(last, grid):
    assert generate("sums", f"1-{last}").grid.name == grid


@pytest.mark.parametrize(
    ("kind", "typed", "says"),
    [
        ("numbers", "lots", "“lots” is not a range"),
        ("numbers", "-5-20", "not a range"),
        ("numbers", ",", "not a range"),
        ("numbers", "1-1,500", "Write a thousand as 1000"),
        ("numbers", "1-600, 601-1001", "over 1,000 answers"),
        ("numbers", "1-999999", "over 1,000 answers"),
        ("numbers", "1-99999999999999999999999", "from 0 to 999999"),
        ("numbers", "9" * 5000, "too long"),
        ("numbers", "50", "only 1 answer, and the smallest card needs 8"),
        ("times-tables", "0-5", "from 1 to 100"),
        ("fractions", "2-4", "only 5 answers"),
    ],
)
def test_a_bad_range_is_refused_with_its_cause(kind, typed, says):
    with pytest.raises(Refusal, match=says) as refused:
        generate(kind, typed)
    assert refused.value.field == "range"
