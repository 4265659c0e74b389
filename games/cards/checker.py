"""Verifies a batch before it is handed over.

It reads the rules' plain data and counts for itself. It calls nothing that the dealers call, so
that one mistake cannot both make a wrong card and pass it.
"""

import math
from collections import Counter
from fractions import Fraction

import numpy as np

from games.cards.manifest import Cards, Manifest
from games.cards.rules import Rules, Values
from games.language import gettext as _

# Comparing every pair of cards grows with the square of their number.
_MOST_CARDS_COMPARED = 5_000
# With less than this share of all sets dealt, nothing excuses uneven use.
_NEAR_CAPACITY = Fraction(1, 100)


class BadBatch(Exception):
    """A dealer broke a guarantee. These cards must not be delivered."""


def verify(manifest: Manifest, ordered: int) -> tuple[str, ...]:
    """Checks a batch of `ordered` cards a round, and returns what holds for it in plain words."""
    rules, cards, rounds = manifest.rules, manifest.cards, len(manifest.banners)
    squares, total = cards.squares, ordered * rounds
    calls = np.sort(manifest.calls).tolist()
    every_value = list(range(1, len(rules.labels) + 1))
    _require(len(set(rules.labels)) == len(every_value), "two items read the same")
    _require(calls == [every_value] * rounds, "the calls miss or repeat something")
    _require(cards.numbers.tolist() == list(range(1, total + 1)), "the numbering is wrong")
    _require(len(cards.codes) == len(set(cards.codes.tolist())) == total, "a code repeats")
    _require(squares.shape == (total, rules.rows, len(rules.column_values)), "the size is wrong")
    members = [np.flatnonzero(cards.rounds == index) for index in range(rounds)]
    places = [cards.places[round_].tolist() for round_ in members]
    _require(places == [list(range(ordered))] * rounds, "a round has too many or too few cards")

    _check_blanks(rules, squares)
    contents = _check_contents(rules, squares)
    sets = _check_differences(rules, squares, contents)
    if rules.strip:
        _check_strips(rules.strip, cards, contents)
    elif manifest.uneven:
        crowded = total >= _NEAR_CAPACITY * _possible_sets(rules)
        _require(crowded and (rounds > 1 or manifest.top_up_seeds), "use is uneven with no cause")
    else:
        for round_ in members:
            _check_even_use(rules, contents[round_])
    return _describe(rules, [contents[round_] for round_ in members], sets)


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


def _possible_sets(rules: Rules) -> int:
    squares: Counter[range] = Counter()
    for index, allowed in enumerate(rules.column_values):
        squares[allowed] += rules.rows - (rules.free and index == len(rules.column_values) // 2)
    return math.prod(math.comb(len(allowed), count) for allowed, count in squares.items())


def _check_differences(rules: Rules, squares: Values, contents: Values) -> int:
    """Returns the number of different sets."""
    _require(len({card.tobytes() for card in squares}) == len(squares), "two cards are the same")
    copies = Counter(card.tobytes() for card in contents).values()
    possible = math.inf if rules.has_numbers else _possible_sets(rules)
    _require(len(copies) == min(len(squares), possible), "a set repeats while others are unused")
    _require(max(copies) - min(copies) <= 1, "the sets are not used equally often")
    return len(copies)


def _check_even_use(rules: Rules, contents: Values) -> None:
    uses = np.bincount(contents.ravel(), minlength=len(rules.labels) + 1)
    for allowed in rules.column_values:
        _require(np.ptp(uses[allowed.start : allowed.stop]) <= 1, "use is uneven")


def _check_strips(strip: int, cards: Cards, contents: Values) -> None:
    squares = cards.squares
    highest_so_far = np.maximum.accumulate(squares, axis=1)
    _require(((squares == 0) | (squares == highest_so_far)).all(), "a column does not ascend")
    sizes = np.bincount(cards.strips)[1:]
    in_sequence = cards.strips[0] == 1 and set(np.diff(cards.strips).tolist()) <= {0, 1}
    _require(in_sequence and sizes.max() <= strip, "the strips are numbered wrongly")
    starts = np.cumsum(sizes) - sizes
    _require((cards.rounds == cards.rounds[starts].repeat(sizes)).all(), "a strip spans two rounds")
    # Six tickets of fifteen numbers with no repeat among them hold all ninety.
    for start, size in zip(starts.tolist(), sizes.tolist(), strict=True):
        numbers = contents[start : start + size].ravel().tolist()
        _require(len(set(numbers)) == len(numbers), "a strip holds a number twice")


def _most_shared(rules: Rules, contents: Values) -> int:
    holders = np.zeros((len(rules.labels) + 1, len(contents)), dtype=np.uint8)
    for card, values in enumerate(contents):
        holders[values, card] = 1
    return max(
        int(holders[values, :card].sum(axis=0, dtype=np.uint8).max(initial=0))
        for card, values in enumerate(contents)
    )


def _describe(rules: Rules, rounds: list[Values], sets: int) -> tuple[str, ...]:
    a_round, held = rounds[0].shape
    count = a_round * len(rounds)
    things = _("numbers") if rules.has_numbers else _("pictures") if rules.pictures else _("words")
    card, cards = (_("ticket"), _("tickets")) if rules.strip else (_("card"), _("cards"))
    if count == 1:
        return (_("The {card} holds {n} different {things}.", card=card, n=held, things=things),)
    everyone = (
        _("Both {cards}", cards=cards)
        if count == 2
        else _("All {n:,} {cards}", n=count, cards=cards)
    )
    if sets < count:
        facts = [_("{all} are laid out differently.", all=everyone)]
        same = _("They hold the same {things}.", things=things)
        facts[0] += " " + (
            same
            if sets == 1
            else _("They hold {n:,} different sets of {things}.", n=sets, things=things)
        )
    else:
        facts = [_("{all} hold different {things}.", all=everyone, things=things)]
        if a_round > 1 and count <= _MOST_CARDS_COMPARED:
            facts.append(_overlap(rules, rounds))
    if rules.strip and a_round >= rules.strip:
        facts.append(_("Each full strip holds 1 to {last} once.", last=len(rules.labels)))
    return tuple(facts)


def _overlap(rules: Rules, rounds: list[Values]) -> str:
    most = max(_most_shared(rules, contents) for contents in rounds)
    facts = {
        "two": _("No two of a round") if len(rounds) > 1 else _("No two"),
        "unit": _("numbers") if rules.strip else _("squares"),
    }
    if not most:
        return _("{two} share any {unit}.", **facts)
    return _(
        "{two} share more than {most} of {held} {unit}.",
        most=most,
        held=rounds[0].shape[1],
        **facts,
    )
