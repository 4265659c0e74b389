"""Awards prizes and takes them back."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.guest_lists.checking import Guest, validated_guest
from games.core.play.claims import name_of, winning_calls
from games.core.play.patterns import Pattern
from games.core.refusal import Conflict, Refusal
from games.events import in_play
from games.live import calling, results
from games.live.live_game import LiveGame
from games.models import Award, Player, Winner
from games.webhooks import notices

MOST_WINNERS = 1_000


def key_of(live: LiveGame) -> str:
    """Names the prize being played for, so that a request can say which one it means."""
    return f"{live.index}/{live.round.attempt}/{live.round.prize_index}"


def is_awarded(live: LiveGame) -> bool:
    this = Award.objects.filter(
        round=live.round.pk, attempt=live.round.attempt, pattern=live.prize.name
    )
    return this.exists()


def winning_calls_of(
    live: LiveGame, numbers: Sequence[int], prize: Pattern | None = None
) -> dict[int, int]:
    """Returns the call on which each card won, for those of the round that have and are in play."""
    cards, called = live.dealt.cards[np.isin(live.dealt.cards.numbers, numbers)], live.round.called
    if not len(cards):
        return {}
    won_on = winning_calls(live.rules, cards.squares, prize or live.prize, called).tolist()
    won = {
        n: call
        for n, call in zip(cards.numbers.tolist(), won_on, strict=True)
        if call <= len(called)
    }
    playing = in_play.numbers_among(live.event, cards) if won else set()
    return {number: call for number, call in won.items() if number in playing}


@calling.change
def award(live: LiveGame, cards: Sequence[int], names: Sequence[str] = ()) -> Award:
    """The cards share the prize being played for, and play moves on. A name replaces a player's."""
    if is_awarded(live):
        raise Conflict("already_awarded", _("This prize has been awarded. Undo that first."))
    if not 1 <= len(cards) <= MOST_WINNERS:
        raise Refusal("cards", _("Name the card that has won, or those that share the prize."))
    won_on = winning_calls_of(live, [card for card in cards if 0 < card <= live.deal.last_card])
    for card in cards:
        if card not in won_on:
            message = _("%(card)s has not won “%(prize)s” in this round, or is not in play.")
            facts = {"card": name_of(card, live.rules), "prize": live.prize.label}
            raise Refusal("cards", message % facts)
    made = live.round.awards.create(
        event=live.event,
        attempt=live.round.attempt,
        pattern=live.prize.name,
        prize=live.prize.prize,
        calls_made=len(live.round.called),
    )
    given = {
        card: validated_guest(Guest(name)).name
        for card, name in zip(cards, names, strict=False)
        if name.strip()
    }
    known = _names_on(live, list(won_on)) | given
    books = live.manifest.books_of(cards)
    Winner.objects.bulk_create(
        Winner(award=made, card=card, book=books.get(card), name=known.get(card, ""))
        for card in dict.fromkeys(cards)
    )
    _move_on(live)
    _report(live, made)
    return made


@calling.change
def undo_latest(live: LiveGame, award_id: int) -> None:
    """Refuses any award but the latest."""
    if live.event.awards.filter(pk=award_id).exclude(round__withdrawn_at=None).exists():
        raise Conflict("cards_withdrawn", "Its cards have been withdrawn, so the award stays.")
    if live.event.standing_awards.filter(pk__gt=award_id).exists():
        raise Conflict("later_award", "Another prize was awarded after it. Undo that first.")
    undo(live, award_id)


@calling.change
def undo(live: LiveGame, award_id: int) -> None:
    """Takes back the latest award, if it is the one that is meant, and returns to its prize."""
    latest = live.event.standing_awards.select_related("round").last()
    if latest is None or award_id != latest.pk:
        return
    calling.choose_round(live, latest.round.index + 1)
    calling.choose_prize(live, latest.pattern)
    latest.delete()


def latest(live: LiveGame) -> Award | None:
    """Returns the award that screens announce, which they do until the next call."""
    found = live.event.standing_awards.select_related("round").last()
    if found is None or (found.attempt, found.calls_made) != (
        found.round.attempt,
        len(found.round.called),
    ):
        return None
    return found if found.round.index == live.index or not live.round.called else None


def share_with_a_tie(live: LiveGame, player: Player, seen: str) -> tuple[int, int, int] | None:
    """Adds a card that won on the same call as a winner of the award being announced.

    It returns the card, the call that it won on, and the calls made.
    """
    with transaction.atomic():
        live.move_to(live.event.lock())
        # The name may have been erased, or the card taken back, since the request read them.
        player = player.lock()
        if (found := latest(live)) is None:
            return None
        then = live.at_round(found.round.index)
        index = then.round.prizes.index(found.pattern)
        if seen != f"{then.index}/{found.attempt}/{index}":
            return None
        own = then.dealt.cards.numbers[player.places.start : player.places.stop].tolist()
        winners = list(found.winners.values_list("card", flat=True))
        won_on = winning_calls_of(then, [*own, *winners], then.prizes[index])
        calls = {won_on.get(card) for card in winners} - {None}
        if (card := next((card for card in own if won_on.get(card) in calls), None)) is None:
            return None
        if card not in winners:
            book = live.manifest.books_of([card]).get(card)
            found.winners.create(card=card, book=book, name=player.name)
            live.event.tell_screens()
            _report(live, found)
        return card, won_on[card], found.calls_made


def _report(live: LiveGame, made: Award) -> None:
    order, summary = live.deal.original_order, results.summary_of(made)
    notices.report("prize.awarded", order, timezone.now(), about=summary)


def _names_on(live: LiveGame, numbers: list[int]) -> dict[int, str]:
    places = live.manifest.numbered(numbers).places.tolist()
    size = live.deal.hand
    holders = live.event.players.filter(
        holding__start__in={*places, *(p - p % size for p in places)}
    )
    names = {place: player.name for player in holders for place in player.places}
    return {n: names.get(place, "") for n, place in zip(numbers, places, strict=True)}


def _move_on(live: LiveGame) -> None:
    live.round.paused, live.play.shows_join_code = True, False
    given = set(
        live.round.awards.filter(attempt=live.round.attempt).values_list("pattern", flat=True)
    )
    later = [name for name in live.round.prizes[live.round.prize_index :] if name not in given]
    if later:
        calling.choose_prize(live, later[0])
    elif live.index + 1 < len(live.manifest.rounds):
        calling.choose_round(live, live.index + 2)
