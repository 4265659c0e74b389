"""Works out how far everyone has got in a round, for the organiser, the host and the screens."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

import numpy as np
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.cards.marking import BY_PLAYERS
from games.core.cards.rules import BLANK
from games.core.cards.sorting import alphabetical
from games.core.play.claims import name_of
from games.core.play.patterns import Pattern, label_of
from games.core.refusal import Conflict
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines
from games.live.live_game import Call, LiveGame
from games.models import Claim, Proof, Winner
from games.models.player import key_of_marks

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass
class Progress:
    card: int
    player: str = ""
    group: str = ""
    marks: Sequence[int] = ()
    # These are the patterns that it has finished, in order, and when.
    finished: dict[str, datetime] = field(default_factory=dict)
    # A paper card has at least the squares that its finishes need.
    marked: int = 0

    @property
    def patterns(self) -> list[str]:
        return list(self.finished)

    @property
    def labels(self) -> list[str]:
        return list(map(label_of, self.finished))

    @property
    def who(self) -> str:
        return self.player or _("Card %(n)d") % {"n": self.card}


class NamedFinish(NamedTuple):
    """Describes a finish."""

    card: int
    pattern: str
    name: str
    at: datetime

    @property
    def label(self) -> str:
        return label_of(self.pattern)

    @property
    def who(self) -> str:
        return Progress(self.card, self.name).who


class GroupProgress(NamedTuple):
    group: str
    players: int
    marked: float
    # So many have finished each prize.
    finishers: list[int]


class Square(NamedTuple):
    number: int
    row: int
    column: int
    call: Call
    is_marked: bool
    proof: Proof | None

    @property
    def signed_by(self) -> str:
        if not (self.proof and (card := self.proof.signed_with)):
            return ""
        return vars(self.proof)["signer_name"] or _("Card %(n)d") % {"n": card}


def at_round(live: LiveGame, number: int | None) -> LiveGame:
    """Left out, it is the round being played, or else the first in which players tick."""
    ticked = [n for n, game in enumerate(live.manifest.programme) if game.marking == BY_PLAYERS]
    usual = live.index if live.index in ticked else next(iter(ticked), -1)
    if (index := usual if number is None else live.manifest.round_index(number)) not in ticked:
        raise Conflict("not_ticked", _("In this round, players do not tick their own squares."))
    return live.at_round(index)


def finishes_in(live: LiveGame) -> QuerySet[Winner]:
    of_the_round = {"award__round": live.round.pk, "award__attempt": live.round.attempt}
    return Winner.objects.filter(award__is_closed=False, **of_the_round)


def waiting_in(live: LiveGame) -> list[NamedFinish]:
    """Returns the finishes that wait for the host, the oldest first."""
    counted = set(finishes_in(live).values_list("card", "award__pattern"))
    claims = Claim.objects.filter(
        round=live.round.pk, attempt=live.round.attempt, won=True, is_dismissed=False
    )
    rows = claims.exclude(player=None).values_list("card", "pattern", "player__name", "created_at")
    return [NamedFinish(*row) for row in rows if row[:2] not in counted]


def latest_finishes(live: LiveGame, most: int) -> list[NamedFinish]:
    rows = finishes_in(live).order_by("-pk")[:most]
    columns = ("card", "award__pattern", "name", "award__created_at")
    return [NamedFinish(*row) for row in rows.values_list(*columns)]


def everyone(live: LiveGame) -> list[Progress]:
    """Lists each card that is held or has finished, the furthest first."""
    numbers, attempt = live.dealt.cards.numbers.tolist(), live.round.attempt
    holders = live.event.players.filter(holding__isnull=False)
    found: dict[int, Progress] = {}
    columns = ("name", "group", "marks", "holding__start", "holding__stop")
    for name, group, marks, start, stop in holders.values_list(*columns):
        for card in numbers[start:stop]:
            own = marks.get(key_of_marks(card, attempt), [])
            found[card] = Progress(card, name, group, own, marked=len(own))
    fewest = {prize.name: _fewest_squares(live, prize) for prize in live.prizes}
    finishes = finishes_in(live).values_list("card", "name", "award__pattern", "award__created_at")
    for card, name, pattern, at in finishes:
        row = found.setdefault(card, Progress(card))
        row.player, row.finished[pattern] = row.player or name, at
        row.marked = max(row.marked, fewest[pattern])
    return sorted(found.values(), key=_furthest_first)


def _furthest_first(row: Progress) -> tuple[int, int, datetime, int]:
    return -row.marked, -len(row.finished), max(row.finished.values(), default=_NEVER), row.card


def _fewest_squares(live: LiveGame, prize: Pattern) -> int:
    free = live.rules.free_cell
    given = {free[0] * live.rules.columns + free[1]} if free else set()
    nearest = sorted(prize.groups, key=lambda group: len({*group} - given))[: prize.needed]
    return len(set[int]().union(*nearest) - given)


def by_group(rows: Iterable[Progress], prizes: Sequence[Pattern]) -> list[GroupProgress]:
    """Returns nothing unless some players have a group."""
    members: dict[str, list[Progress]] = {}
    for row in rows:
        members.setdefault(row.group, []).append(row)
    names = list(members) if any(members) else []
    return [
        GroupProgress(
            name,
            len(own),
            sum(row.marked for row in own) / len(own),
            [sum(prize.name in row.finished for row in own) for prize in prizes],
        )
        for name, own in ((names[n - 1], members[names[n - 1]]) for n in alphabetical(names))
    ]


def squares_of(
    live: LiveGame, card: int, marks: Sequence[int], proofs: Iterable[Proof]
) -> list[Square]:
    """Lists the card's squares that can be marked, in reading order."""
    values, proof_of = live.manifest.numbered([card]).squares[0], {p.square: p for p in proofs}
    return [
        Square(n, row, column, live.call(int(values[row, column])), n in marks, proof_of.get(n))
        for n, (row, column) in enumerate(np.argwhere(values != BLANK).tolist())
    ]


def proofs_in(live: LiveGame) -> QuerySet[Proof]:
    rows = Proof.objects.filter(player__event=live.event.pk, attempt=live.round.attempt)
    return rows.annotate(signer_name=F("signer__name")).order_by("card", "square")


def of_card(live: LiveGame, card: int) -> tuple[Progress, list[Square]]:
    if card not in live.dealt.cards.numbers:
        message = _("%(card)s is not of this round. Check its number.")
        raise Conflict("other_round", message % {"card": name_of(card, live.rules)})
    row = next((each for each in everyone(live) if each.card == card), Progress(card))
    return row, squares_of(live, card, row.marks, proofs_in(live).filter(card=card))


def as_csv(live: LiveGame) -> str:
    return BYTE_ORDER_MARK + csv_lines(_rows_for_a_spreadsheet(live))


def _rows_for_a_spreadsheet(live: LiveGame) -> Iterator[list[object]]:
    """Yields a row for each ticked square, and one for each card that has none."""
    yield [
        *("player", "group", "card", "marked", "finished", "last_finished_at"),
        *("square", "note", "signed_by", "photo"),
    ]
    proofs = {card: list(own) for card, own in groupby(proofs_in(live), lambda each: each.card)}
    for row in everyone(live):
        last = max(row.finished.values(), default=None)
        when = timezone.localtime(last).isoformat(timespec="seconds") if last else ""
        own = [row.player, row.group, row.card, row.marked, ", ".join(row.patterns), when]
        squares = (
            squares_of(live, row.card, row.marks, proofs.get(row.card, ())) if row.marks else []
        )
        for each in (each for each in squares if each.is_marked):
            proof = each.proof or Proof()
            yield [*own, each.call.lines.name, proof.note, each.signed_by, proof.shown_photo]
        if not row.marks:
            yield [*own, "", "", "", ""]
