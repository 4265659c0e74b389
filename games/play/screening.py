"""Gives each prize one winner, by drawing calling orders at random until one has no tie.

The search asks only how many cards win, never which.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from games.cards.capacity import capacity_of
from games.cards.chance import generator
from games.cards.checker import BadBatch
from games.cards.dealing import top_up
from games.cards.kinds import rules_of
from games.cards.manifest import Manifest, Round
from games.cards.rules import Rules, Setup, Values
from games.language import gettext as _
from games.play.claims import winning_calls
from games.play.patterns import Pattern, in_play, prizes_for
from games.play.simulation import play, random_turns
from games.refusal import Refusal

# The search is bounded by squares looked at, not time, so that a seed always has one outcome.
_WORK, _MOST_ORDERS, _ORDERS_PER_BATCH = 10_000_000_000, 20_000, 200
_MOST_TOP_UPS_TRIED, _TOP_UP_WORK = 40, 200_000


def check_possible(setup: Setup, count: int, prizes: Sequence[Pattern]) -> None:
    """Refuses a full-card prize when sets must repeat, since cards with one set always tie."""
    rules = rules_of(setup)
    if count <= capacity_of(setup).sets:
        return
    for prize in prizes:
        if {divmod(square, rules.columns) for square in prize.groups[0]} >= set(rules.cells):
            cause = _(
                "“{prize}” cannot have one winner: with {items} items, some cards must hold the "
                "same ones, and those always tie.",
                prize=prize.label,
                items=len(rules.labels),
            )
            raise Refusal("one_winner", f"{cause} {_remedy(rules)}")


def screen(manifest: Manifest) -> Manifest:
    prizes = prizes_for(manifest.prizes, manifest.rules)
    tries = min(_MOST_ORDERS, _WORK // manifest.cards.squares.size)
    rng = generator(manifest.seed, "screened calls")
    calls = [_draw(manifest.rules, each, prizes, tries, rng) for each in manifest.rounds]
    screened = replace(manifest, calls=np.array(calls, dtype=np.int16), screened=True)
    if _tied_rounds(screened):
        raise BadBatch("a screened calling order has a tie")
    return _mark_one_winner(screened)


def top_up_screened(manifest: Manifest, count: int, seed: str) -> Manifest:
    """Tops up without ties if a few redeals of the new cards allow it, and warns otherwise."""
    work = len(manifest.cards) + count * len(manifest.banners)
    for attempt in range(max(1, min(_MOST_TOP_UPS_TRIED, _TOP_UP_WORK // work))):
        topped_up = top_up(manifest, count, f"{seed}/{attempt}" if attempt else seed)
        if not (tied := _tied_rounds(topped_up)):
            return _mark_one_winner(topped_up)
    warning = _(
        "These calls no longer give each prize one winner: since a top-up, some will tie. "
        "An earlier caller’s sheet still says otherwise. Have a spare prize ready."
    )
    where = f" ({', '.join(each.banner.label for each in tied)})" * (len(manifest.banners) > 1)
    return replace(topped_up, warnings=(*topped_up.warnings, warning + where))


def _draw(
    rules: Rules, round_: Round, prizes: Sequence[Pattern], tries: int, rng: np.random.Generator
) -> Values:
    held = in_play(round_.cards.squares, rules)
    for _batch in range(tries // _ORDERS_PER_BATCH):
        turns = random_turns(len(rules.labels), _ORDERS_PER_BATCH, rng)
        if len(untied := np.flatnonzero((play(held, prizes, turns).winners == 1).all(axis=0))):
            return turns[:, untied[0]].argsort()[1:].astype(np.int16)
    cause = _(
        "None of {n:,} calling orders gave each prize one winner.",
        n=tries - tries % _ORDERS_PER_BATCH,
    )
    raise Refusal("one_winner", f"{cause} {_remedy(rules)}")


def _tied_rounds(manifest: Manifest) -> list[Round]:
    def ties(round_: Round, prize: Pattern) -> bool:
        won_on = winning_calls(manifest.rules, round_.cards.squares, prize, round_.calls.tolist())
        return int(np.count_nonzero(won_on == won_on.min())) != 1

    prizes = prizes_for(manifest.prizes, manifest.rules)
    return [each for each in manifest.rounds if any(ties(each, prize) for prize in prizes)]


def _mark_one_winner(manifest: Manifest) -> Manifest:
    fact = _(
        "The calling order was screened for ties: with every card in play, one card alone "
        "is first to each prize ({prizes}).",
        prizes=", ".join(prize.label for prize in prizes_for(manifest.prizes, manifest.rules)),
    )
    return replace(manifest, one_winner=True, verified=(*manifest.verified, fact))


def _remedy(rules: Rules) -> str:
    if rules.has_numbers:
        return _("Order fewer cards, choose fewer prizes, or allow ties.")
    return _("Add items, order fewer cards, choose other prizes, or allow ties.")
