"""Finds the cards that an event must not repeat."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from games.core.cards.manifest import Manifest
from games.core.language import gettext as _
from games.files import storage
from games.models import Deal, Event
from games.models.event import NoCardsYet
from games.models.owned import JustDeleted
from games.orders import manifests

# That is ten years of a weekly night for a thousand cards, and it bounds a worker's memory.
_MOST_CARDS = 500_000


def deals_of(event: Event) -> list[Deal]:
    """Returns the deals of its series' other events that have cards, the latest first."""
    deals = Deal.objects.filter(pk__in=_others(event).values("deal")).exclude(manifest_key="")
    return list(deals.select_related("event").order_by("-event__created_at"))


def has_no_more_cards(event: Event, deals: Sequence[Deal]) -> bool:
    """Locks the series, so that of two weeks that are dealt at once, the second sees the first."""
    series = Event.objects.filter(Q(pk=event.pk) | Q(pk__in=_others(event).values("pk")))
    list(series.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return {deal.manifest_key for deal in deals_of(event)} <= {deal.manifest_key for deal in deals}


def cards_to_avoid(deals: Sequence[Deal]) -> tuple[list[Manifest], list[str]]:
    """Returns their manifests, and a warning if some had to be left out."""
    found, left_out, cards = [], [], 0
    for other in deals:
        try:
            if (cards := cards + other.last_card) <= _MOST_CARDS:
                found.append(manifests.current(other))
                continue
        except storage.FileLost:
            pass
        except (JustDeleted, NoCardsYet):
            continue
        left_out.append(other.event.name)
    if not left_out:
        return found, []
    warning = _(
        "The cards of “{name}” could not be compared, since they are lost or the series is too "
        "long. Some may come again.",
        name=left_out[0],
    )
    return found, [warning]


def _others(event: Event) -> QuerySet[Event]:
    """Events that avoid this one count too, or its top-up could repeat their cards."""
    links = Event.avoid.through.objects
    earlier = links.filter(from_event=event).values("to_event")
    later = links.filter(to_event=event).values("from_event")
    return Event.objects.filter(Q(pk__in=earlier) | Q(pk__in=later), workspace=event.workspace_id)
