"""Tells a card from before its event was dealt again from a forgery."""

from contextlib import suppress

from django.utils.translation import gettext as _

from games.core.play.claims import find_card
from games.core.refusal import Refusal
from games.files import storage
from games.models import Deal, Event
from games.orders import manifests

# A claim waits while their manifests are read.
_MOST_DEALS_SEARCHED = 10


class OldCard(Refusal):
    code = "old_card"


def refuse_if_old(event: Event, typed: str) -> None:
    """Takes a claim that names none of today's cards."""
    replaced = Deal.objects.filter(event=event).exclude(replaced_at=None).order_by("-replaced_at")
    for deal in replaced[:_MOST_DEALS_SEARCHED]:
        number = None
        with suppress(Refusal, storage.FileLost):
            manifest = manifests.load_cached(deal.manifest_key, deal.manifest_sha256)
            number = int(find_card(manifest, typed).numbers[0])
        if number:
            message = _(
                "Card %(n)s is an old card: the event was dealt again after it was made, "
                "so it no longer counts. Give the player one of the new cards."
            )
            raise OldCard("card", message % {"n": number})
