"""Verifies a batch before it is handed over.

It reads the rules' plain data and counts for itself. It calls nothing that the dealers call, so
that one mistake cannot both make a wrong card and pass it.
"""

import math
from collections import Counter

import numpy as np

from games.cards.manifest import Manifest
from games.cards.rules import Rules, Values

# Comparing every pair of cards grows with the square of their number.
_MOST_CARDS_COMPARED = 5_000


class BadBatch(Exception):
    """A dealer broke a guarantee. These cards must not be delivered."""


def verify(manifest: Manifest, ordered: int) -> tuple[str, ...]:
    """What holds for the batch, in plain words."""
    rules, (round_,) = manifest.rules, manifest.rounds
    cards, squares = round_.cards, round_.cards.squares
    every_value = list(range(1, len(rules.labels) + 1))
    _require(sorted(round_.calls.tolist()) == every_value, "the calls miss or repeat something")
    _require(cards.numbers.tolist() == list(range(1, ordered + 1)), "the numbering is wrong")
    _require(len(cards.codes) == len(set(cards.codes.tolist())) == ordered, "a code repeats")
    _require(squares.shape == (ordered, rules.rows, len(rules.column_values)), "the size is wrong")

    _check_blanks(rules, squares)
    contents = _check_contents(rules, squares)
    sets = _check_differences(rules, squares, contents)
    if rules.strip:
        _check_strips(rules.strip, squares, contents)
    else:
        _check_even_use(rules, contents)
    return _describe(rules, contents, sets)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BadBatch(otherwise)


def _check_blanks(rules: Rules, squares: Values) -> None:
    filled = squares != 0
    if rules.per_row:
        _require((filled.sum(axis=2) == rules.per_row).all(), "a row holds too many or too few")
        _require(filled.any(axis=1).all(), "a column is empty")
    else:
        expected = np.ones(squares.shape[1:], dtype=bool)
        expected.flat[expected.size // 2] = not rules.free
        _require((filled == expected).all(), "a square is wrongly blank or wrongly filled")


def _check_contents(rules: Rules, squares: Values) -> Values:
    """Returns each card's values in order, without its blanks."""
    for index, allowed in enumerate(rules.column_values):
        values = squares[:, :, index][squares[:, :, index] != 0]
        in_range = values.min() >= allowed.start and values.max() < allowed.stop
        _require(in_range, "a square holds something that its column may not")
    contents = np.sort(squares[squares != 0].reshape(len(squares), -1), axis=1)
    _require((np.diff(contents, axis=1) > 0).all(), "a card holds something twice")
    return contents


def _check_differences(rules: Rules, squares: Values, contents: Values) -> int:
    """Returns the number of different sets."""
    _require(len({card.tobytes() for card in squares}) == len(squares), "two cards are the same")
    copies = Counter(card.tobytes() for card in contents).values()
    possible = math.inf if rules.has_numbers else math.comb(len(rules.labels), contents.shape[1])
    _require(len(copies) == min(len(squares), possible), "a set repeats while others are unused")
    _require(max(copies) - min(copies) <= 1, "the sets are not used equally often")
    return len(copies)


def _check_even_use(rules: Rules, contents: Values) -> None:
    uses = np.bincount(contents.ravel(), minlength=len(rules.labels) + 1)
    for allowed in rules.column_values:
        _require(np.ptp(uses[allowed.start : allowed.stop]) <= 1, "use is uneven")


def _check_strips(strip: int, squares: Values, contents: Values) -> None:
    highest_so_far = np.maximum.accumulate(squares, axis=1)
    _require(((squares == 0) | (squares == highest_so_far)).all(), "a column does not ascend")
    # Six tickets of fifteen numbers with no repeat among them hold all ninety.
    for start in range(0, len(contents), strip):
        numbers = contents[start : start + strip].ravel().tolist()
        _require(len(set(numbers)) == len(numbers), "a strip holds a number twice")


def _most_shared(rules: Rules, contents: Values) -> int:
    holders = np.zeros((len(rules.labels) + 1, len(contents)), dtype=np.uint8)
    for card, values in enumerate(contents):
        holders[values, card] = 1
    return max(
        int(holders[values, :card].sum(axis=0, dtype=np.uint8).max(initial=0))
        for card, values in enumerate(contents)
    )


def _describe(rules: Rules, contents: Values, sets: int) -> tuple[str, ...]:
    count, held = contents.shape
    card = "ticket" if rules.strip else "card"
    things = "numbers" if rules.has_numbers else "words"
    if count == 1:
        return (f"The {card} holds {held} different {things}.",)
    everyone = f"Both {card}s" if count == 2 else f"All {count:,} {card}s"
    if sets < count:
        hold = "the same words" if sets == 1 else f"{sets:,} different sets of words"
        facts = [f"{everyone} are laid out differently. They hold {hold}."]
    else:
        facts = [f"{everyone} hold different {things}."]
        if count <= _MOST_CARDS_COMPARED:
            most, unit = _most_shared(rules, contents), "numbers" if rules.strip else "squares"
            shared = f"more than {most} of {held}" if most else "any"
            facts.append(f"No two share {shared} {unit}.")
    if rules.strip and count >= rules.strip:
        facts.append(f"Each full strip holds 1 to {len(rules.labels)} once.")
    return tuple(facts)
