"""Judges a player's Bingo button by the calls made, and keeps the claim for the host."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.play import entries, standing
from games.core.play import state as play
from games.core.refusal import Conflict
from games.events import in_play
from games.live import awarding
from games.live.live_game import LiveGame
from games.live.record import columns_of
from games.models import Claim, LogEntry, Player, Round
from games.models.event import NoCardsYet
from games.models.log import PLAYER
from games.models.owned import JustDeleted
from games.quotas import OverLimit

_MOST_FALSE_CLAIMS, _WITHIN = 5, timedelta(minutes=1)
# A tie is heard until the next call. After the last prize there is none, and results must settle.
TIES_HEARD_AFTER_THE_END = timedelta(minutes=10)


class Answer(NamedTuple):
    won: bool
    card: int
    calls_made: int
    won_on_call: int | None
    message: str


def claim(player: Player, now: datetime, seen: str = "") -> Answer:
    """`seen` is the prize that the phone showed, as `awarding.key_of` gives it."""
    if not player.places:
        raise NoCardsYet
    live = LiveGame(player.event, PLAYER)
    with live.locked():
        # The name may have been erased, or the card taken back, since the request read them.
        player = player.lock()
        shared = _share_of_the_award(live, player, now, seen)
        key = awarding.key_of(live)
        # A phone that was offline may have missed an award, and won the next prize since.
        is_open = _is_of(live.round, seen) and not (live.state.ended or awarding.is_awarded(live))
        if is_open and (
            answer := _claim_prize(live, player, now, not shared and seen in ("", key))
        ):
            return answer
        if shared:
            return shared
        if live.state.ended:
            raise Conflict("ended", _("The game is over."))
        raise Conflict("moved_on", _("That prize is no longer being played for."))


def _is_of(row: Round, seen: str) -> bool:
    return not seen or seen.startswith(f"{row.index}/{row.attempt}/")


def _share_of_the_award(live: LiveGame, player: Player, now: datetime, seen: str) -> Answer | None:
    if not (award := awarding.announced(live)):
        return None
    then = live.at_round(award.round.index)
    is_too_late = live.state.ended and now - award.created_at > TIES_HEARD_AFTER_THE_END
    if is_too_late or not (_is_of(award.round, seen) or _is_of(live.round, seen)):
        return None
    if not (tie := standing.tying_card(live.manifest, live.state, _cards_in_play(then, player))):
        return None
    card, won_on = tie
    if card not in live.state.awards[-1].cards:
        # Taking cards until one ties must not win a share.
        joined = live.event.log.filter(kind=LogEntry.Kind.JOINED, details__player=player.pk)
        if joined.filter(at__gt=award.created_at).exists():
            return None
        awarding.share(live, award, card, player)
        _keep(
            award.round,
            play.Claim(award.pattern, card, (card,), award.calls_made, True),
            player,
            now,
        )
        live.play.version += 1
    message = _("Bingo! This prize is yours, or shared with you.")
    return Answer(True, card, award.calls_made, won_on, message)


def _claim_prize(live: LiveGame, player: Player, now: datetime, is_meant: bool) -> Answer | None:
    """A false claim counts only if it `is_meant` for this prize."""
    made, prize, cards = len(live.round.called), live.prize, _cards_in_play(live, player)
    won_on = standing.won_on(live.manifest, live.state, live.index, prize.name, cards)
    dismissed = live.record.dismissed_cards(prize.name)
    open_cards = tuple(card for card in cards if card not in dismissed)
    if winning := [card for card in open_cards if card in won_on]:
        card = min(winning, key=won_on.__getitem__)
        waiting = live.record.waiting_claims(prize.name)
        if not any(each.card == card for each in waiting):
            _log(live, entries.Claimed(card, open_cards), player, now)
            _tell_the_host(live, is_news=not (waiting and live.round.paused))
        return Answer(True, card, made, won_on[card], _("Bingo! The host has your claim."))
    if not is_meant:
        return None
    if won_on:
        raise Conflict("dismissed", _("The host has turned your claim down."))
    _require_few_false_claims(player, now)
    first = _cards_of(live, player)[0]
    _log(live, entries.Claimed(first, open_cards), player, now)
    message = _("Not yet: by the calls so far, this card does not have “%(prize)s”.")
    if not cards:
        message = _("This card is not in play, so it cannot win “%(prize)s”. Ask the host.")
    return Answer(False, first, made, None, message % {"prize": prize.label})


def _cards_of(live: LiveGame, player: Player) -> list[int]:
    if not (cards := live.dealt.cards.numbers[player.places.start : player.places.stop].tolist()):
        raise JustDeleted
    return list(cards)


def _cards_in_play(live: LiveGame, player: Player) -> list[int]:
    """A phone's card is in play because it is held, but a guest's may not have been handed out."""
    cards = _cards_of(live, player)
    if not player.is_guest or live.event.counts_all_printed:
        return cards
    return sorted(in_play.numbers_among(live.event, live.manifest.numbered(cards)))


def _log(live: LiveGame, entry: entries.Claimed, player: Player, now: datetime) -> None:
    record, row = live.record, live.round
    live.log(entry, player=player.pk)
    _keep(row, record.state.round.claims[-1], player, now)


def _keep(row: Round, made: play.Claim, player: Player, now: datetime) -> None:
    columns = columns_of(made) | {"attempt": row.attempt, "created_at": now}
    Claim.objects.create(event_id=row.event_id, round=row, player=player, **columns)


def _tell_the_host(live: LiveGame, is_news: bool) -> None:
    """Phones hear only of the first claim, since a hall may claim all at once."""
    if is_news:
        live.set_for_round(paused=True)
        live.play.version += 1
    else:
        live.play.further_claims += 1


def _require_few_false_claims(player: Player, now: datetime) -> None:
    recent = Claim.objects.filter(player=player.pk, won=False, created_at__gt=now - _WITHIN)
    if len(times := list(recent.values_list("created_at", flat=True))) >= _MOST_FALSE_CLAIMS:
        message = _("Not yet, and that is several false calls in a row. Check your card first.")
        raise OverLimit(message, times[0] + _WITHIN - now)
