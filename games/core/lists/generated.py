"""Generates lists for arithmetic. Each value is one answer, so a clue has one right square."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from games.core.cards.sizes import USUAL_SIDES, GridSize
from games.core.language import gettext as _
from games.core.language import gettext_noop, ngettext
from games.core.lists.contents import Contents, Entry, ListKind
from games.core.refusal import Refusal

MOST_ANSWERS = 1_000
USUAL_TIMES, MOST_TIMES = 10, 20
MAX_RANGE_LENGTH = 60
_LARGEST_NUMBER = 999_999
# Every clue is a row to edit, and a few are enough for the rounds to differ.
_CLUES_AN_ANSWER = 4
_SPAN = re.compile(r"([0-9]+)(?:\s*(?:[-‐–—−]|\.{2,3}|to|a|à|bis)\s*([0-9]+))?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[0-9][,.][0-9]{3}(?![0-9])")

CluesByAnswer = dict[str, list[str]]


class Generated(NamedTuple):
    name: str
    contents: Contents
    # This is the largest of the usual grids that the answers fill.
    grid: GridSize


def _times_tables(tables: Sequence[int], times: int) -> CluesByAnswer:
    clues = defaultdict(list)
    for table in tables:
        for factor in range(1, times + 1):
            clues[factor * table].append(f"{factor} × {table}")
    return {str(product): clues[product] for product in sorted(clues)}


def _additions(answer: int, count: int) -> list[str]:
    # Adding nothing is too easy, so it is kept for the answers that have no other sum.
    addends = _spread(range(1, answer), count) or [0]
    return [f"{answer - addend} + {addend}" for addend in addends]


def _subtractions(answer: int, largest: int, count: int) -> list[str]:
    subtrahends = _spread(range(1, largest - answer + 1), count) or [0]
    return [f"{answer + subtrahend} − {subtrahend}" for subtrahend in subtrahends]


def _spread(numbers: range, count: int) -> list[int]:
    """Picks so many numbers, evenly spaced."""
    count = min(count, len(numbers))
    return [numbers[len(numbers) * (2 * n + 1) // (2 * count)] for n in range(count)]


def _sums(answers: Sequence[int], _times: int) -> CluesByAnswer:
    return {str(n): _additions(n, _CLUES_AN_ANSWER) for n in answers}


def _differences(answers: Sequence[int], _times: int) -> CluesByAnswer:
    return {str(n): _subtractions(n, answers[-1], _CLUES_AN_ANSWER) for n in answers}


def _sums_and_differences(answers: Sequence[int], _times: int) -> CluesByAnswer:
    half = _CLUES_AN_ANSWER // 2
    return {str(n): _additions(n, half) + _subtractions(n, answers[-1], half) for n in answers}


def _fractions(denominators: Sequence[int], _times: int) -> CluesByAnswer:
    """Cards hold only lowest terms, since 1/2 and 2/4 would both be right for one clue."""
    answers = sorted(Fraction(n, d) for d in denominators for n in range(1, d) if gcd(n, d) == 1)
    factors = range(2, 2 + _CLUES_AN_ANSWER)
    return {str(f): [f"{f.numerator * k}/{f.denominator * k}" for k in factors] for f in answers}


def _numbers(numbers: Sequence[int], _times: int) -> CluesByAnswer:
    return {str(number): [] for number in numbers}


class Generator(NamedTuple):
    title: str
    make: Callable[[Sequence[int], int], CluesByAnswer]
    usual_range: str
    allowed: range = range(_LARGEST_NUMBER + 1)


GENERATORS = {
    "times-tables": Generator(gettext_noop("Times tables"), _times_tables, "2-10", range(1, 101)),
    "sums": Generator(gettext_noop("Addition"), _sums, "1-30"),
    "differences": Generator(gettext_noop("Subtraction"), _differences, "1-30"),
    "sums-and-differences": Generator(
        gettext_noop("Addition and subtraction"), _sums_and_differences, "1-30"
    ),
    "fractions": Generator(gettext_noop("Equivalent fractions"), _fractions, "2-10", range(2, 31)),
    "numbers": Generator(gettext_noop("Plain numbers"), _numbers, "1-50"),
}


def generate(kind: str, typed_range: str = "", times: int = USUAL_TIMES) -> Generated:
    """The range gives the tables, the denominators or else the answers, as in "2-5, 10".

    Each times table runs from one times its number up to `times` times.
    """
    generator = GENERATORS[kind]
    if not 1 <= times <= MOST_TIMES:
        message = _("A table can go up to {most} times. Choose from 1 to {most}.", most=MOST_TIMES)
        raise Refusal("times", message)
    spans = _read_range(typed_range.strip() or generator.usual_range, generator.allowed)
    # Spans may overlap, and a very long one is refused before it is spelt out.
    if max(map(len, spans)) > MOST_ANSWERS:
        raise _too_many()
    answers = generator.make(sorted(set().union(*spans)), times)
    if len(answers) > MOST_ANSWERS:
        raise _too_many()
    entries = tuple(
        Entry(answer, clues[0], more_clues=tuple(clues[1:])) if clues else Entry(answer)
        for answer, clues in answers.items()
    )
    written = ", ".join(f"{s[0]}–{s[-1]}" if len(s) > 1 else str(s[0]) for s in spans)
    return Generated(
        _("{kind}: {range}", kind=_(generator.title), range=written),
        Contents(ListKind.CLUES if entries[0].clue else ListKind.WORDS, entries),
        _largest_grid(len(entries)),
    )


def _read_range(typed: str, allowed: range) -> list[range]:
    if len(typed) > MAX_RANGE_LENGTH:
        raise Refusal("range", _("That is too long for a range. Write it as in 1-50."))
    text = unicodedata.normalize("NFKC", typed)
    if _THOUSANDS.search(text):
        message = _("Write a thousand as 1000, and put a space after a comma between numbers.")
        raise Refusal("range", message)
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()] or [text]
    return [_read_span(part, allowed) for part in parts]


def _read_span(text: str, allowed: range) -> range:
    if not (match := _SPAN.fullmatch(text)):
        message = _(
            "“{text}” is not a range of whole numbers. Write it as in 1-50, or as in 2, 5, 10.",
            text=text,
        )
        raise Refusal("range", message)
    first, last = sorted([int(match[1]), int(match[2] or match[1])])
    if first not in allowed or last not in allowed:
        message = _(
            "“{text}” is out of range. Use numbers from {least} to {most}.",
            text=text,
            least=allowed[0],
            most=allowed[-1],
        )
        raise Refusal("range", message)
    return range(first, last + 1)


def _too_many() -> Refusal:
    message = _("That gives over {most:,} answers. Choose a narrower range.", most=MOST_ANSWERS)
    return Refusal("range", message)


def _largest_grid(answers: int) -> GridSize:
    grids = [GridSize(side, side) for side in USUAL_SIDES]
    if fitting := [grid for grid in grids if grid.items_needed(free=True) <= answers]:
        return fitting[-1]
    message = ngettext(
        "That gives only {n} answer, and the smallest card needs {needed}. "
        "Choose a wider range, such as {example}.",
        "That gives only {n} answers, and the smallest card needs {needed}. "
        "Choose a wider range, such as {example}.",
        answers,
        needed=grids[0].items_needed(free=True),
        example="2-10",
    )
    raise Refusal("range", message)
