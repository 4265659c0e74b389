"""Turns a set-up and a seed into a verified manifest."""

from dataclasses import replace

import numpy as np

from games.cards.capacity import capacity_of, check_count, warnings_for
from games.cards.chance import generator
from games.cards.checker import verify
from games.cards.codes import generate_codes
from games.cards.further_sets import is_even
from games.cards.history import DealHistory, sets_of
from games.cards.kinds import kind_of, rules_of
from games.cards.manifest import Cards, Manifest
from games.cards.rounds import ONE_ROUND, Banner
from games.cards.rules import Rules, Setup, Values
from games.language import gettext as _


def deal(setup: Setup, count: int, seed: str, banners: tuple[Banner, ...] = ONE_ROUND) -> Manifest:
    """Returns a verified manifest with `count` cards in each round."""
    check_count(setup, count, len(banners))
    values = np.arange(1, len(rules_of(setup).labels) + 1, dtype=np.int16)
    calls = generator(seed, "calls").permuted(np.tile(values, (len(banners), 1)), axis=1)
    cards = _next_cards(setup, count, len(banners), seed, None)
    return _verified(Manifest(setup, seed, cards, calls, banners), count)


def top_up(manifest: Manifest, count: int, seed: str) -> Manifest:
    """Returns the manifest with `count` more cards in each round, and the same calls."""
    rounds, before = len(manifest.banners), manifest.cards
    check_count(manifest.setup, count, rounds, len(before))
    cards = Cards.joined([before, _next_cards(manifest.setup, count, rounds, seed, before)])
    topped_up = replace(manifest, cards=cards, top_up_seeds=(*manifest.top_up_seeds, seed))
    return _verified(replace(topped_up, one_winner=False), len(before) // rounds + count)


def _next_cards(setup: Setup, count: int, rounds: int, seed: str, before: Cards | None) -> Cards:
    rules, dealt = rules_of(setup), len(before or ())
    # The salt keeps a top-up with the first order's seed from drawing its cards again.
    salt = f" after {dealt}" if dealt else ""
    rng, earlier = generator(seed, f"cards{salt}"), DealHistory(rules)
    squares: list[Values] = []
    if before:
        earlier.add(before.squares)
    for index in range(rounds):
        if before:
            earlier.start_round(before.squares[before.rounds == index])
        if squares:
            earlier.add(squares[-1])
        squares.append(kind_of(setup).deal(rules, count, rng, earlier))

    in_order = np.arange(count * rounds, dtype=np.int32)
    round_of, place = np.divmod(in_order, count)
    strips = np.zeros_like(in_order)
    if rules.strip:
        first, a_round = before.strips.max() + 1 if before else 1, -(-count // rules.strip)
        strips = first + round_of * a_round + place // rules.strip
    taken = before.codes if before else np.array([], np.str_)
    codes = generate_codes(len(in_order), generator(seed, f"codes{salt}"), taken)
    places = place + dealt // rounds
    return Cards(in_order + dealt + 1, codes, np.concatenate(squares), round_of, places, strips)


def _verified(manifest: Manifest, count: int) -> Manifest:
    twins = len(manifest.cards) > capacity_of(manifest.setup).sets and any(
        len(np.unique(sets_of(each.cards.squares), axis=0)) < count for each in manifest.rounds
    )
    warnings = warnings_for(manifest.setup, count, len(manifest.banners), twins)
    if uneven := not all(_is_even(manifest.rules, each.cards) for each in manifest.rounds):
        warnings.append(
            _(
                "Use is uneven: few unused sets were left, so within a round some items are on "
                "more cards than others. A longer list would even that out."
            )
        )
    manifest = replace(manifest, uneven=uneven, warnings=tuple(warnings))
    return replace(manifest, verified=verify(manifest, count))


def _is_even(rules: Rules, cards: Cards) -> bool:
    uses = np.bincount(cards.squares.ravel(), minlength=len(rules.labels) + 1)
    return bool(rules.strip) or is_even(uses, rules.pools)
