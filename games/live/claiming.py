"""Judges a player's Bingo button by the calls made, and keeps true claims for the host."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.live import awarding, results
from games.live.live_game import LiveGame
from games.models import Claim, Event, Play, Player, Round
from games.models.event import NoCardsYet
from games.models.owned import JustDeleted
from games.quotas import OverLimit

_MOST_FALSE_CLAIMS, _WITHIN = 5, timedelta(minutes=1)


class MovedOn(Conflict):
    def __init__(self) -> None:
        super().__init__("moved_on", _("That prize is no longer being played for."))


class Answer(NamedTuple):
    won: bool
    card: int
    calls_made: int
    won_on_call: int | None
    message: str


class WaitingClaim(NamedTuple):
    card: int
    name: str
    book: int | None
    won_on_call: int
    is_late: bool
    # These won soonest of those that claimed in time, or else of all, and would share the prize.
    is_first: bool

    @property
    def holder(self) -> str:
        return results.holder_of(self.name, self.book)


def claim(player: Player, now: datetime, seen: str = "") -> Answer:
    """`seen` is the prize that the phone showed, as `awarding.key_of` gives it."""
    if not player.places:
        raise NoCardsYet
    live = LiveGame(player.event)
    live.round, is_claimed = _standing(player.event, live.play.version)
    if seen and seen != awarding.key_of(live):
        if shared := _share_of_the_award(live, player, seen):
            return shared
        # A phone that was offline may have missed an award, and won the next prize since.
        is_same_round = seen.rpartition("/")[0] == awarding.key_of(live).rpartition("/")[0]
        if not (is_same_round and _judged(live, player).won):
            raise MovedOn
        is_claimed = False
    if not (answer := _judged(live, player)).won:
        return _record_false(live, player, answer, now)
    # A hall claims all at once, so a claim does not lock the event. The host's screen judges again.
    _record(live, player, answer, now)
    if is_claimed and live.round.paused and _count_further_claim(live.event):
        return answer
    with transaction.atomic():
        live.event.tell_screens()
        Round.objects.filter(pk=live.round.pk).update(paused=True)
    # Telling the host has waited for any award that was being made, which this claim has missed.
    if not awarding.is_awarded(live):
        return answer
    if shared := _share_of_the_award(live, player, awarding.key_of(live)):
        return shared
    raise MovedOn


def unseen_ties(live: LiveGame, chosen: Collection[int], shown: Collection[int]) -> list[int]:
    """Returns the claims that tie with those chosen, and had not yet reached the host's screen."""
    calls = set(awarding.winning_calls_of(live, [*chosen]).values())
    unseen = [each for each in waiting(live) if each.card not in shown]
    if shown and any(each.is_first and each.won_on_call not in calls for each in unseen):
        raise Conflict("stale", _("Another claim has just arrived. Look at it, and award again."))
    return [each.card for each in unseen if each.won_on_call in calls]


def waiting(live: LiveGame) -> list[WaitingClaim]:
    """Returns the true claims in order. Each is judged again, since calls can be taken back."""
    rows = live.round.claims.filter(**_of_this_prize(live)).exclude(player=None)
    claims = list(rows.values_list("card", "player__name", "calls_made"))
    if not claims or awarding.is_awarded(live):
        return []
    won_on = awarding.winning_calls_of(live, [card for card, _name, _made in claims])
    true = [(card, name, made) for card, name, made in claims if card in won_on]
    # A slow network can bring a claim after the next call. It is as good as one that was in time.
    in_time = {won_on[card] for card, _name, made in true if made <= won_on[card]}
    first = min(in_time or won_on.values(), default=0)
    books = live.manifest.books_of(list(won_on))
    return [
        WaitingClaim(
            card,
            name,
            books.get(card),
            won_on[card],
            won_on[card] not in in_time,
            won_on[card] == first,
        )
        for card, name, _made in true
    ]


def _judged(live: LiveGame, player: Player) -> Answer:
    """A player with several cards claims with the one that won first."""
    cards = live.dealt.cards.numbers[player.places.start : player.places.stop].tolist()
    if not cards:
        raise JustDeleted
    made, won_on = len(live.round.called), awarding.winning_calls_of(live, cards)
    if not won_on:
        message = _("Not yet: by the calls so far, this card does not have “%(prize)s”.")
        if player.is_guest and live.in_play is not None and not live.in_play[cards[0] - 1]:
            message = _("This card is not in play, so it cannot win “%(prize)s”. Ask the host.")
        return Answer(False, cards[0], made, None, message % {"prize": live.prize.label})
    card = min(won_on, key=won_on.__getitem__)
    return Answer(True, card, made, won_on[card], _("Bingo! The host has your claim."))


def _share_of_the_award(live: LiveGame, player: Player, seen: str) -> Answer | None:
    """A claim that was on its way while the host awarded the prize still shares it."""
    if shared := awarding.share_with_a_tie(live, player, seen):
        card, won_on, made = shared
        return Answer(
            True, card, made, won_on, _("Bingo! This prize is yours, or shared with you.")
        )
    return None


def _record_false(live: LiveGame, player: Player, answer: Answer, now: datetime) -> Answer:
    recent = Claim.objects.filter(player=player.pk, won=False, created_at__gt=now - _WITHIN)
    if len(times := list(recent.values_list("created_at", flat=True))) >= _MOST_FALSE_CLAIMS:
        message = _("Not yet, and that is several false calls in a row. Check your card first.")
        raise OverLimit(message, times[0] + _WITHIN - now)
    _record(live, player, answer, now)
    return answer


def _record(live: LiveGame, player: Player, answer: Answer, now: datetime) -> None:
    """A card's true claim is kept once, however often it is sent."""
    row = Claim(
        event_id=live.event.pk,
        round=live.round,
        player=player,
        card=answer.card,
        calls_made=answer.calls_made,
        created_at=now,
        **_of_this_prize(live) | {"won": answer.won},
    )
    with transaction.atomic():
        player.lock()
        Claim.objects.bulk_create([row], ignore_conflicts=True)


def _count_further_claim(event: Event) -> bool:
    """Returns False if the game has changed since the event was read."""
    unchanged = Play.objects.filter(event=event.pk, version=event.play.version)
    return bool(unchanged.update(further_claims=F("further_claims") + 1))


@lru_cache(maxsize=32)
def _standing(event: Event, version: int) -> tuple[Round, bool]:
    """Returns the round, and whether a true claim waits. A rush of claims reads them once."""
    live = LiveGame(event)
    return live.round, bool(waiting(live))


def _of_this_prize(live: LiveGame) -> dict[str, object]:
    return {"attempt": live.round.attempt, "pattern": live.prize.name, "won": True}
