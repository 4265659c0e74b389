"""Awards prizes and takes them back."""

from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.guest_lists.checking import Guest, validated_guest
from games.core.play import entries, standing
from games.core.play.claims import name_of
from games.core.refusal import Conflict, Refusal
from games.live import calling, results
from games.live.live_game import LiveGame
from games.live.record import columns_of
from games.models import Award, Player, Winner
from games.webhooks import notices

MOST_WINNERS = 1_000


def key_of(live: LiveGame, prize_index: int | None = None) -> str:
    """Names the prize being played for, so that a request can say which one it means."""
    prize_index = live.round.prize_index if prize_index is None else prize_index
    return f"{live.index}/{live.round.attempt}/{prize_index}"


def is_awarded(live: LiveGame) -> bool:
    return live.state.award_of(live.index, live.prize.name) is not None


def winning_calls_of(live: LiveGame, numbers: Sequence[int] | None = None) -> dict[int, int]:
    """Returns the call on which each card won the prize, for those that have and are in play."""
    won = standing.won_on(live.manifest, live.state, live.index, live.prize.name, numbers)
    return {card: call for card, call in won.items() if live.is_in_play(card)}


@calling.change
def award(live: LiveGame, cards: Sequence[int], names: Mapping[int, str] | None = None) -> Award:
    """The cards share the prize being played for, and play moves on. A name replaces a player's."""
    calling.require_calls(live)
    if is_awarded(live):
        raise Conflict("already_awarded", _("This prize has been awarded. Undo that first."))
    calling.require_under_way(live)
    cards = list(dict.fromkeys(cards))
    _require_winners(live, cards)
    given = {
        n: validated_guest(Guest(name)).name for n, name in (names or {}).items() if name.strip()
    }
    record, row, prize, holders = live.record, live.round, live.prize, holders_of(live, cards)
    live.log(entries.Awarded(tuple(cards), live.stake.within), pattern=prize.name)
    columns = columns_of(record.state.awards[-1])
    made = row.awards.create(event=live.event, attempt=row.attempt, prize=prize.prize, **columns)
    add_winners(live, made, {card: holders.get(card) for card in cards}, given)
    calling.take_up_round(live, row)
    calling.clear_the_screens(live)
    return made


def _require_winners(live: LiveGame, cards: list[int]) -> None:
    if not 1 <= len(cards) <= MOST_WINNERS:
        raise Refusal("cards", _("Name the card that has won, or those that share the prize."))
    won_on = winning_calls_of(live, [card for card in cards if 0 < card <= live.deal.last_card])
    for card in cards:
        if card not in won_on:
            message = _("%(card)s has not won “%(prize)s” in this round, or is not in play.")
            facts = {"card": name_of(card, live.rules), "prize": live.prize.label}
            raise Refusal("cards", message % facts)
    late = [card for card in cards if live.stake.is_in_time(won_on[card]) is False]
    if 0 < len(late) < len(cards):
        message = _("%(card)s won too late for the jackpot, so it cannot share it. Leave it out.")
        raise Refusal("cards", message % {"card": name_of(late[0], live.rules)})


def share(live: LiveGame, shared: Award, card: int, player: Player) -> None:
    """Adds a card to the award that is being announced. The game is locked."""
    live.log(entries.TieClaimed(card), round=shared.round.index + 1, player=player.pk)
    add_winners(live, shared, {card: player}, {})


def add_winners(
    live: LiveGame, to: Award, holders: Mapping[int, Player | None], names: Mapping[int, str]
) -> None:
    books = live.manifest.books_of(list(holders))
    Winner.objects.bulk_create(
        Winner(
            award=to,
            card=card,
            book=books.get(card),
            player=player,
            name=names.get(card, player.name if player else ""),
        )
        for card, player in holders.items()
    )
    # A whole hall can finish at once, and most accounts have no webhook to describe it to.
    if notices.is_anyone_listening(live.event.workspace_id):
        summary = results.summary_of(to)
        notices.report("prize.awarded", live.deal.original_order, timezone.now(), about=summary)


@calling.change
def undo(live: LiveGame, award_id: int) -> None:
    """Takes back the latest award and returns to its prize, or removes one that is void."""
    if not (found := live.event.awards.select_related("round").filter(pk=award_id).first()):
        return
    if found.round.withdrawn_at:
        raise Conflict("cards_withdrawn", _("Its cards have been withdrawn, so the award stays."))
    if not found.is_void and [award_id] != live.record.award_ids[-1:]:
        raise Conflict("later_award", _("Another prize was awarded after it. Undo that first."))
    live.log(entries.AwardUndone(found.round.index + 1, found.attempt, found.pattern))
    found.delete()
    live.set_for_round(paused=True)


def announced(live: LiveGame) -> Award | None:
    """Returns the row of the award that screens announce."""
    if not live.state.announced:
        return None
    return Award.objects.select_related("round").filter(pk=live.record.award_ids[-1]).first()


def name_on(live: LiveGame, card: int) -> str:
    return next((holder.name for holder in holders_of(live, [card]).values()), "")


def holders_of(live: LiveGame, numbers: list[int]) -> dict[int, Player]:
    if not numbers:
        return {}
    places, size = live.manifest.numbered(numbers).places.tolist(), live.deal.hand
    holders = live.event.players.filter(
        holding__start__in={*places, *(p - p % size for p in places)}
    )
    at = {place: player for player in holders.defer("marks") for place in player.places}
    return {n: at[place] for n, place in zip(numbers, places, strict=True) if place in at}
