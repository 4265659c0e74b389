from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.refusal import Refusal
from games.events.ordering import order_again
from games.live import phones
from games.models import Event, Order
from games.orders import lifecycle, manifests
from games.orders.links import Link
from tests.harness import broker
from tests.harness.orders import ORGANISER, cancel, delete_order, placement, retry
from tests.orders.printed import finished, numbers_on, pages_of, pdf_of, top_up
from workers import build


def test_only_the_new_cards_print_and_each_order_rebuilds_its_own(first_of):
    first = first_of(50, 3, rounds=2)
    more = finished(top_up(first, 2))
    last = finished(top_up(more, 1))
    assert [numbers_on(order) for order in (more, last)] == [[7, 8, 9, 10], [11, 12]]
    printed = [pdf_of(order) for order in (first, more)]
    lifecycle.expire_overdue(timezone.now() + timedelta(days=31))
    for order in (first, more):
        retry(order)
    assert [pdf_of(finished(order)) for order in (first, more)] == printed


def test_two_top_ups_that_are_dealt_at_once_do_not_collide(first_of, monkeypatch, stored_files):
    first = first_of(26, 300)
    one, other = top_up(first, 10), top_up(first, 15)
    (deal_one, deal_other), deal = broker.take_messages(), build._deal

    def deal_and_be_overtaken(step, file):
        is_current = deal(step, file)
        monkeypatch.undo()
        with ThreadPoolExecutor() as other_worker:
            other_worker.submit(deal_other).result()
        return is_current

    monkeypatch.setattr(build, "_deal", deal_and_be_overtaken)
    deal_one()
    assert numbers_on(finished(other)) + numbers_on(finished(one)) == list(range(301, 326))
    assert (
        len(
            {
                frozenset(card.flat)
                for card in manifests.current(Event.objects.get(orders=first).deal).cards.squares
            }
        )
        == 325
    )
    assert len(stored_files()) == 9


def test_an_order_not_yet_dealt_has_no_findings_to_look_up(first_of, django_assert_num_queries):
    first = first_of(30, 5)
    waiting = [top_up(first, 5), order_again(first, placement())]
    with django_assert_num_queries(0):
        assert [order.verified for order in waiting] == [[], []]
    assert all(finished(order).verified for order in waiting)


def test_a_sheet_whose_promise_a_release_worded_outlives_a_top_up_that_keeps_it(first_of):
    first = first_of(60, 3, one_winner=True)
    sheet = first.steps.filter(kind="caller")
    sheet.update(verified=["The calling order was screened for ties: with every card in play."])
    assert "The calls were screened" in finished(top_up(first, 1)).verified[-1]
    assert not sheet.get().is_outdated


def test_a_top_up_says_when_one_winner_no_longer_holds(first_of, web):
    first = first_of(25, 25, prizes=["full-house"], one_winner=True)
    assert "screened for ties" in pages_of(first, "caller")[0]
    more = finished(top_up(first, 25))
    assert "no longer give each prize one winner" in more.warnings[-1]
    assert "screened" not in pages_of(more, "caller")[0] + " ".join(finished(first).verified)
    finished(top_up(first, 1))
    for address in (more.get_absolute_url(), first.event.get_absolute_url()):
        assert "some will tie. Draw new calls" in web.get(address).text
    for address in (first.get_absolute_url(), Link(first).url):
        assert "a promise that no longer holds" in web.get(address).text


def test_one_winner_is_not_advised_once_it_is_chosen(first_of, web):
    first = first_of(25, 25, prizes=["full-house"], one_winner=True)
    forecast = f"{first.event.get_absolute_url()}/forecast"
    assert "your draw is one that has none" in web.get(forecast).text
    finished(top_up(first, 25))
    advice = web.get(forecast).text
    assert "these calls bring a tie. Draw new calls." in advice
    assert "one winner" not in advice


def test_nor_when_it_was_chosen_after_the_draw(first_of, web):
    event = first_of(25, 50, prizes=["full-house"]).event
    assert "choose one winner" in web.get(f"{event.get_absolute_url()}/forecast").text
    Event.objects.update(one_winner=True)
    assert "Draw new calls." in web.get(f"{event.get_absolute_url()}/forecast").text


def test_a_cancelled_top_up_takes_its_cards_out_of_play(first_of):
    first = first_of(25, 25, prizes=["full-house"], one_winner=True)
    cancelled = top_up(first, 25)
    broker.deliver_waiting()
    assert not manifests.current(Event.objects.get(orders=first).deal).one_winner
    cancel(cancelled)
    assert (
        len(manifests.current(Event.objects.get(orders=first).deal).cards),
        manifests.current(Event.objects.get(orders=first).deal).one_winner,
    ) == (25, True)
    assert numbers_on(finished(top_up(first, 1))) == [26]
    retry(cancelled)
    assert numbers_on(finished(cancelled)) == list(range(27, 52))


def test_only_the_last_top_up_can_go_by_itself(ready_order, stored_files):
    earlier, later = (finished(top_up(ready_order, 2)) for _ in range(2))
    with pytest.raises(Refusal, match="Delete that one first"):
        delete_order(earlier)
    phones.set_aside(ready_order.event, 14, 15, ORGANISER)
    with pytest.raises(Refusal, match="set aside for them"):
        delete_order(later)
    phones.set_aside(ready_order.event, 14, 14, ORGANISER)
    delete_order(later)
    assert len(manifests.current(Event.objects.get(orders=ready_order).deal).cards) == 14
    delete_order(ready_order)
    assert (Order.objects.count(), stored_files()) == (0, [])


def test_nothing_follows_an_order_that_has_no_cards(order):
    with pytest.raises(Refusal, match="no cards yet"):
        top_up(order, 1)
