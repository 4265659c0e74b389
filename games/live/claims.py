"""Holds what every press of Bingo needs, however its game is marked."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from games.core.play import entries
from games.core.play import state as play
from games.events import in_play
from games.live.live_game import LiveGame
from games.live.record import columns_of
from games.models import Claim, Player, Round
from games.models.owned import JustDeleted
from games.quotas import OverLimit

_MOST_FALSE_CLAIMS, _WITHIN = 5, timedelta(minutes=1)


class Answer(NamedTuple):
    won: bool
    card: int
    calls_made: int
    won_on_call: int | None
    message: str
    # This says whether it won in time for the jackpot, if the prize is one.
    within: bool | None = None


def cards_of(live: LiveGame, player: Player) -> list[int]:
    if not (cards := live.dealt.cards.numbers_at(player.places)):
        raise JustDeleted
    return cards


def cards_in_play(live: LiveGame, player: Player) -> list[int]:
    """A phone's card is in play because it is held, but a guest's may not have been handed out."""
    cards = cards_of(live, player)
    if live.fixed_in_play:
        return [card for card in cards if live.is_in_play(card)]
    if not player.is_guest or live.event.counts_all_printed:
        return cards
    return sorted(in_play.numbers_among(live.event, live.manifest.numbered(cards)))


def by_book(live: LiveGame, player: Player, cards: Sequence[int]) -> list[tuple[int, ...]]:
    """Each of a buyer's books was paid for, so each claims for itself, and shares a tie."""
    if not (player.is_buyer and cards):
        return [tuple(cards)]
    books = live.manifest.numbered(cards).places // live.deal.hand
    return [tuple(np.array(cards)[books == book].tolist()) for book in np.unique(books)]


def not_in_play(live: LiveGame) -> str:
    if live.fixed_in_play:
        return _("This card was not in play when the round began, so it cannot win “%(prize)s”.")
    return _("This card is not in play, so it cannot win “%(prize)s”. Ask the host.")


def log(
    live: LiveGame, entry: entries.Claimed | entries.FinishClaimed, player: Player, now: datetime
) -> None:
    record, row = live.record, live.round
    live.log(entry, player=player.pk)
    kept = keep(row, record.state.round.claims[-1], player, now)
    record.claim_ids[row.index].append((kept.pk, player.pk))


def keep(row: Round, made: play.Claim, player: Player, now: datetime) -> Claim:
    columns = columns_of(made) | {"attempt": row.attempt, "created_at": now}
    return Claim.objects.create(event_id=row.event_id, round=row, player=player, **columns)


def require_few(player: Player, now: datetime, **which: bool) -> None:
    """Slows a player who has just made several claims of this kind, which came to nothing."""
    recent = Claim.objects.filter(player=player.pk, created_at__gt=now - _WITHIN, **which)
    if len(times := list(recent.values_list("created_at", flat=True))) >= _MOST_FALSE_CLAIMS:
        message = _("Not yet, and that is several tries in a row. Check your card first.")
        raise OverLimit(message, times[0] + _WITHIN - now)
