"""From a set-up and a seed to a verified manifest."""

from dataclasses import replace

import numpy as np

from games.cards.capacity import check_count, warnings_for
from games.cards.chance import generator
from games.cards.checker import verify
from games.cards.codes import check_codes
from games.cards.kinds import kind_of, rules_of
from games.cards.manifest import Cards, Manifest, Round
from games.cards.rules import Setup


def deal(setup: Setup, count: int, seed: str) -> Manifest:
    check_count(setup, count)
    rules = rules_of(setup)
    squares = kind_of(setup).deal(rules, count, generator(seed, "cards"))
    calls = generator(seed, "calls").permutation(len(rules.labels)).astype(np.int16) + 1
    cards = Cards(np.arange(1, count + 1, dtype=np.int32), check_codes(count, seed), squares)
    manifest = Manifest(setup, seed, (Round(calls, cards),), tuple(warnings_for(setup, count)))
    return replace(manifest, verified=verify(manifest, count))
