"""Judges a player's Bingo button by the calls made, and keeps the claim for the host."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.core.play import entries, standing
from games.core.play import state as play
from games.core.refusal import Conflict
from games.live import awarding, claims
from games.live.claims import Answer
from games.live.live_game import LiveGame
from games.live.ticking import finishing
from games.models import Award, LogEntry, Player, Round
from games.models.event import NoCardsYet
from games.models.log import PLAYER

# A tie is heard until the next call. After the last prize there is none, and results must settle.
TIES_HEARD_AFTER_THE_END = timedelta(minutes=10)


def claim(player: Player, now: datetime, seen: str = "") -> Answer:
    """`seen` is the prize that the phone showed, as `awarding.key_of` gives it."""
    if not player.places:
        raise NoCardsYet
    live = LiveGame(player.event, PLAYER)
    live.about(claims.cards_of(live, player))
    with live.locked():
        # The name may have been erased, or the card taken back, since the request read them.
        player = player.lock()
        if live.is_ticked_by_players and _is_of(live.round, seen):
            return finishing.claim(live, player, now, seen)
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
    books = claims.by_book(then, player, claims.cards_in_play(then, player))
    shares = [_share(live, award, player, cards, now) for cards in books]
    if not (first := next(filter(None, shares), None)):
        return None
    message = _("Bingo! This prize is yours, or shared with you.")
    return Answer(True, first[0], award.calls_made, first[1], message, award.is_in_time)


def _share(
    live: LiveGame, award: Award, player: Player, cards: Sequence[int], now: datetime
) -> tuple[int, int] | None:
    """Returns the one of these cards that has the award or now shares it, and its winning call."""
    tie = standing.tying_card(live.manifest, live.state, cards)
    if tie and (card := tie[0]) not in live.state.awards[-1].cards:
        # Taking or buying cards until one ties must not win a share.
        if _came_after(live, award, player, card):
            return None
        awarding.share(live, award, card, player)
        made = play.Claim(award.pattern, card, (card,), award.calls_made, True)
        claims.keep(award.round, made, player, now)
        live.play.version += 1
    return tie


def _came_after(live: LiveGame, award: Award, player: Player, card: int) -> bool:
    if player.is_buyer:
        later = live.event.standing_sales.filter(buyer=player, sold_at__gt=award.created_at)
        book = int(live.manifest.cards.places[card - 1]) // live.deal.hand + 1
        return any(book in each.books for each in later)
    joined = live.event.log.filter(kind=LogEntry.Kind.JOINED, details__player=player.pk)
    return joined.filter(at__gt=award.created_at).exists()


def _claim_prize(live: LiveGame, player: Player, now: datetime, is_meant: bool) -> Answer | None:
    """A false claim counts only if it `is_meant` for this prize."""
    made, prize, cards = len(live.round.called), live.prize, claims.cards_in_play(live, player)
    won_on = standing.won_on(live.manifest, live.state, live.index, prize.name, cards)
    dismissed = live.record.dismissed_cards(prize.name)
    open_cards = tuple(card for card in cards if card not in dismissed)
    if winning := [card for card in open_cards if card in won_on]:
        card = min(winning, key=won_on.__getitem__)
        waiting = live.record.waiting_claims(prize.name)
        for book in claims.by_book(live, player, open_cards):
            soonest = next((each for each in book if won_on.get(each) == won_on[card]), None)
            if soonest and not any(each.card == soonest for each in waiting):
                claims.log(live, entries.Claimed(soonest, book), player, now)
                _tell_the_host(live, is_news=not (waiting and live.round.paused))
        message = _("Bingo! The host has your claim.")
        return Answer(True, card, made, won_on[card], message, live.stake.is_in_time(won_on[card]))
    if not is_meant:
        return None
    if won_on:
        raise Conflict("dismissed", _("The host has turned your claim down."))
    claims.require_few(player, now, won=False)
    first = claims.cards_of(live, player)[0]
    claims.log(live, entries.Claimed(first, open_cards), player, now)
    message = _("Not yet: by the calls so far, this card does not have “%(prize)s”.")
    if not live.is_called:
        message = _("Not yet: by the host’s ticks, this card does not have “%(prize)s”.")
    if not cards:
        message = claims.not_in_play(live)
    return Answer(
        False, first, made, None, message % {"prize": prize.label}, live.stake.is_in_time(None)
    )


def _tell_the_host(live: LiveGame, is_news: bool) -> None:
    """Phones hear only of the first claim, since a hall may claim all at once."""
    if is_news:
        live.set_for_round(paused=True)
        live.play.version += 1
    else:
        live.play.further_claims += 1
