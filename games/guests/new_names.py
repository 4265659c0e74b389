"""Finds the printed cards that lack the name that their guest has now."""

from django.db.models import Min
from django.utils.translation import gettext as _

from games.core.cards.ranges import as_ranges, expand
from games.core.refusal import Conflict
from games.events import holdings, later_orders
from games.models import Event, Holding, Order
from games.orders.placing import Placement

_NEVER_MADE = (Order.Status.FAILED, Order.Status.CANCELLED)


def count(event: Event) -> int:
    """Counts the guests."""
    return len(_cards_by_guest(event))


def numbers(event: Event) -> str:
    """Names the cards as a reprint takes them."""
    return as_ranges((number for own in _cards_by_guest(event) for number in own), "-")


def reprint(event: Event, placement: Placement, with_the_rest: bool = False) -> Order:
    """With the rest, one file holds every printed card."""
    if not (wanted := numbers(event)):
        raise Conflict("nothing_to_print", _("Every guest’s card has their name already."))
    deal = event.ready_deal
    if with_the_rest and deal.per_book:
        places = (place for run in holdings.printed_places(event) for place in run)
        wanted = "books " + as_ranges({place // deal.per_book + 1 for place in places}, "-")
    elif with_the_rest:
        wanted = ", ".join(each.numbers for each in deal.dealing_orders() if each.prints_cards)
    return later_orders.reprint(event, wanted, placement)


def _cards_by_guest(event: Event) -> list[list[int]]:
    """A card has its name once a reprint of it has been ordered since the name changed."""
    named = event.holdings.filter(kind=Holding.Kind.GUEST).exclude(player=None)
    since = named.aggregate(first=Min("named_at"))["first"] if event.has_cards else None
    if since is None:
        return []
    deal, paper = event.ready_deal, holdings.printed_places(event)
    reprints = deal.orders.filter(purpose=Order.Purpose.REPRINT, created_at__gt=since)
    made = reprints.exclude(status__in=_NEVER_MADE).order_by("created_at")
    printed_at = {
        number: at
        for ranges, at in made.values_list("numbers", "created_at")
        for number in expand(ranges)
    }
    dealing, found = deal.dealing_orders(), []
    for start, stop, at in named.exclude(named_at=None).values_list("start", "stop", "named_at"):
        own = [n for place in range(start, stop) for n in _numbers_at(place, dealing)]
        lacks_name = at and any(printed_at.get(number, at) <= at for number in own)
        if lacks_name and any(start in run for run in paper):
            found.append(own)
    return found


def _numbers_at(place: int, dealing: list[Order]) -> range:
    """Each order numbers its own cards round by round."""
    order = next(each for each in dealing if place in each.places)
    first = order.places.start * order.rounds + place - order.places.start + 1
    return range(first, first + order.total, order.cards)
