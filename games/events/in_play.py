"""Works out from an event's holdings which of its cards take part."""

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from games.core import language
from games.core.cards import runs
from games.core.cards.manifest import CardMask, Cards, Manifest
from games.core.cards.programme import said_of_rounds
from games.core.cards.ranges import expand, select_cards
from games.core.play.screening import tied_rounds
from games.events import holdings
from games.events.deals import DrawInputs
from games.models import Event, Holding, LogEntry
from games.models.log import Actor
from games.orders import manifests

Kind = Holding.Kind
# What is typed is far shorter, but each late guest can add a number for every round.
LONGEST_NUMBERS = 50_000


def mask_of(event: Event, cards: Cards) -> CardMask | None:
    """Returns None while every card counts.

    A printed card counts unless only others were sold or handed out. One for phones counts once it
    is held.
    """
    span = range(int(cards.places.min()), int(cards.places.max()) + 1)
    rows = holdings.overlapping(event, span).values_list("kind", "round_index", "start", "stop")
    unnamed = list(rows.exclude(kind__in=[Kind.GUEST, Kind.PHONE]))
    if event.counts_all_printed and not unnamed:
        return None
    counts = np.full((cards.rounds.max() + 1, span.stop), event.counts_all_printed)
    for_phones, held = np.zeros((2, span.stop), bool)
    for kind, index, start, stop in unnamed:
        if kind == Kind.HANDED_OUT:
            counts[slice(None) if index is None else slice(index, index + 1), start:stop] = True
        elif kind == Kind.SOLD:
            counts[:, start:stop] = held[start:stop] = True
        else:
            for_phones[start:stop] = True
    if for_phones.any():
        for _kind, _index, start, stop in rows.exclude(player=None):
            held[start:stop] = True
    mask: CardMask = np.where(for_phones, held, counts)[cards.rounds, cards.places]
    return mask


def numbers_among(event: Event, cards: Cards) -> set[int]:
    mask = mask_of(event, cards)
    return set((cards.numbers if mask is None else cards.numbers[mask]).tolist())


def hand_out(event: Event, typed: str | None, by: Actor) -> None:
    """Only these printed cards now count, beside any that were sold at the door.

    It takes numbers as a reprint does. With none, all count until there has been a sale.
    """
    typed = " ".join((typed or "").split())
    # Storage may be slow, so the manifest is fetched before the lock is taken.
    manifests.cached(event.ready_deal)
    with event.changing(by, LogEntry.Kind.HANDED_OUT, numbers=typed) as event:
        manifest = manifests.cached(event.ready_deal)
        event.holdings.filter(kind=Kind.HANDED_OUT).delete()
        event.counts_all_printed = not (typed or event.standing_sales.exists())
        if typed:
            _add_handed_out(event, manifest, select_cards(typed, manifest, to_print=False).ranges)
        holdings.seat_guests(event)


def _add_handed_out(event: Event, manifest: Manifest, numbers: str) -> None:
    cards, deal = manifest.numbered(expand(numbers)), event.ready_deal
    chosen = np.zeros((deal.rounds, deal.places), bool)
    chosen[cards.rounds, cards.places] = True
    for run in holdings.runs_of(event, Kind.UNPRINTED, Kind.SOLD):
        chosen[:, run.start : run.stop] = False
    holdings.add(event, Kind.HANDED_OUT, _runs_in(in_all := np.logical_and.reduce(chosen)))
    for index, own in enumerate(chosen & ~in_all):
        holdings.add(event, Kind.HANDED_OUT, _runs_in(own), index)


def handed_out(event: Event, in_books: bool = True) -> str | None:
    """Returns what `hand_out` would take to leave things as they are. It needs no storage."""
    if event.counts_all_printed or not (deal := event.deal):
        return None
    rows = list(event.holdings.filter(kind__in=Holding.IN_THE_ROOM))
    places, size = runs.merged(range(row.start, row.stop) for row in rows), deal.per_book
    is_whole = size and not any(run.start % size or run.stop % size for run in places)
    if in_books and is_whole and rows and all(row.round_index is None for row in rows):
        books = runs.as_text(range(run.start // size, run.stop // size) for run in places)
        return language.gettext("books {n}", n=books)
    return runs.as_text(holdings.numbers_of(deal, rows))


def guests_left_out(event: Event) -> int:
    """Counts the guests who hold a printed card that is in play in no round."""
    if event.counts_all_printed:
        return 0
    counted = holdings.runs_of(event, Kind.HANDED_OUT, *Holding.FOR_PHONES)
    places = event.guests.exclude(holding=None).values_list("holding__start", flat=True)
    return sum(not any(place in run for run in counted) for place in places)


def counts_by_round(event: Event, manifest: Manifest) -> list[int]:
    mask, rounds = mask_of(event, manifest.cards), manifest.cards.rounds
    counted = np.bincount(rounds if mask is None else rounds[mask], minlength=len(manifest.rounds))
    return list(counted.tolist())


def warnings_about_ties(event: Event, manifest: Manifest) -> list[str]:
    """Calls that were screened for some cards may tie among others, even among fewer."""
    if not manifest.one_winner:
        return []
    tied = tied_rounds(manifest, DrawInputs.of(event).rounds, mask_of(event, manifest.cards))
    warning = _(
        "The calls were screened for other cards than are now in play, and will bring a tie. "
        "Draw new calls."
    )
    return [said_of_rounds(warning, manifest.programme, tied)] if tied else []


def _runs_in(chosen: NDArray[np.bool_]) -> list[range]:
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).tolist()
    return list(map(range, edges[::2], edges[1::2]))
