"""Puts the players' claims before the host, who awards them or turns them down."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from games.core.cards.marking import BY_PLAYERS
from games.core.play import entries, standing
from games.core.refusal import Conflict
from games.live import awarding, calling, results
from games.live.live_game import LiveGame
from games.models import Claim, Winner

_MOST_SILENT_SHOWN = 12
Status = Literal["waiting", "awarded", "dismissed", "false"]


class Contender(NamedTuple):
    card: int
    name: str
    book: int | None
    won_on_call: int
    is_late: bool = False
    is_first: bool = False
    is_in_time: bool | None = None

    @property
    def holder(self) -> str:
        return results.holder_of(self.name, self.book)


def true_claims(live: LiveGame) -> list[standing.TrueClaim]:
    """Returns those that wait for the prize being played for, in order."""
    if live.state.ended or not (claims := live.record.waiting_claims(live.prize.name)):
        return []
    calls = awarding.winning_calls_of(live, [claim.card for claim in claims])
    return standing.ranked(live.state, claims, calls, can_be_late=live.is_called)


def waiting(live: LiveGame) -> list[Contender]:
    claims = true_claims(live)
    named = contenders(live, {each.card: each.won_on_call for each in claims})
    return [
        each._replace(is_late=claim.is_late, is_first=claim.is_first)
        for each, claim in zip(named, claims, strict=True)
    ]


def silent_winners(live: LiveGame, claims: list[Contender]) -> list[Contender]:
    """Returns cards that have not claimed and won as soon as the first claim, the ties first."""
    if not claims:
        return []
    first = next(each.won_on_call for each in claims if each.is_first)
    heard = {c.card for c in live.state.round.claims if c.won and c.pattern == live.prize.name}
    calls = awarding.winning_calls_of(live)
    silent = [card for card, call in calls.items() if call <= first and card not in heard]
    silent.sort(key=lambda card: -calls[card])
    return contenders(live, {card: calls[card] for card in silent[:_MOST_SILENT_SHOWN]})


def contenders(live: LiveGame, calls: dict[int, int]) -> list[Contender]:
    holders, books = awarding.holders_of(live, list(calls)), live.manifest.books_of(list(calls))
    return [
        Contender(
            card,
            holders[card].name if card in holders else "",
            books.get(card),
            call,
            is_in_time=live.stake.is_in_time(call),
        )
        for card, call in calls.items()
    ]


def unseen_ties(live: LiveGame, chosen: Collection[int], shown: Collection[int]) -> list[int]:
    """Returns the claims that tie with those chosen, and had not yet reached the host's screen."""
    calls = set(awarding.winning_calls_of(live, [*chosen]).values())
    unseen = [each for each in true_claims(live) if each.card not in shown]
    if shown and any(each.is_first and each.won_on_call not in calls for each in unseen):
        raise Conflict("stale", _("Another claim has just arrived. Look at it, and award again."))
    return [each.card for each in unseen if each.won_on_call in calls]


@calling.change
def turn_down(live: LiveGame, cards: Collection[int]) -> None:
    """Dismisses the claims of these cards to the prize being played for."""
    for card in {each.card for each in live.record.waiting_claims(live.prize.name)} & {*cards}:
        live.log(entries.Dismissed(card, live.prize.name))


@calling.change
def dismiss(live: LiveGame, claim_id: int) -> None:
    claim = Claim.objects.select_related("round").filter(pk=claim_id).first()
    if not claim or (status := status_of(claim)) == "dismissed":
        return
    if status != "waiting":
        raise Conflict("not_waiting", f"This claim is {status}. Only one that waits is dismissed.")
    if claim.round.index != live.index:
        raise Conflict(
            "not_waiting", f"This claim is of round {claim.round.index + 1}. Go to it first."
        )
    live.about([claim.card])
    live.log(entries.Dismissed(claim.card, claim.pattern))


def is_in_time(claim: Claim) -> bool | None:
    """Says whether it won in time for the jackpot. A late claim may have won some calls before."""
    row, stake = claim.round, claim.round.stake_of(claim.pattern)
    is_current = not row.withdrawn_at and claim.attempt == row.attempt
    if stake.is_in_time(claim.calls_made) is False and claim.won and is_current:
        then = LiveGame(claim.event).at_round(row.index)
        won = standing.won_on(then.manifest, then.state, row.index, claim.pattern, [claim.card])
        return stake.is_in_time(won.get(claim.card))
    return stake.is_in_time(claim.calls_made if claim.won else None)


def status_of(claim: Claim) -> Status:
    """A true claim that can no longer be awarded counts as dismissed."""
    if not claim.won:
        return "false"
    prize = {"round": claim.round_id, "attempt": claim.attempt, "pattern": claim.pattern}
    of_its_prize = {f"award__{name}": value for name, value in prize.items()}
    winners = Winner.objects.filter(**of_its_prize)
    if claim.round.marking == BY_PLAYERS:
        if not claim.is_dismissed and winners.filter(card=claim.card, player=claim.player_id):
            return "awarded"
    elif cards := set(winners.values_list("card", flat=True)):
        return "awarded" if claim.card in cards else "dismissed"
    is_left_behind = claim.round.withdrawn_at or claim.attempt != claim.round.attempt
    return "dismissed" if claim.is_dismissed or is_left_behind or not claim.player_id else "waiting"
