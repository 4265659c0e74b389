"""Places the orders that follow an event's first: more cards, the same again, and new calls."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.core import language
from games.core.cards.draw_methods import NoPreparedCalls
from games.core.cards.marking import NobodyCalls
from games.core.cards.ranges import expand
from games.core.cards.runs import without
from games.core.cards.seeds import choose_seed
from games.core.plan import LARGE_PRINT, Plan
from games.core.refusal import Conflict, Refusal
from games.events import holdings
from games.events.deals import DealtAgain, DrawInputs
from games.models import Deal, Event, Holding, Order
from games.models.owned import JustDeleted
from games.orders import manifests
from games.orders.placing import Placement, place

# This is room for every other card of the largest event, as a correction may name them.
LONGEST_NUMBERS = 800_000


class AllBegun(Conflict):
    def __init__(self) -> None:
        message = _("Every round has begun. Start one again first, and it can get new calls.")
        super().__init__("all_begun", message)


def top_up(
    event: Event,
    cards: int,
    placement: Placement,
    *,
    on_phones: bool = False,
) -> Order:
    """Orders so many more cards in every round."""
    if placed := placement.earlier_order(event.workspace_id):
        return placed
    order = following(event, Order.Purpose.TOP_UP)
    order.on_phones, order.design_changes = on_phones, _changes(event)
    plan = order.event.on_cards(order.deal.plan.with_design(order.design_changes))
    plan = replace(plan, cards=cards)
    dealt = order.deal.last_card + sum(each.total for each in coming_top_ups(order.deal))
    if on_phones:
        order.own_warnings = plan.check_dealing(dealt)
    else:
        order.own_warnings = plan.check(dealt) + top_up_warnings(order.event)
    return place(order, plan, placement, lambda: deal_now(order))


def coming_top_ups(deal: Deal) -> list[Order]:
    in_flight = deal.orders.filter(status__in=Order.IN_FLIGHT, last_card=None)
    return list(in_flight.filter(purpose=Order.Purpose.TOP_UP))


def top_up_warnings(event: Event) -> list[str]:
    ties = language.gettext(
        "More cards can bring ties back. If they do, you are told, and a new draw "
        "gives each prize one winner again."
    )
    unsold = language.gettext("The new cards count only once you add them to the cards in play.")
    return [*[ties] * event.one_winner, *[unsold] * (not event.counts_all_printed)]


def reshuffle(event: Event, placement: Placement) -> Order:
    """Orders a new calling order for the rounds that have not begun, and its caller's sheet."""
    if placed := placement.earlier_order(event.workspace_id):
        return placed
    order = following(event, Order.Purpose.RESHUFFLE)
    order.game = None
    if not order.deal.plan.has_calls:
        raise NobodyCalls
    if order.deal.is_sealed:
        raise NoPreparedCalls

    def check() -> None:
        deal_now(order)
        if not DrawInputs.of(order.event).rounds:
            raise AllBegun

    return place(order, replace(order.deal.plan, cards=0), placement, check)


def plan_reprint(
    event: Event,
    numbers: str,
    paper: str = "",
    per_page: int | None = None,
    large_print: bool = False,
) -> Plan:
    manifest = manifests.current(deal := event.ready_deal)
    plan = event.on_cards(deal.plan).with_design(_changes(event, paper, per_page, large_print))
    plan = plan.reprinting(numbers, manifest)
    _require_printable(event, manifest.numbered(expand(plan.reprint or "")).places.tolist())
    plan.check_dealing()
    return plan


def reprint(
    event: Event,
    numbers: str,
    placement: Placement,
    *,
    paper: str = "",
    per_page: int | None = None,
    large_print: bool = False,
) -> Order:
    if placed := placement.earlier_order(event.workspace_id):
        return placed
    order = following(event, Order.Purpose.REPRINT)
    plan = plan_reprint(order.event, numbers, paper, per_page, large_print)
    order.numbers, order.reprinted_by_round = plan.reprint or "", plan.reprinted_by_round
    order.last_card, order.own_warnings = expand(order.numbers)[-1], plan.check()
    order.design_changes = _changes(event, paper, per_page, large_print)

    def check() -> None:
        if deal_now(order).last_card < (order.last_card or 0):
            raise JustDeleted

    return place(order, plan, placement, check)


def unprintable_places(event: Event) -> list[int]:
    """A card on paper that a phone could take, now or later, would have two holders."""
    unprinted = holdings.runs_of(event, Holding.Kind.UNPRINTED)
    free = without(unprinted, holdings.runs_of(event, Holding.Kind.GUEST))
    return [place for run in free for place in run]


def _require_printable(event: Event, places: list[int]) -> None:
    if not {*places}.isdisjoint(unprintable_places(event)):
        message = _("Some of these cards are kept for phones, and never printed. Top up instead.")
        raise Refusal("numbers", message)


def _changes(
    event: Event, paper: str = "", per_page: int | None = None, large_print: bool = False
) -> dict[str, object]:
    """Guests who came after the first order need a line for their names."""
    has_guests = event.guests.exists()
    changes = {"paper": paper, "per_page": per_page, "name_line": has_guests}
    chosen = {name: value for name, value in changes.items() if value}
    return (LARGE_PRINT if large_print else {}) | chosen


def following(event: Event, purpose: Order.Purpose) -> Order:
    """Returns an unsaved order for the event's cards as they are now."""
    event = Event.still_there(event.workspace_id, event.pk)
    deal, same = event.ready_deal, {"workspace_id": event.workspace_id, "name": event.name}
    game_id, seed = deal.original_order.game_id, choose_seed(None)
    return Order(event=event, deal=deal, purpose=purpose, game_id=game_id, seed=seed, **same)


def deal_now(order: Order) -> Deal:
    """Reads the deal again under the lock, since it may have been corrected, replaced or moved."""
    if (deal := Deal.objects.filter(pk=order.deal_id).first()) is None:
        raise JustDeleted
    if deal.replaced_at:
        raise DealtAgain
    event = Event.still_there(order.workspace_id, order.event_id)
    if deal.edition != order.deal.edition:
        order.deal, order.event = deal, event
    return deal
