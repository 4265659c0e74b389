"""Reads from the state of play who has won what. Screens, verdicts and results all ask here."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from games.core.cards.manifest import Manifest
from games.core.cards.rules import BLANK
from games.core.play.claims import winning_calls
from games.core.play.patterns import Pattern, pattern_for
from games.core.play.state import Claim, Finish, State


class TrueClaim(NamedTuple):
    card: int
    won_on_call: int
    is_late: bool
    # These won soonest of those that claimed in time, or else of all, and would share the prize.
    is_first: bool


def won_on(
    manifest: Manifest,
    state: State,
    round_index: int,
    pattern: str,
    numbers: Sequence[int] | None = None,
) -> dict[int, int]:
    """Returns the call on which each card won, for those of the round, or of these, that have."""
    dealt, called = manifest.rounds[round_index], state.rounds[round_index].called
    own, squares = dealt.cards.numbers, dealt.cards.squares
    if numbers is not None:
        wanted = np.isin(own, numbers)
        own, squares = own[wanted], squares[wanted]
    if not (len(own) and called):
        return {}
    calls = winning_calls(dealt.rules, squares, pattern_for(pattern, dealt.rules), called)
    won = calls <= len(called)
    return dict(zip(own[won].tolist(), calls[won].tolist(), strict=True))


def completed(
    manifest: Manifest, card: int, patterns: Sequence[Pattern], marks: Collection[int]
) -> list[Pattern]:
    """Returns the patterns that the marks make. They count the squares that can be marked."""
    found = manifest.numbered([card])
    rules = manifest.round_of(found).rules
    squares = found.cut_to(rules).squares
    ticked = [value for n, value in enumerate(squares[squares != BLANK].tolist()) if n in marks]
    return [p for p in patterns if winning_calls(rules, squares, p, ticked)[0] <= len(ticked)]


def is_waiting(state: State, round_index: int, claim: Claim) -> bool:
    counts = Finish(claim.card, claim.pattern) in state.rounds[round_index].finishes
    is_settled = claim.is_dismissed or counts or state.award_of(round_index, claim.pattern)
    return claim.won and not is_settled


def ranked(
    state: State, claims: Sequence[Claim], calls: dict[int, int], can_be_late: bool = True
) -> list[TrueClaim]:
    """Lists each card that has claimed once, in order. `calls` says when they won."""
    made = len(state.round.called)
    true = [claim for claim in claims if claim.card in calls]
    # A slow network can bring a claim after the next call. It is as good as one that was in time.
    in_time = {calls[c.card] for c in true if min(c.calls_made, made) <= calls[c.card]}
    in_time = in_time if can_be_late else {calls[claim.card] for claim in true}
    first = min(in_time or [calls[claim.card] for claim in true], default=0)
    return [
        TrueClaim(card, calls[card], calls[card] not in in_time, calls[card] == first)
        for card in dict.fromkeys(claim.card for claim in true)
    ]


def tying_card(manifest: Manifest, state: State, cards: Collection[int]) -> tuple[int, int] | None:
    """Returns the card of these that has or shares the announced award, and its winning call.

    One whose claim the host has seen and passed over does not share it.
    """
    if not (award := state.announced):
        return None
    index, pattern = award.round_index, award.pattern
    calls = won_on(manifest, state, index, pattern, [*cards, *award.cards])
    was_passed_over = any(card in award.passed_over for card in cards)
    winning = {calls[card] for card in award.cards if card in calls}
    awarded = [card for card in cards if card in award.cards and card in calls]
    tied = [card for card in cards if calls.get(card) in winning and not was_passed_over]
    return next(((card, calls[card]) for card in awarded + tied), None)
