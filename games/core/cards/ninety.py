"""Deals 90-ball (housie, tambola) tickets, in strips of six that hold 1 to 90 once each.

Every strip is built to be valid, all strips at once, in three moves: how many numbers of each
column a ticket gets, which rows they stand in, and which numbers they are.
"""

import math
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from games.core.cards.history import DealHistory, sets_of
from games.core.cards.rules import BLANK, Rules, Setup, Values
from games.core.language import gettext as _
from games.core.refusal import Refusal

FIRST_COLUMNS = {"1-9": 10, "1-10": 11}

_ROWS, _COLUMNS, _PER_ROW, _STRIP = 3, 9, 5, 6
# This is several times what it takes for the starting pattern to leave no measurable trace.
_MIXING_TRADES = 400
# About one in a million of the largest orders needs a redeal. The checker has the last word.
_MOST_REDEALS = 3

Counts = NDArray[np.int64]


def rules_90(setup: Setup) -> Rules:
    if setup.first_column not in FIRST_COLUMNS:
        raise Refusal("first_column", _("The first column runs 1-9 or 1-10. Choose one of those."))
    second = FIRST_COLUMNS[setup.first_column]
    edges = [1, *range(second, second + 80, 10), 91]
    columns = tuple(range(start, stop) for start, stop in pairwise(edges))
    return Rules(tuple(range(1, 91)), _ROWS, columns, per_row=_PER_ROW, strip=_STRIP)


def count_tickets(rules: Rules) -> int:
    """Returns how many different sets of numbers a ticket can hold."""
    # In this polynomial the coefficient of x**n counts the ways to hold n numbers.
    ways = np.ones(1, dtype=object)
    for values in rules.column_values:
        in_column = [math.comb(len(values), held) for held in range(1, _ROWS + 1)]
        ways = np.convolve(ways, np.array([0, *in_column], dtype=object))
    return int(ways[rules.squares])


def deal_tickets(
    rules: Rules, count: int, rng: np.random.Generator, earlier: DealHistory
) -> Values:
    strips = _deal_strips(rules, -(-count // _STRIP), rng)
    for _redeal in range(_MOST_REDEALS):
        if not (repeats := _strips_with_a_repeat(strips, earlier)):
            break
        strips[repeats] = _deal_strips(rules, len(repeats), rng)
    return strips.reshape(-1, _ROWS, _COLUMNS)[:count]


def _deal_strips(rules: Rules, strips: int, rng: np.random.Generator) -> Values:
    """Returns squares indexed by strip, ticket, row and column."""
    counts = _share_columns(rules, strips, rng)
    filled = _choose_layouts(counts, rng)
    squares = np.full(filled.shape, BLANK, dtype=np.int16)
    for column, values in enumerate(rules.column_values):
        # Deal the tickets to the numbers; a stable sort then lists each ticket's in order.
        tickets = np.repeat(np.tile(np.arange(_STRIP), strips), counts[..., column].ravel())
        owners = rng.permuted(tickets.reshape(strips, -1), axis=1)
        numbers = values.start + np.argsort(owners, axis=1, kind="stable")
        squares[..., column][filled[..., column]] = numbers.ravel()
    return squares


def _share_columns(rules: Rules, strips: int, rng: np.random.Generator) -> Counts:
    """Returns how many numbers each ticket holds in each column.

    Every ticket gets one of each column. The 36 left over go round the tickets in turn, and are
    then mixed by trades between tickets, each made only if it overfills no column.
    """
    spare = np.repeat(np.arange(_COLUMNS), [len(values) - _STRIP for values in rules.column_values])
    seats = rng.permuted(np.tile(np.arange(_STRIP), (strips, 1)), axis=1)
    owner = seats[:, np.arange(len(spare)) % _STRIP]
    strip = np.arange(strips)
    counts = np.ones((strips, _STRIP, _COLUMNS), dtype=np.int64)
    np.add.at(counts, (strip[:, None], owner, spare), 1)
    for _trade in range(_MIXING_TRADES):
        a, b = rng.integers(len(spare), size=(2, strips))
        gains_b, gains_a = owner[strip, a], owner[strip, b]
        fits = (counts[strip, gains_b, spare[b]] < _ROWS) & (
            counts[strip, gains_a, spare[a]] < _ROWS
        )
        trading = strip[fits]
        for number, new_owner in ((a[fits], gains_a[fits]), (b[fits], gains_b[fits])):
            counts[trading, owner[trading, number], spare[number]] -= 1
            counts[trading, new_owner, spare[number]] += 1
            owner[trading, number] = new_owner
    return counts


def _choose_layouts(counts: Counts, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Picks for each ticket, with equal chance, one of the layouts that have its column counts."""
    layouts, signatures = _layouts()
    wanted = _signature(counts)
    chosen = rng.integers(signatures.searchsorted(wanted), signatures.searchsorted(wanted, "right"))
    return _row_patterns()[layouts[chosen]]


@cache
def _row_patterns() -> NDArray[np.bool_]:
    choices = combinations(range(_COLUMNS), _PER_ROW)
    return np.array([[column in chosen for column in range(_COLUMNS)] for chosen in choices])


@cache
def _layouts() -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """Returns all 735,210 layouts, as three row patterns each, and their ascending signatures."""
    patterns = _row_patterns()
    masks = (patterns @ (1 << np.arange(_COLUMNS))).astype(np.int16)
    covered = masks[:, None, None] | masks[:, None] | masks
    layouts = np.argwhere(covered == (1 << _COLUMNS) - 1).astype(np.uint8)
    signatures = _signature(patterns.astype(np.int64))[layouts].sum(axis=1, dtype=np.int32)
    order = np.argsort(signatures, kind="stable")
    return layouts[order], signatures[order]


def _signature(counts: Counts) -> NDArray[np.int32]:
    """Packs nine column counts as the digits of one number, so that rows' signatures add up."""
    return (counts @ (_ROWS + 1) ** np.arange(_COLUMNS)[::-1]).astype(np.int32)


def _strips_with_a_repeat(strips: Values, earlier: DealHistory) -> list[int]:
    first_holder: dict[bytes, int] = {}
    keys = (row.tobytes() for row in sets_of(strips.reshape(-1, _ROWS, _COLUMNS)))
    repeats = (
        n for n, k in enumerate(keys) if first_holder.setdefault(k, n) != n or k in earlier.sets
    )
    return sorted({ticket // _STRIP for ticket in repeats})
