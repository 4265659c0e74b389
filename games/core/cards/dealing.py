"""Turns a programme and a seed into a verified manifest."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from games.core.cards import series
from games.core.cards.capacity import capacity_of, check_counts, warnings_for
from games.core.cards.checker import verify, verify_series
from games.core.cards.codes import generate_codes
from games.core.cards.further_sets import is_even
from games.core.cards.history import DealHistory, sets_of
from games.core.cards.kinds import kind_of, rules_of
from games.core.cards.manifest import Cards, Manifest, Round, padded, stacked_calls
from games.core.cards.programme import Programme, RoundGame, decks_of, said_of_rounds
from games.core.cards.rounds import ONE_ROUND, Banner
from games.core.cards.rules import Setup, Values
from games.core.cards.seeds import generator
from games.core.language import gettext as _


def deal(setup: Setup, count: int, seed: str, banners: tuple[Banner, ...] = ONE_ROUND) -> Manifest:
    """Deals one game in every round."""
    return deal_programme(tuple(RoundGame(setup, banner) for banner in banners), count, seed)


def deal_programme(
    programme: Programme, count: int, seed: str, avoid: Sequence[Manifest] = ()
) -> Manifest:
    """Returns a verified manifest with `count` cards in each round."""
    check_counts(programme, count)
    rng = generator(seed, "calls")
    calls = stacked_calls([rng.permuted(game.called_values) for game in programme])
    none, no_squares = np.zeros(0, np.int32), np.zeros((0, 1, 1), np.int16)
    no_cards = Cards(none, np.array([], np.str_), no_squares, none, none, none)
    return _extended(Manifest(programme, seed, no_cards, calls), count, seed, avoid)


def top_up(manifest: Manifest, count: int, seed: str, avoid: Sequence[Manifest] = ()) -> Manifest:
    """Returns the manifest with `count` more cards in each round, and the same calls."""
    check_counts(manifest.programme, count, len(manifest.cards))
    seeds = (*manifest.top_up_seeds, seed)
    return _extended(replace(manifest, top_up_seeds=seeds, one_winner=False), count, seed, avoid)


def rough_cards(setup: Setup, count: int) -> Values:
    """Deals cards for an estimate, with no search for variety and no check."""
    history = DealHistory(rules := rules_of(setup))
    history.has_own_cards = True
    return kind_of(setup).deal(rules, count, generator("", "estimate"), history)


def _extended(manifest: Manifest, count: int, seed: str, avoid: Sequence[Manifest]) -> Manifest:
    programme, before = manifest.programme, manifest.cards
    dealt, rounds = len(before), len(programme)
    # The salt keeps a top-up with the first order's seed from drawing its cards again.
    salt = f" after {dealt}" if dealt else ""
    rng, repeats, avoided = generator(seed, f"cards{salt}"), "", 0
    squares: dict[int, Values] = {}
    strips = np.zeros((rounds, count), np.int32)
    decks = decks_of(programme)
    # However many lists a programme has, it gets the work of two searches.
    effort = 2 / max(2, sum(not programme[deck[0]].rules.has_numbers for deck in decks))
    for deck in decks:
        game = programme[deck[0]]
        history, wanted = DealHistory(game.rules, effort), (count + dealt // rounds) * len(deck)
        may_repeat = series.keep_out(history, game, wanted, avoid, manifest.renamed)
        repeats = max(repeats, may_repeat, key=series.REPEATS.index)
        avoided += len(history.sets)
        for index in deck if dealt else ():
            history.add(manifest.rounds[index].cards.squares)
        next_strip = before.strips[np.isin(before.rounds, deck)].max(initial=0) + 1
        for index in deck:
            if dealt:
                history.start_round(manifest.rounds[index].cards.squares)
            squares[index] = kind_of(game.setup).deal(game.rules, count, rng, history)
            if index != deck[-1]:
                history.add(squares[index])
            if game.rules.strip:
                strips[index] = next_strip + np.arange(count) // game.rules.strip
                next_strip = strips[index, -1] + 1

    in_order = np.arange(count * rounds, dtype=np.int32)
    round_of, place = np.divmod(in_order, count)
    new = Cards(
        numbers=in_order + dealt + 1,
        codes=generate_codes(len(in_order), generator(seed, f"codes{salt}"), before.codes),
        squares=np.concatenate(padded([squares[index] for index in range(rounds)])),
        rounds=round_of,
        places=place + dealt // rounds,
        strips=strips.ravel(),
    )
    if avoid and repeats != "cards":
        verify_series(replace(manifest, cards=new), avoid, by_set=not repeats)
    extended = replace(
        manifest,
        cards=Cards.joined([before, new]) if dealt else new,
        avoided=max(avoided, manifest.avoided),
        repeats=max(repeats, manifest.repeats, key=series.REPEATS.index),
    )
    return _verified(extended, count + dealt // rounds)


def _verified(manifest: Manifest, count: int) -> Manifest:
    warnings: list[str] = []
    any_uneven = False
    for deck in decks_of(manifest.programme):
        rounds = [manifest.rounds[index] for index in deck]
        setup = rounds[0].game.setup
        twins = count * len(deck) > capacity_of(setup).sets and any(
            len(np.unique(sets_of(each.cards.squares), axis=0)) < count for each in rounds
        )
        own = warnings_for(setup, count, len(deck), twins)
        if not all(map(_is_even, rounds)):
            any_uneven = True
            own.append(
                _(
                    "Use is uneven: few unused sets were left, so within a round some items are on "
                    "more cards than others. A longer list would even that out."
                )
            )
        warnings += [said_of_rounds(warning, manifest.programme, deck) for warning in own]
    warnings += series.warning_of(manifest.repeats)
    manifest = replace(manifest, uneven=any_uneven, warnings=tuple(warnings))
    return replace(manifest, verified=verify(manifest, count))


def _is_even(round_: Round) -> bool:
    rules = round_.rules
    uses = np.bincount(round_.cards.squares.ravel(), minlength=len(rules.labels) + 1)
    return bool(rules.strip) or is_even(uses, rules.pools)
