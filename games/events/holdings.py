"""Says who has which of an event's places. Whoever changes that holds the event's lock."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.db.models import F, Max, Min, QuerySet, Sum
from django.utils import timezone

from games.core.cards.runs import merged, without
from games.core.cards.sorting import by_group
from games.core.play import entries
from games.models import (
    Award,
    Claim,
    Deal,
    Event,
    Holding,
    Invitation,
    LogEntry,
    Order,
    Player,
    Proof,
)
from games.models.log import SITE

Kind = Holding.Kind


def runs_of(event: Event, *kinds: str) -> list[range]:
    rows = Holding.objects.filter(event=event.pk, kind__in=kinds).values_list("start", "stop")
    return merged(range(*row) for row in rows)


def printed_places(event: Event) -> list[range]:
    """Returns the places that are meant for paper."""
    dealt = range(event.deal.places if event.deal else 0)
    return without([dealt], runs_of(event, *Holding.FOR_PHONES))


def places_for_phones(event: Event) -> list[range]:
    """Returns those that phones have taken, or still can."""
    return without(runs_of(event, *Holding.FOR_PHONES), runs_of(event, Kind.GUEST, Kind.SOLD))


def free_places(event: Event, kind: str) -> Iterator[range]:
    """Yields what can be given to a guest, a phone or a buyer. No place comes from elsewhere."""
    size, source = 1, runs_of(event, *Holding.FOR_PHONES)
    if kind != Kind.PHONE and event.deal:
        # Where nothing is printed, guests have the same cards as phones.
        size, source = event.deal.hand, printed_places(event) or runs_of(event, Kind.UNPRINTED)
        if kind == Kind.SOLD:
            source = _ready_places(event.deal)
        source = without(source, runs_of(event, Kind.HANDED_OUT))
    for run in without(source, _held_within(event, source)):
        first_book = -(-run.start // size) * size
        yield from (range(n, n + size) for n in range(first_book, run.stop - size + 1, size))


def give(
    event: Event, kind: str, pairs: Iterable[tuple[Player, range]], are_new: bool = False
) -> None:
    """Where only the cards that were handed out count, a guest's new ones are among them.

    Unless the cards `are_new`, they have been printed without this guest's name.
    """
    named_at = timezone.now() if kind == Kind.GUEST and not are_new else None
    rows = [
        Holding(event=event, kind=kind, player=who, start=at.start, stop=at.stop, named_at=named_at)
        for who, at in pairs
    ]
    Holding.objects.bulk_create(rows)
    if kind == Kind.GUEST and not event.counts_all_printed:
        given = (range(row.start, row.stop) for row in rows)
        add(event, Kind.HANDED_OUT, without(given, runs_of(event, *Holding.FOR_PHONES)))


def add(event: Event, kind: str, runs: Iterable[range], round_index: int | None = None) -> None:
    Holding.objects.bulk_create(
        Holding(event=event, kind=kind, start=run.start, stop=run.stop, round_index=round_index)
        for run in runs
    )


def take_out_of_play(event: Event, places: range) -> None:
    """These places no longer count as handed out."""
    for row in overlapping(event, places).filter(kind=Kind.HANDED_OUT):
        add(event, row.kind, without([range(row.start, row.stop)], [places]), row.round_index)
        row.delete()


def count_only_those_held(event: Event) -> None:
    """With the first sale, the printed cards that nobody has leave play."""
    if event.counts_all_printed:
        event.counts_all_printed = False
        of_guests = event.holdings.filter(kind=Kind.GUEST).exclude(player=None)
        held = merged(range(row.start, row.stop) for row in of_guests)
        add(event, Kind.HANDED_OUT, without(held, runs_of(event, *Holding.FOR_PHONES)))


def handed_out_by_hand(event: Event) -> list[range]:
    """Returns the places that someone typed in, apart from those of guests."""
    return without(runs_of(event, Kind.HANDED_OUT), runs_of(event, Kind.GUEST))


def count_all_again(event: Event) -> None:
    """The sales that took the other cards out of play are void, and there will be no more."""
    if not handed_out_by_hand(event):
        event.holdings.filter(kind=Kind.HANDED_OUT).delete()
        Event.objects.filter(pk=event.pk).update(counts_all_printed=True)


def take_back_sold(event: Event, buyer: Player | None, runs: list[range]) -> None:
    """Whoever buys these books next starts afresh, and the buyer keeps all else."""
    rows = event.holdings.filter(kind=Kind.SOLD, start__in=[run.start for run in runs])
    if buyer:
        lock_players(own := Player.objects.filter(pk=buyer.pk))
        cards = [n + 1 for run in numbers_of(event.ready_deal, list(rows)) for n in run]
        Proof.objects.filter(player=buyer, card__in=cards).delete()
        _close_finishes(own, winners__card__in=cards)
        buyer.claims.filter(card__in=cards, round__withdrawn_at=None).update(player=None)
    rows.delete()


def overlapping(event: Event, places: range) -> QuerySet[Holding]:
    return Holding.objects.filter(event=event.pk, start__lt=places.stop, stop__gt=places.start)


def seat_guests(event: Event, on_new_cards: bool = False) -> int:
    """Seats those who wait, group by group, and returns how many are left."""
    waiting = list(event.guests.filter(holding=None).order_by("pk"))
    in_order = [waiting[n] for n in by_group([(guest.group, guest.name) for guest in waiting])]
    places = list(islice(free_places(event, Kind.GUEST), len(waiting)))
    give(event, Kind.GUEST, zip(in_order, places, strict=False), on_new_cards)
    return len(waiting) - len(places)


def seat_phones(event: Event) -> None:
    """A phone lacks a place only while its event is being dealt again."""
    if waiting := list(event.phones.filter(holding=None).order_by("pk")):
        give(event, Kind.PHONE, zip(waiting, free_places(event, Kind.PHONE), strict=False))


def unseat(guests: QuerySet[Player]) -> None:
    """They wait for other cards."""
    forget_cards(guests)
    Holding.objects.filter(player__in=guests).update(player=None)


def forget_cards(players: QuerySet[Player]) -> None:
    """Their cards are about to be others. Those who were mailed are owed a mail about them."""
    lock_players(players)
    sent = Invitation.objects.filter(player__in=players, state=Invitation.State.DONE)
    sent.update(is_outdated=True)
    players.update(marks={})
    Proof.objects.filter(player__in=players).delete()
    _close_finishes(players)
    # A claim must not wait under their name for a card that someone else may get.
    Claim.objects.filter(player__in=players, round__withdrawn_at=None).update(player=None)


def release_from(event: Event, place: int) -> None:
    """The places from this one on no longer exist."""
    unseat(event.guests.filter(holding__start__gte=place))
    event.holdings.filter(start__gte=place).delete()
    event.holdings.filter(stop__gt=place).update(stop=place)


def lock_players(players: QuerySet[Player]) -> None:
    """A tap holds only its player's lock, so it is saved either before this or after it."""
    list(Player.objects.filter(pk__in=players.values("pk")).select_for_update().values_list("pk"))


def remove_players(players: QuerySet[Player]) -> None:
    """A phone's place is free again, and a guest's is not."""
    lock_players(players)
    _close_finishes(players)
    Holding.objects.filter(player__in=players, kind=Kind.PHONE).delete()
    players.delete()


def _close_finishes(players: QuerySet[Player], **which: object) -> None:
    """They stay in the results, but whoever gets one of these cards next has finished nothing."""
    finishes = Award.objects.filter(
        is_finish=True,
        is_closed=False,
        winners__player__in=players,
        round__withdrawn_at=None,
        attempt=F("round__attempt"),
        **which,
    )
    rows = list(finishes.values_list("event", "round__index", "winners__card", "pattern"))
    removals = ((pk, entries.FinishRemoved(n + 1, card, name)) for pk, n, card, name in rows)
    stored = ((pk, entries.to_stored(entry)) for pk, entry in removals)
    LogEntry.objects.bulk_create(
        LogEntry(event_id=pk, role=SITE.role, kind=kind, details=details)
        for pk, (kind, details) in stored
    )
    if rows:
        finishes.update(is_closed=True)


def names_by_place(event: Event) -> dict[int, tuple[str, str]]:
    """Returns the name and the group for each place that a guest holds."""
    rows = Player.objects.filter(event=event.pk, holding__kind=Kind.GUEST)
    held = rows.values_list("holding__start", "holding__stop", "name", "group")
    return {n: (name, group) for start, stop, name, group in held for n in range(start, stop)}


def numbers_of(deal: Deal, rows: list[Holding]) -> list[range]:
    """Each order numbers its own cards round by round. These runs count from 0."""
    found = []
    dealing = deal.orders.filter(purpose__in=[Order.Purpose.FIRST, Order.Purpose.TOP_UP])
    for last, cards in dealing.exclude(last_card=None).values_list("last_card", "cards"):
        before = (last or 0) - cards * deal.rounds
        first = before // deal.rounds
        for row in rows:
            low, high = max(row.start - first, 0), min(row.stop - first, cards)
            rounds = range(deal.rounds) if row.round_index is None else [row.round_index]
            found += [range(before + n * cards + low, before + n * cards + high) for n in rounds]
    return found


def _ready_places(deal: Deal) -> list[range]:
    """A top-up's cards can still be withdrawn until its files are ready."""
    return merged(
        order.places for order in deal.dealing_orders() if order.ready_at or order.is_first
    )


def _held_within(event: Event, runs: list[range]) -> Iterator[range]:
    """Places go in order, so a hall that joins reads them one by one only if there is a gap."""
    for run in runs:
        held = overlapping(event, run).filter(kind__in=Holding.OF_PLAYERS)
        low, high, size = held.aggregate(
            low=Min("start", default=0),
            high=Max("stop", default=0),
            size=Sum("stop", default=0) - Sum("start", default=0),
        ).values()
        spans = [(low, high)] if size == high - low else held.values_list("start", "stop")
        yield from (range(*span) for span in spans)
