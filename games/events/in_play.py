"""Says which of an event's cards take part: those that were sold, and those that phones took."""

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.cards.manifest import CardMask, Cards, Manifest
from games.cards.programme import said_of_rounds
from games.cards.ranges import expand, select_cards
from games.models import Event, Player
from games.orders.dealt_cards import DrawInputs
from games.play.screening import tied_rounds


def mask_of(event: Event, manifest: Manifest) -> CardMask | None:
    """Returns None while nobody has said that any card is left out."""
    return _mask(event, manifest.cards, event.phones) if event.sold or event.phone_places else None


def numbers_among(event: Event, cards: Cards) -> set[int]:
    """Asks about a few cards, without reading every player."""
    if not event.sold and not event.phone_places:
        return set(cards.numbers.tolist())
    phones = event.phones.filter(place__in=cards.places.tolist())
    return set(cards.numbers[_mask(event, cards, phones)].tolist())


def _mask(event: Event, cards: Cards, phones: QuerySet[Player]) -> CardMask:
    aside = event.phone_places
    sold = np.isin(cards.numbers, expand(event.sold)) if event.sold else True
    for_phones = (cards.places >= aside.start) & (cards.places < aside.stop)
    taken = np.array(phones.values_list("place", flat=True) if aside else [])
    mask: CardMask = (sold & ~for_phones) | np.isin(cards.places, taken)
    return mask


def set_sold(event: Event, manifest: Manifest, typed: str | None) -> None:
    """Takes numbers as a reprint does, or nothing for all. Call it within `calling.changing`."""
    event.sold_as_typed = " ".join((typed or "").split())
    event.sold = (
        event.sold_as_typed and select_cards(event.sold_as_typed, manifest, to_print=False).ranges
    )


def counts_by_round(event: Event, manifest: Manifest) -> list[int]:
    mask, rounds = mask_of(event, manifest), manifest.cards.rounds
    counted = np.bincount(rounds if mask is None else rounds[mask], minlength=len(manifest.rounds))
    return list(counted.tolist())


def warnings_about_ties(event: Event, manifest: Manifest) -> list[str]:
    """Calls that were screened for some cards may tie among others, even among fewer."""
    if not manifest.one_winner:
        return []
    tied = tied_rounds(manifest, DrawInputs.of(event).rounds, mask_of(event, manifest))
    warning = _(
        "The calls were screened for other cards than are now in play, and will bring a tie. "
        "Draw new calls."
    )
    return [said_of_rounds(warning, manifest.programme, tied)] if tied else []
