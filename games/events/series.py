"""Finds the cards that an event must not repeat."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.cards.manifest import Manifest
from games.files import storage
from games.models import Event
from games.orders import manifests

# That is ten years of a weekly night for a thousand cards, and it bounds a worker's memory.
_MOST_CARDS = 500_000


def cards_to_avoid(event: Event) -> tuple[list[Manifest], list[str]]:
    """Returns manifests, the latest first, and a warning if some had to be left out.

    Events that avoid this one count too, or its top-up could repeat their cards.
    """
    related = Event.objects.filter(Q(avoided_by=event) | Q(avoid=event)).exclude(manifest_key="")
    found, left_out, cards = [], [], 0
    for other in related.distinct().order_by("-created_at"):
        try:
            if (cards := cards + other.last_card) <= _MOST_CARDS:
                found.append(manifests.load(other.manifest_key, other.manifest_sha256))
                continue
        except storage.FileLost:
            pass
        left_out.append(other.name)
    warning = _(
        "The cards of “%(name)s” could not be compared, since they are lost or the series is too "
        "long. Some may come again."
    )
    return found, [warning % {"name": name} for name in left_out[:1]]
