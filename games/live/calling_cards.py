"""Prints an event's calling cards on demand. A file holds one deck, which bounds the work."""

import io
from datetime import datetime

from django.utils.translation import gettext as _

from games import quotas
from games.core.cards.marking import NobodyCalls
from games.core.printing.sheets.calling_cards import CallingCardSize, print_calling_cards
from games.core.printing.sheets.calling_decks import CallingDeck, calling_decks
from games.files import pictures
from games.models import Event
from games.orders import manifests

# They are drawn in a web process, which an account must not keep busy.
CARDS_AN_HOUR = 50_000


def decks_of(event: Event) -> list[CallingDeck]:
    return calling_decks(manifests.cached(deal := event.ready_deal), deal.plan.looks)


def deck_of(event: Event, round_number: int) -> CallingDeck:
    decks = decks_of(event)
    index = decks[0].manifest.round_index(round_number)
    if not (deck := next((deck for deck in decks if index in deck.rounds), None)):
        raise NobodyCalls
    return deck


def as_pdf(event: Event, deck: CallingDeck, size: CallingCardSize, *, now: datetime) -> bytes:
    what = _("calling cards an hour")
    quotas.spend(
        quotas.key_of("calling-cards", event.workspace_id),
        CARDS_AN_HOUR,
        quotas.HOUR,
        what,
        now,
        len(deck),
    )
    file = io.BytesIO()
    print_calling_cards([deck], event.ready_deal.plan.title, size, pictures.OnDemand(), file)
    return file.getvalue()
