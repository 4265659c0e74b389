"""From a set-up and a seed to a manifest."""

import numpy as np

from games.cards.capacity import check_count
from games.cards.chance import generator
from games.cards.kinds import kind_of, rules_of
from games.cards.manifest import Cards, Manifest, Round
from games.cards.rules import Setup


def deal(setup: Setup, count: int, seed: str) -> Manifest:
    check_count(setup, count)
    rules = rules_of(setup)
    squares = kind_of(setup).deal(rules, count, generator(seed, "cards"))
    calls = generator(seed, "calls").permutation(len(rules.labels)).astype(np.int16) + 1
    cards = Cards(np.arange(1, count + 1, dtype=np.int32), squares)
    return Manifest(setup, seed, (Round(calls, cards),))
