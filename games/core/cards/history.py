"""Records what earlier rounds and orders have dealt, which further cards must not repeat."""

from collections import Counter

import numpy as np

from games.core.cards.rules import BLANK, Rules, Values


class DealHistory:
    def __init__(self, rules: Rules, effort: float = 1) -> None:
        # The search for variety gets this share of its usual work.
        self.effort = effort
        # This counts the cards that hold each set, by the bytes of its ascending values.
        self.sets: Counter[bytes] = Counter()
        self.layouts: set[bytes] = set()
        # This counts, by set, the cards of earlier events of which only the layout is kept out.
        self.laid_out_before: Counter[bytes] = Counter()
        self.has_own_cards = False
        # These are the first round's sets, where this same deal has searched them for variety.
        self.varied_sets: Values | None = None
        # These two cover only the round being dealt: its sets, and the uses of each value.
        self.own_sets: set[bytes] = set()
        self.uses = np.zeros(len(rules.labels) + 1, dtype=np.int64)

    def add(self, squares: Values) -> None:
        self.has_own_cards = True
        self.sets.update(row.tobytes() for row in sets_of(squares))
        self.layouts.update(card.tobytes() for card in squares)

    def start_round(self, round_so_far: Values) -> None:
        self.own_sets = {row.tobytes() for row in sets_of(round_so_far)}
        self.uses = np.bincount(round_so_far.ravel(), minlength=len(self.uses))


def sets_of(squares: Values) -> Values:
    return np.sort(squares[squares != BLANK].reshape(len(squares), -1), axis=1)
