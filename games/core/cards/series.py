"""Keeps the cards of earlier events out of a new one, as far as its list allows."""

from collections.abc import Sequence

import numpy as np

from games.core.cards.capacity import capacity_of
from games.core.cards.history import DealHistory, sets_of
from games.core.cards.manifest import Manifest, Round
from games.core.cards.programme import RoundGame
from games.core.cards.rules import BLANK, Rules, Values
from games.core.language import gettext as _
from games.core.language import joined

# From best to worst, what may come again: nothing, a set in another layout, or a whole card.
REPEATS = ("", "sets", "cards")


def keep_out(
    history: DealHistory,
    game: RoundGame,
    wanted: int,
    earlier: Sequence[Manifest],
    renamed: Sequence[tuple[str, str]] = (),
) -> str:
    """Leaves room for `wanted` cards, and returns what may repeat. The latest event comes first.

    An item that was corrected, there or in this game's `renamed`, is known by either wording.
    """
    capacity, repeats = capacity_of(game.setup), ""
    layouts_a_set = capacity.cards // capacity.sets
    for manifest in earlier:
        alike = [*((new, old) for old, new in manifest.renamed), *renamed]
        theirs = (_as_own(each, game.rules, alike) for each in manifest.rounds)
        found = [cards for cards in theirs if len(cards)]
        if not found:
            continue
        squares = np.concatenate(found)
        keys = [row.tobytes() for row in sets_of(squares)]
        if not repeats and len({*keys, *history.sets}) + wanted <= capacity.sets:
            history.sets.update(set(keys) - history.sets.keys())
        else:
            repeats = "sets"
        before = history.laid_out_before.copy()
        before.update(keys)
        # Each set needs layouts to spare, beyond its earlier cards' and its share of the new ones.
        if max(before.values()) + wanted // capacity.sets + 2 <= layouts_a_set:
            history.laid_out_before = before
            history.layouts.update(card.tobytes() for card in squares)
        elif repeats:
            return "cards"
    return repeats


def warning_of(repeats: str) -> list[str]:
    remedy = _("Add items to keep them all different.")
    if repeats == "sets":
        cause = _(
            "The list has too few unused sets left, so some cards may hold the same items as a "
            "card of an earlier event, in a different order."
        )
    else:
        cause = _("The list has too few unused cards left, so some may repeat an earlier event’s.")
    return [joined([cause, remedy])] if repeats else []


def _as_own(round_: Round, rules: Rules, alike: Sequence[tuple[str, str]]) -> Values:
    """Returns those of the round's cards that this game could deal too, in this game's values."""
    theirs, squares = round_.rules, round_.cards.squares
    shapes = [(each.rows, each.columns, each.free, each.per_row) for each in (theirs, rules)]
    if shapes[0] != shapes[1]:
        return squares[:0]
    value_of: dict[object, int] = {label: n for n, label in enumerate(rules.labels, 1)}
    only_theirs, only_ours = {*theirs.labels} - {*rules.labels}, {*rules.labels} - {*theirs.labels}
    for their_label, our_label in alike:
        if their_label in only_theirs and our_label in only_ours:
            value_of[their_label] = value_of[our_label]
            only_theirs, only_ours = only_theirs - {their_label}, only_ours - {our_label}
    own = np.array([BLANK, *(value_of.get(label, -1) for label in theirs.labels)], np.int16)[
        squares
    ]
    starts, stops = zip(*((each.start, each.stop) for each in rules.column_values), strict=True)
    fits = (own == BLANK) | ((own >= starts) & (own < stops))
    kept: Values = own[fits.all(axis=(1, 2))]
    return kept
