"""Makes the panels of an event's page that offer corrections, and that tell of those made."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from games.core.cards.ranges import expand
from games.core.corrections.changes import Change
from games.corrections import saved_edits
from games.corrections.drafts import not_on_the_cards
from games.corrections.wording import Line, lines_of
from games.events import holdings
from games.models import Event, Order
from games.web.panels import Panel

_MOST_LINES, _MOST_EDITIONS = 4, 10
# Whoever has just made a correction looks for it, also while a game is under way.
_SHOWN_OPEN_FOR = timedelta(minutes=10)


class _Edition(NamedTuple):
    order: Order
    lines: list[Line]
    more: int
    changed: int


def offer(request: HttpRequest, event: Event) -> Panel | None:
    """Tells of edits to the event, its games or its lists that the cards do not show."""
    under_way = event.orders.filter(status__in=Order.IN_FLIGHT).only("purpose", "redeal", "event")
    if not event.has_cards or any(order.overtakes_others for order in under_way):
        return None
    edits, own = saved_edits.of(event), not_on_the_cards(event)
    if not (edits.changes or edits.to_deal_again or own):
        return None
    lines, more = _first_lines(event, [*edits.changes, *own])
    context = {"lines": lines, "more": more, "is_of_saved_games": bool(edits.changes)}
    games = {"to_deal_again": list(edits.to_deal_again.items())}
    return Panel("corrections/offer.html", context | games, opens_section=True)


def editions(request: HttpRequest, event: Event) -> Panel | None:
    if not (event.deal and event.deal.edition > 1):
        return None
    made = event.deal.orders.exclude(made_edition=None).order_by("-made_edition")
    has_paper = bool(holdings.printed_places(event))
    rows = [
        _Edition(
            order,
            *_first_lines(event, order.changes),
            len(expand(order.changed)) if has_paper and order.changed else 0,
        )
        for order in made[:_MOST_EDITIONS]
    ]
    all_changed = any(each.changed for each in rows[1:])
    context = {"latest": rows[0], "earlier": rows[1:], "all_changed": all_changed}
    is_new = timezone.now() - rows[0].order.created_at < _SHOWN_OPEN_FOR
    return Panel("corrections/editions.html", context, opens_section=is_new)


def _first_lines(event: Event, changes: Sequence[Change]) -> tuple[list[Line], int]:
    """Returns those of the first few changes, and the number of the others."""
    labels = [each.banner.label for each in event.ready_deal.plan.rounds]
    first = islice(changes, _MOST_LINES)
    return [line for each in first for line in lines_of(each, labels)], len(changes[_MOST_LINES:])
