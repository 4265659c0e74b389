"""Keeps the latest state of play in rows beside the log, so that no request need fold it again."""

from collections.abc import Collection
from dataclasses import replace
from itertools import groupby, starmap

from django.utils import timezone

from games.core.cards.manifest import Manifest
from games.core.cards.marking import BY_PLAYERS
from games.core.play import entries
from games.core.play import state as play
from games.core.play.fold import after, fold
from games.core.play.standing import is_waiting
from games.live.sealed import rows as unsealings
from games.models import Award, Claim, Event, LogEntry, Round, Winner
from games.models.log import Actor
from games.models.owned import JustDeleted

_OF_A_ROUND = ("attempt", "called", "revealed", "prize_index")
_OF_AN_AWARD = ("pattern", "calls_made", "holds", "passed_over", "is_closed", "limit", "is_in_time")
_OF_A_CLAIM = ("pattern", "card", "cards", "calls_made", "won", "is_dismissed")


class Record:
    """Holds the state with its rows. Only those who hold the event's lock add to it.

    A long evening has many claims, so unless it `is_whole` it has those of two rounds: the one
    being played, and the one of the latest award. No entry is about any others. Where a whole hall
    can finish, it has the claims and finishes only of the `cards` that it is about.
    """

    def __init__(self, event: Event, is_whole: bool = False, cards: Collection[int] = ()) -> None:
        self._event = event
        self._about = {} if is_whole else {"card__in": cards}
        self.rounds = list(Round.objects.filter(event=event.pk).defer("corrections"))
        if len(self.rounds) != event.ready_deal.rounds:
            raise JustDeleted
        self.award_ids, awards = self._read_awards()
        index = event.play.round_index
        wanted = (
            range(len(self.rounds)) if is_whole else {index, *(a.round_index for a in awards[-1:])}
        )
        # For each claim of a round, these give its row and its player, if they still have the card.
        self.claim_ids: dict[int, list[tuple[int, int | None]]] = {}
        claims = {n: self._read_claims(self.rounds[n]) for n in wanted}
        unsealed = unsealings.read(event.ready_deal, self.rounds)
        rounds = tuple(
            play.RoundState(
                row.attempt,
                tuple(row.called),
                tuple(sorted(row.revealed)),
                row.prize_index,
                claims.get(row.index, ()),
                self._read_finishes(row) if row.index in wanted else (),
                unsealed.get(row.index),
            )
            for row in self.rounds
        )
        self.state = play.State(rounds, index, awards, event.play.ended)

    def add(self, manifest: Manifest, entry: entries.Entry, by: Actor, **more: object) -> None:
        """Logs the entry, and saves what it changes. The caller saves a new claim, award or finish.

        `more` is for those who read the log.
        """
        before, event = self.state, self._event
        if not event.play.is_on_the_log:
            self._log(entries.Began(Record(event, is_whole=True).state), by, {})
            event.play.is_on_the_log = True
        self._log(entry, by, {"round": before.round_index + 1, **more})
        self.state = now = after(manifest, before, entry)
        event.play.round_index, event.play.ended = now.round_index, now.ended
        for row, old, new in zip(self.rounds, before.rounds, now.rounds, strict=True):
            if replace(old, claims=new.claims, finishes=new.finishes) != new:
                _save_round(row, new)
            if old.claims != new.claims and old.attempt == new.attempt:
                self._save_claims(row.index, old.claims, new.claims)
        unsealings.save(event.ready_deal, before, now)
        for pk, was in zip(self.award_ids, before.awards, strict=True):
            if (award := now.award_of(was.round_index, was.pattern)) and award != was:
                Award.objects.filter(pk=pk).update(**columns_of(award))

    def waiting_claims(self, pattern: str) -> list[play.Claim]:
        state = self.state
        return [c for c in self._claims(pattern) if is_waiting(state, state.round_index, c)]

    def dismissed_cards(self, pattern: str) -> set[int]:
        return {claim.card for claim in self._claims(pattern) if claim.won and claim.is_dismissed}

    def _claims(self, pattern: str) -> list[play.Claim]:
        """A claim goes with its player, since someone else may get the card."""
        rows = zip(self.state.round.claims, self.claim_ids[self.state.round_index], strict=True)
        return [claim for claim, (_pk, player) in rows if player and claim.pattern == pattern]

    def _log(self, entry: entries.Entry, by: Actor, more: dict[str, object]) -> None:
        kind, details = entries.to_stored(entry)
        self._event.record(by, kind, **more | details)

    def _read_awards(self) -> tuple[list[int], tuple[play.Award, ...]]:
        winners = Winner.objects.filter(award__event=self._event.pk, award__is_finish=False)
        winners = winners.order_by("award", "pk")
        names = [f"award__{name}" for name in ("pk", "round", "attempt", *_OF_AN_AWARD)]
        index_of = {(row.pk, row.attempt): row.index for row in self.rounds}
        found = {}
        for columns, rows in groupby(winners.values_list(*names, "card"), lambda row: row[:-1]):
            pk, of, attempt, pattern, made, holds, passed_over, *rest = columns
            if (index := index_of.get((of, attempt))) is not None:
                cards = tuple(row[-1] for row in rows)
                found[pk] = play.Award(index, pattern, cards, made, holds, (*passed_over,), *rest)
        return list(found), tuple(found.values())

    def _read_claims(self, row: Round) -> tuple[play.Claim, ...]:
        found = Claim.objects.filter(round=row.pk, attempt=row.attempt)
        found = found.filter(**self._about) if row.marking == BY_PLAYERS else found
        rows = list(found.values_list("pk", "player", *_OF_A_CLAIM))
        self.claim_ids[row.index] = [each[:2] for each in rows]
        return tuple(
            play.Claim(pattern, card, tuple(cards), *rest)
            for _pk, _player, pattern, card, cards, *rest in rows
        )

    def _read_finishes(self, row: Round) -> tuple[play.Finish, ...]:
        if row.marking != BY_PLAYERS:
            return ()
        of_the_round = {"award__round": row.pk, "award__attempt": row.attempt}
        found = Winner.objects.filter(award__is_closed=False, **of_the_round, **self._about)
        return tuple(starmap(play.Finish, found.values_list("card", "award__pattern")))

    def _save_claims(
        self, index: int, old: tuple[play.Claim, ...], new: tuple[play.Claim, ...]
    ) -> None:
        rows = [
            Claim(pk=pk, **columns_of(claim))
            for (pk, _player), was, claim in zip(self.claim_ids[index], old, new, strict=False)
            if was != claim
        ]
        Claim.objects.bulk_update(rows, ["card", "calls_made", "won", "is_dismissed"], 200)


def columns_of(made: play.Claim | play.Award) -> dict[str, object]:
    names = _OF_A_CLAIM if isinstance(made, play.Claim) else _OF_AN_AWARD
    return {name: getattr(made, name) for name in names}


def replayed(event: Event, manifest: Manifest) -> play.State:
    """Folds the log of today's cards, which gives what the rows say."""
    log = LogEntry.objects.filter(event=event.pk, kind__in=entries.KINDS)
    if not (event.play.is_on_the_log and (began := log.filter(kind="play-began").last())):
        return Record(event, is_whole=True).state
    rows = log.filter(pk__gte=began.pk).values_list("kind", "details")
    return fold(manifest, (entries.from_stored(*row) for row in rows))


def _save_round(row: Round, state: play.RoundState) -> None:
    """The other columns can change without the event's lock, as when a saved game is deleted."""
    row.attempt, row.prize_index = state.attempt, state.prize_index
    row.called, row.revealed = list(state.called), list(state.revealed)
    row.began_at = (row.began_at or timezone.now()) if state.called else None
    row.has_begun = True
    row.save(update_fields=[*_OF_A_ROUND, "began_at", "has_begun"])
