"""Offers next week's event the jackpots that last week's did not pay."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.play.patterns import title_of
from games.core.play.stakes import MOST_CALLS, Stake
from games.core.refusal import Conflict
from games.events import pricing
from games.models import Event, LogEntry, Round
from games.models.log import Actor
from games.models.workspace import workspace_locked


class Rollover(NamedTuple):
    row: Round
    pattern: str
    # This is last week's.
    stake: Stake

    @property
    def title(self) -> str:
        name = dict(self.row.named_prizes)[self.pattern]
        return " · ".join(filter(None, [self.row.label, title_of(self.pattern, name)]))

    @property
    def amount(self) -> Decimal | None:
        """A week that was planned ahead has not heard of the increases since."""
        amounts = (self.stake.amount, self.row.stake_of(self.pattern).amount)
        return max((each for each in amounts if each is not None), default=None)

    @property
    def within(self) -> int:
        return min((self.stake.within or 0) + 1, MOST_CALLS)


def offered_to(event: Event) -> list[Rollover]:
    """The copy may be made before last week is played, so this is worked out each time."""
    planned = event.log.filter(kind=LogEntry.Kind.PLANNED, details__has_key="week_after").first()
    mine = Event.objects.filter(workspace=event.workspace_id)
    if not (last := planned and mine.filter(pk=planned.details["week_after"]).first()):
        return []
    answers = event.log.filter(kind=LogEntry.Kind.ROLLOVER_SETTLED)
    settled = {*answers.values_list("details__round", "details__pattern")}
    rows, awarded = {row.index: row for row in event.rounds.all()}, _awarded(event)
    return [
        Rollover(rows[index], pattern, stake)
        for index, pattern, stake in _not_won(last)
        if index in rows
        and 0 < (rows[index].stake_of(pattern).within or 0) <= (stake.within or 0)
        and (index + 1, pattern) not in settled
        and (index, pattern) not in awarded
    ]


def settle(
    event: Event,
    number: int,
    pattern: str,
    by: Actor,
    *,
    rolls: bool,
    amount: Decimal | None = None,
) -> None:
    """A jackpot that `rolls` gets one more call, and keeps its amount unless one is given."""
    with workspace_locked(event.workspace_id):
        offers = offered_to(event := event.lock())
        if not (
            offer := next(
                (o for o in offers if (o.row.index + 1, o.pattern) == (number, pattern)), None
            )
        ):
            raise Conflict("no_rollover", _("That jackpot is not waiting to be rolled over."))
        if rolls:
            stakes = [dict(row.prize_stakes) for row in event.rounds.all()]
            own, amount = stakes[offer.row.index], offer.amount if amount is None else amount
            own[pattern] = replace(own[pattern], within=offer.within, amount=amount)
            pricing.set_stakes(event, stakes, by)
        event.record(
            by, LogEntry.Kind.ROLLOVER_SETTLED, round=number, pattern=pattern, rolled=rolls
        )


def _not_won(event: Event) -> list[tuple[int, str, Stake]]:
    """A jackpot is lost once its prize has been awarded too late, or the game has ended."""
    awarded = _awarded(event)
    return [
        (row.index, pattern, stake)
        for row in event.rounds.exclude(stakes={})
        for pattern, stake in row.prize_stakes.items()
        if stake.within and awarded.get((row.index, pattern), not event.play.ended) is False
    ]


def _awarded(event: Event) -> dict[tuple[int, str], bool | None]:
    rows = event.valid_awards.filter(is_finish=False)
    found = rows.values_list("round__index", "pattern", "is_in_time")
    return {(index, pattern): is_in_time for index, pattern, is_in_time in found}
