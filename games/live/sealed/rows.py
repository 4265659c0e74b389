"""Keeps the sealed part of the state of play in rows, which are also the record for the proof."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from django.db.models import QuerySet

from games.core.play import state as play
from games.models import Deal, Round, Seal, Unsealing

_COLUMNS = [each.name for each in fields(play.Unsealing)]


def read(deal: Deal, rounds: Sequence[Round]) -> dict[int, play.Unsealing]:
    """Returns the one in force for each round that has been unsealed since it last started."""
    if not deal.is_sealed:
        return {}
    rows = Unsealing.objects.filter(seal__deal=deal.pk).values("round_index", "attempt", *_COLUMNS)
    return {
        row["round_index"]: play.Unsealing(
            **{name: row[name] for name in _COLUMNS if name != "drawn"}, drawn=tuple(row["drawn"])
        )
        for row in rows
        if row["attempt"] == rounds[row["round_index"]].attempt
    }


def save(deal: Deal, before: play.State, now: play.State) -> None:
    for index, (old, new) in enumerate(zip(before.rounds, now.rounds, strict=True)):
        if old.unsealing and not new.unsealing:
            # The round was started again. What it had got to stays, for all to check.
            _row(deal, index, old.unsealing).update(is_shown=True)
        if not new.unsealing:
            continue
        columns = asdict(new.unsealing) | {"calls_made": len(new.called)}
        had, has = _awards(before, index), _awards(now, index)
        if not old.unsealing or old.unsealing.turn != new.unsealing.turn:
            seal = Seal.objects.only("pk").get(deal=deal.pk)
            seal.unsealings.create(round_index=index, attempt=new.attempt, awards=has, **columns)
        elif had != has:
            row, standing = _row(deal, index, new.unsealing), {each["pattern"] for each in has}
            gone = [each for each in row.get().awards if each["taken_back"]]
            gone += [each | {"taken_back": True} for each in had if each["pattern"] not in standing]
            row.update(awards=gone + has, **columns)
        elif (old.unsealing, old.called) != (new.unsealing, new.called):
            _row(deal, index, new.unsealing).update(**columns)


def _row(deal: Deal, index: int, of: play.Unsealing) -> QuerySet[Unsealing]:
    return Unsealing.objects.filter(seal__deal=deal.pk, round_index=index, turn=of.turn)


def _awards(state: play.State, index: int) -> list[dict[str, Any]]:
    return [
        {"pattern": a.pattern, "cards": list(a.cards), "call": a.calls_made, "taken_back": False}
        for a in state.awards
        if a.round_index == index
    ]
