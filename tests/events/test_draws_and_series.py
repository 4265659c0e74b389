"""A new calling order, or a week of a series, meets another change half way."""

import pytest
from django.utils import timezone

from games.core.plan import Plan
from games.core.printing.press import Press
from games.core.refusal import Conflict
from games.events import copying, later_orders, ordering, programmes
from games.events.drafts import OrderChoices
from games.files import storage
from games.live import calling
from games.live.live_game import LiveGame
from games.models import Event, Order, Step
from games.orders import lifecycle, lost_files, manifests
from games.orders.links import Link
from tests.harness import broker
from tests.harness.orders import ORGANISER, cancel, delete_order, placement, retry
from tests.web.test_changes_at_once import during
from workers.build import run_next_step

__all__ = ["during"]


@pytest.fixture
def event(ready_order):
    return lambda: Event.objects.get(pk=ready_order.event_id)


def drawn(event):
    """Returns a new calling order whose calls are recorded, and whose sheet is still to come."""
    order = later_orders.reshuffle(event(), placement())
    run_next_step()
    return order


def change(event, act):
    act(LiveGame(event()))


def test_a_second_draw_can_be_cancelled_and_the_first_holds_again(event):
    first = drawn(event)
    broker.deliver_all()
    cancel(drawn(event))
    assert event().deal.draw == 2
    assert len(Link(Order.objects.get(pk=first.pk)).files(timezone.now())) == 1


def test_a_draw_stays_while_a_round_is_played_with_its_calls(event):
    order = drawn(event)
    change(event, calling.call_next)
    for undo in (cancel, delete_order):
        with pytest.raises(Conflict, match="has begun with these calls"):
            undo(order)
    change(event, calling.restart)
    cancel(order)
    assert event().deal.draw == 1


def held_up_draw(event):
    order = drawn(event)
    order.steps.filter(kind=Step.Kind.CALLER).update(state=Step.State.WAITING)
    return order


def rebuild(order):
    Order.objects.filter(pk=order.pk).update(expires_at=timezone.now())
    lifecycle.expire_overdue(timezone.now())
    retry(order)
    broker.deliver_all()


def test_a_draw_stays_once_another_orders_sheet_has_its_calls(event, ready_order):
    order = held_up_draw(event)
    rebuild(ready_order)
    with pytest.raises(Conflict, match="has been handed out"):
        cancel(order)


def test_a_sheet_is_printed_again_if_its_draw_is_cancelled_meanwhile(event, ready_order, during):
    order = held_up_draw(event)
    during(Press, "print_caller_sheet", lambda: cancel(order))
    rebuild(ready_order)
    assert ready_order.steps.get(kind=Step.Kind.CALLER).draw == event().deal.draw == 1


def test_a_lost_draw_is_made_again_until_it_has_been_handed_out(event):
    drawn(event)
    broker.deliver_all()
    order = drawn(event)
    storage.delete(event().deal.manifest_key)
    broker.deliver_all()
    retry(order)
    broker.deliver_all()
    assert (Order.objects.get(pk=order.pk).status, event().deal.draw) == ("ready", 3)

    storage.delete(event().deal.manifest_key)
    loss = lost_files.blocking_retry(Order.objects.get(pk=order.pk))
    assert "the latest draw" in loss.reason


def test_next_week_keeps_the_choices_for_phones(event):
    last_week = event()
    for chosen in (True, False):
        Event.objects.filter(pk=last_week.pk).update(asks_names=chosen, phones_see_calls=not chosen)
        copy = copying.copy_for_next_week(last_week, ORGANISER)
        assert (copy.asks_names, copy.phones_see_calls) == (chosen, not chosen)


def test_two_weeks_that_are_dealt_at_once_share_no_card(event, during):
    weeks = [copying.copy_for_next_week(event(), ORGANISER) for _ in range(2)]
    for week in weeks:
        ordering.order_cards(programmes.draft_of(week), OrderChoices(5), placement(), seed="same")
    during(Plan, "deal", run_next_step)
    broker.deliver_all()
    dealt = [manifests.current(Event.objects.get(pk=week.pk).deal) for week in weeks]
    assert len({card.tobytes() for each in dealt for card in each.cards.squares}) == 10
