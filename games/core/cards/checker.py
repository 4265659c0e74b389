"""Verifies a batch before it is handed over.

It reads the rules' plain data and counts for itself. It calls nothing that the dealers call, so
that one mistake cannot both make a wrong card and pass it.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from games.core.cards import findings
from games.core.cards.manifest import Cards, Manifest, Round
from games.core.cards.rules import Rules, Values
from games.core.language import gettext as _

# Comparing every pair of cards grows with the square of their number.
_MOST_CARDS_COMPARED, _CARDS_COMPARED_AT_ONCE = 5_000, 32
# With less than this share of all sets dealt, nothing excuses uneven use.
_NEAR_CAPACITY = Fraction(1, 100)


class BadBatch(Exception):
    """A dealer broke a guarantee. These cards must not be delivered."""


def verify(manifest: Manifest, ordered: int) -> tuple[str, ...]:
    """Checks a batch of `ordered` cards a round, and returns what holds for it in plain words."""
    cards, total = manifest.cards, ordered * len(manifest.programme)
    _require(cards.numbers.tolist() == list(range(1, total + 1)), "the numbering is wrong")
    _require(len(cards.codes) == len(set(cards.codes.tolist())) == total, "a code repeats")
    sizes = [(game.rules.rows, len(game.rules.column_values)) for game in manifest.programme]
    _require(cards.squares.shape == (total, *np.max(sizes, axis=0)), "the size is wrong")
    decks: dict[object, list[int]] = {}
    for index, round_ in enumerate(manifest.rounds):
        rules = round_.rules
        in_place = round_.cards.places.tolist() == list(range(ordered))
        _require(in_place, "a round has too many or too few cards")
        _require(len(set(rules.labels)) == len(rules.labels), "two items read the same")
        if round_.commitment:
            _require(not len(round_.calls), "a sealed round has calls")
        else:
            _check_calls(rules, round_.game.skipped_columns, round_.calls)
        alike = (rules.labels, rules.rows, rules.column_values, rules.free, rules.per_row)
        decks.setdefault(alike, []).append(index)
    facts = [_check_deck(manifest, deck) for deck in decks.values()]
    _require(
        not manifest.uneven or any(f.may_be_uneven for f in facts), "use is uneven with no cause"
    )
    if len(facts) == 1:
        return facts[0].sentences
    overall = (
        _("All {n:,} cards differ: no two that share a list hold the same squares.", n=total)
        if all(each.sets_differ for each in facts) and not _grids_share_a_set(manifest)
        else _("All {n:,} cards differ: no two that share a list are laid out alike.", n=total)
    )
    return (overall, *dict.fromkeys(fact for each in facts for fact in each.about_strips))


def verify_series(manifest: Manifest, earlier: Sequence[Manifest], by_set: bool) -> None:
    """Checks that no card has the layout, or even the set, of a card of the earlier events."""
    numbers: dict[object, int] = {None: 0}

    def keys(round_: Round) -> set[tuple[object, bytes]]:
        rules = round_.rules
        names = [numbers.setdefault(label, len(numbers)) for label in (None, *rules.labels)]
        rows = np.array(names, np.int32)[round_.cards.squares].reshape(len(round_.cards), -1)
        has_pools = len(set(rules.column_values)) > 1
        if by_set and has_pools:
            # A set then counts column by column.
            rows = np.sort(rows.reshape(len(rows), rules.rows, -1), axis=1)
        elif by_set:
            rows = np.sort(rows, axis=1)
        return {((rules.rows, has_pools), row.tobytes()) for row in rows}

    own = set().union(*map(keys, manifest.rounds))
    for round_ in (each for other in earlier for each in other.rounds):
        _require(own.isdisjoint(keys(round_)), "a card of an earlier event comes again")


class _Facts(NamedTuple):
    sentences: tuple[str, ...]
    sets_differ: bool
    about_strips: list[str]
    may_be_uneven: bool


def _check_calls(rules: Rules, skipped_columns: Sequence[int], calls: Values) -> None:
    used = (each for n, each in enumerate(rules.column_values) if n not in skipped_columns)
    expected = sorted(set[int]().union(*set(used)))
    _require(sorted(calls.tolist()) == expected, "the calls miss or repeat something")


def _check_deck(manifest: Manifest, deck: list[int]) -> _Facts:
    """Checks the rounds that share a list and a grid, as one batch."""
    rules = manifest.programme[deck[0]].rules
    whole = manifest.cards[np.isin(manifest.cards.rounds, deck)]
    cards = whole.cut_to(rules)
    squares = cards.squares
    _require(np.count_nonzero(whole.squares) == np.count_nonzero(squares), "the size is wrong")
    _check_blanks(rules, squares)
    contents = _check_contents(rules, squares)
    sets = _check_differences(rules, squares, contents)
    rounds = [contents[cards.rounds == index] for index in deck]
    is_crowded = len(cards) + manifest.avoided >= _NEAR_CAPACITY * _possible_sets(rules)
    may_be_uneven = is_crowded and bool(deck[1:] or manifest.top_up_seeds or manifest.avoided)
    if rules.strip:
        _check_strips(rules.strip, cards, contents)
    elif not (manifest.uneven and may_be_uneven):
        for round_ in rounds:
            _check_even_use(rules, round_)
    about_strips = []
    if rules.strip and len(rounds[0]) >= rules.strip:
        about_strips.append(_("Each full strip holds 1 to {last} once.", last=len(rules.labels)))
    is_alone = len(deck) == len(manifest.programme)
    sentences = (*_describe(rules, rounds, sets), *about_strips) if is_alone else ()
    return _Facts(sentences, sets == len(cards), about_strips, may_be_uneven)


def _grids_share_a_set(manifest: Manifest) -> bool:
    """Grids such as 4×3 and 3×4 hold equally many items, and are dealt apart from one list."""
    alike: dict[object, list[Round]] = {}
    for round_ in manifest.rounds:
        held = np.count_nonzero(round_.cards.squares[0])
        alike.setdefault((round_.rules.labels, held), []).append(round_)
    for rounds in alike.values():
        if len({each.rules.rows for each in rounds}) > 1:
            contents = np.concatenate([_contents_of(each.cards.squares) for each in rounds])
            if len({card.tobytes() for card in contents}) < len(contents):
                return True
    return False


def _contents_of(squares: Values) -> Values:
    return np.sort(squares[squares != 0].reshape(len(squares), -1), axis=1)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BadBatch(otherwise)


def _check_blanks(rules: Rules, squares: Values) -> None:
    filled = squares != 0
    if rules.per_row:
        _require((filled.sum(axis=2) == rules.per_row).all(), "a row holds too many or too few")
        _require(filled.any(axis=1).all(), "a column is empty")
    else:
        has_centre = all(side % 2 for side in squares.shape[1:])
        _require(has_centre or not rules.free, "a card with no centre has a free square")
        expected = np.ones(squares.shape[1:], dtype=bool)
        expected.flat[expected.size // 2] = not rules.free
        _require((filled == expected).all(), "a square is wrongly blank or wrongly filled")


def _check_contents(rules: Rules, squares: Values) -> Values:
    """Returns each card's values in order, without its blanks."""
    for index, allowed in enumerate(rules.column_values):
        values = squares[:, :, index][squares[:, :, index] != 0]
        in_range = values.min() >= allowed.start and values.max() < allowed.stop
        _require(in_range, "a square holds something that its column may not")
    contents = _contents_of(squares)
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
    holders[contents.T, np.arange(len(contents))] = 1
    most = 0
    for start in range(0, len(contents), _CARDS_COMPARED_AT_ONCE):
        stop = start + _CARDS_COMPARED_AT_ONCE
        shared = holders[contents[start:stop], :stop].sum(axis=1, dtype=np.uint8)
        # Each of these cards is held against those before it.
        most = max(most, int(np.tril(shared, start - 1).max()))
    return most


def _describe(rules: Rules, rounds: list[Values], sets: int) -> tuple[str, ...]:
    a_round, held = rounds[0].shape
    count = a_round * len(rounds)
    if sets < count:
        return (findings.layouts_differ(rules, count, sets),)
    facts = [findings.all_differ(rules, count, held)]
    if a_round > 1 and count <= _MOST_CARDS_COMPARED:
        most = max(_most_shared(rules, contents) for contents in rounds)
        facts.append(findings.overlap(rules, len(rounds), most, held))
    return tuple(facts)
