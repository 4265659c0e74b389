"""Gives each prize one winner, by drawing calling orders at random until one has no tie.

The search asks only how many cards win, never which.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from games.core.cards.capacity import capacity_of
from games.core.cards.checker import BadBatch
from games.core.cards.dealing import top_up
from games.core.cards.draw_methods import NoPreparedCalls
from games.core.cards.kinds import rules_of
from games.core.cards.manifest import CardMask, Manifest, Round, stacked_calls
from games.core.cards.programme import RoundGame, blamed_on_round, said_of_rounds
from games.core.cards.rules import Rules, Setup, Values
from games.core.cards.seeds import generator
from games.core.language import gettext as _
from games.core.language import joined
from games.core.play.claims import winning_calls
from games.core.play.patterns import Pattern, label_of, prizes_of
from games.core.play.simulation import held_by, play, random_turns
from games.core.refusal import Refusal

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
    rng = generator(manifest.seed, "screened calls")
    return _screened(manifest, range(len(manifest.rounds)), None, rng)


def redraw(
    manifest: Manifest, seed: str, rounds: Sequence[int], in_play: CardMask | None, one_winner: bool
) -> Manifest:
    """Gives these rounds a new calling order. What was said of the old one no longer holds."""
    if manifest.seal:
        raise NoPreparedCalls
    rng, draw = generator(seed, f"draw {manifest.draw + 1}"), manifest.draw + 1
    manifest = replace(
        manifest,
        draws=tuple(draw if n in rounds else each.draw for n, each in enumerate(manifest.rounds)),
        verified=manifest.verified[: len(manifest.verified) - manifest.one_winner],
        warnings=manifest.warnings[: -1 if manifest.screened > manifest.one_winner else None],
        screened=False,
        one_winner=False,
        screened_cards=0,
    )
    if one_winner:
        return _screened(manifest, rounds, in_play, rng)
    calls = [
        rng.permuted(r.calls) if n in rounds else r.calls for n, r in enumerate(manifest.rounds)
    ]
    return replace(manifest, calls=stacked_calls(calls))


def top_up_screened(
    manifest: Manifest, count: int, seed: str, avoid: Sequence[Manifest] = ()
) -> Manifest:
    """Tops up without ties if a few redeals of the new cards allow it, and warns otherwise."""
    if manifest.screened_cards:
        # The promise is about the cards that were in play at the draw, and still holds of those.
        return _mark_one_winner(top_up(manifest, count, seed, avoid))
    work = len(manifest.cards) + count * len(manifest.banners) + sum(len(m.cards) for m in avoid)
    for attempt in range(max(1, min(_MOST_TOP_UPS_TRIED, _TOP_UP_WORK // work))):
        topped_up = top_up(manifest, count, f"{seed}/{attempt}" if attempt else seed, avoid)
        if not (tied := tied_rounds(topped_up, _of_latest_draw(manifest))):
            return _mark_one_winner(topped_up)
    warning = _(
        "These calls no longer give each prize one winner: since a top-up, some will tie. "
        "Draw new calls, or have a spare prize ready."
    )
    warnings = (*topped_up.warnings, said_of_rounds(warning, manifest.programme, tied))
    return replace(topped_up, warnings=warnings)


def tied_rounds(
    manifest: Manifest, rounds: Iterable[int], in_play: CardMask | None = None
) -> list[int]:
    """Returns those of the rounds in which the printed calls bring a tie for some prize."""

    def ties(round_: Round) -> bool:
        squares, calls = squares_in_play(round_, in_play), round_.calls.tolist()
        prizes = prizes_of(round_.game) if len(squares) else []
        won_on = (winning_calls(round_.rules, squares, prize, calls) for prize in prizes)
        return any(np.count_nonzero(each == each.min()) != 1 for each in won_on)

    return [index for index in rounds if ties(manifest.rounds[index])]


def squares_in_play(round_: Round, in_play: CardMask | None) -> Values:
    squares = round_.cards.squares
    return squares if in_play is None else squares[in_play[round_.cards.numbers - 1]]


def _screened(
    manifest: Manifest, rounds: Sequence[int], in_play: CardMask | None, rng: np.random.Generator
) -> Manifest:
    tries = min(_MOST_ORDERS, _WORK // sum(each.cards.squares.size for each in manifest.rounds))
    calls = [each.calls for each in manifest.rounds]
    for index in rounds:
        round_ = manifest.rounds[index]
        with blamed_on_round(index, round_.banner.label, wanted=bool(manifest.options.name)):
            calls[index] = _draw(round_.game, squares_in_play(round_, in_play), tries, rng)
    some = 0 if in_play is None or in_play.all() else max(1, int(in_play.sum()))
    screened = replace(manifest, calls=stacked_calls(calls), screened=True, screened_cards=some)
    if tied_rounds(screened, rounds, in_play):
        raise BadBatch("a screened calling order has a tie")
    return _mark_one_winner(screened)


def _draw(game: RoundGame, squares: Values, tries: int, rng: np.random.Generator) -> Values:
    values, prizes = np.array(game.called_values, np.int16), prizes_of(game)
    if not len(squares):
        return rng.permuted(values)
    held = held_by(game, squares)
    for _batch in range(tries // _ORDERS_PER_BATCH):
        turns = random_turns(len(values), _ORDERS_PER_BATCH, rng)
        if len(untied := np.flatnonzero((play(held, prizes, turns).winners == 1).all(axis=0))):
            return values[turns[1:, untied[0]].argsort()]
    cause = _(
        "None of {n:,} draws gave each prize one winner.",
        n=tries - tries % _ORDERS_PER_BATCH,
    )
    raise Refusal("one_winner", f"{cause} {_remedy(game.rules)}")


def _of_latest_draw(manifest: Manifest) -> list[int]:
    return [index for index, each in enumerate(manifest.rounds) if each.draw == manifest.draw]


def _mark_one_winner(manifest: Manifest) -> Manifest:
    rounds = _of_latest_draw(manifest)
    labels = (label_of(name) for n in rounds for name in manifest.programme[n].patterns)
    prizes = joined(dict.fromkeys(labels), ", ")
    if manifest.screened_cards:
        promise = _(
            "The calls were screened for ties: with just the cards that were sold or taken "
            "at draw {n} in play, one card alone is first to each prize ({prizes}).",
            n=manifest.draw,
            prizes=prizes,
        )
    else:
        promise = _(
            "The calls were screened for ties: with every card in play, one card alone "
            "is first to each prize ({prizes}).",
            prizes=prizes,
        )
    fact = said_of_rounds(promise, manifest.programme, rounds)
    return replace(manifest, one_winner=True, verified=(*manifest.verified, fact))


def _remedy(rules: Rules) -> str:
    if rules.has_numbers:
        return _("Order fewer cards, choose fewer prizes, or allow ties.")
    return _("Add items, order fewer cards, choose other prizes, or allow ties.")
