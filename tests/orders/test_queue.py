"""Whose work goes next, how many messages it takes, and who recovers it."""

import threading
from datetime import timedelta

import pytest
from celery.fixups.django import DjangoWorkerFixup
from celery.signals import task_prerun
from django.db import connection
from django.utils import timezone

from bingo_site.accounts.models import User
from bingo_site.celery import app
from games.jobs import dispatch
from games.models import Game, Order, Step
from games.orders import steps, turns
from tests.harness import broker
from tests.harness.orders import order_game
from workers import build, heartbeat, quarantine
from workers.clock import Clock


@pytest.fixture
def place(site):
    def for_account(name, cards=3, rounds=1):
        owner = User.objects.for_email(f"{name}@example.org")
        game = Game.objects.create(workspace=owner.workspace, name=name, kind="75")
        return order_game(game, cards, rounds)

    return for_account


def take_turns(count, monkeypatch):
    """Runs so many steps, and returns the order of each."""
    served, attempt = [], build._attempt
    monkeypatch.setattr(build, "_attempt", lambda s, r: (served.append(s.order), attempt(s, r)))
    for _ in range(count):
        build.run_next_step()
    return served


def test_accounts_take_turns_and_each_small_order_is_finished_in_its_turn(place, monkeypatch):
    a1, a2, a3, b1, b2, c1 = (place(name) for name in "aaabbc")
    assert take_turns(18, monkeypatch) == [o for o in (a1, b1, c1, a2, b2, a3) for _ in range(3)]


def test_a_short_front_of_the_queue_keeps_the_turns_and_passes_over_orders_that_wait(
    place, monkeypatch
):
    monkeypatch.setattr(turns, "_WORKSPACES_AT_THE_FRONT", 2)
    d1, a1, c1, a2, b1, d2, e1, f1 = (place(name) for name in "dacabdef")
    later = timezone.now() + timedelta(hours=1)
    Step.objects.filter(order__in=[e1, f1]).update(claimable_at=later)
    assert take_turns(18, monkeypatch) == [o for o in (d1, a1, c1, b1, d2, a2) for _ in range(3)]


def test_a_newcomer_waits_for_no_more_of_a_large_order_than_the_step_in_hand(place, monkeypatch):
    large, _behind = place("a", 100, 41), place("a", 100, 41)
    assert take_turns(2, monkeypatch) == [large] * 2
    small = place("b")
    assert take_turns(4, monkeypatch) == [small] * 3 + [large]


def test_large_orders_of_two_accounts_alternate(place, monkeypatch):
    one, other = place("a", 2_001), place("b", 2_001)
    assert take_turns(4, monkeypatch) == [one, other] * 2


def test_a_small_order_passes_its_own_accounts_large_one(place, monkeypatch):
    large = place("a", 4_001)
    take_turns(1, monkeypatch)
    small = place("a")
    assert take_turns(4, monkeypatch) == [small] * 3 + [large]


@pytest.fixture
def ticking(site, monkeypatch):
    """A clock, and a function that lets it tick so many times, so many seconds apart."""
    clock = Clock(["orders", "mail"])

    def tick(times, seconds=1):
        for _ in range(times):
            now = timezone.now() + timedelta(seconds=seconds)
            monkeypatch.setattr(timezone, "now", lambda now=now: now)
            clock.tick()

    return tick


def test_a_backlog_gets_one_message_a_job_however_long_it_waits(place, ticking):
    for name in "abcde":
        place(name)
    broker.lose_messages()
    ticking(30)
    assert (dispatch.waiting_in("orders"), dispatch.waiting_in("sweep")) == (5, 1)
    broker.deliver_all()
    assert {order.status for order in Order.objects.all()} == {"ready"}


def test_a_dead_workers_step_is_free_again_within_eleven_seconds(order, ticking):
    steps.claim_next(timezone.now())
    ticking(9)
    assert Step.objects.first().state == "running"
    ticking(2)
    assert (Step.objects.first().state, heartbeat.is_beating()) == ("queued", True)


def test_after_a_stall_a_healthy_worker_has_time_to_renew(order, ticking):
    ticking(5)
    steps.claim_next(timezone.now())
    ticking(1, seconds=3_600)
    ticking(2)
    assert Step.objects.first().state == "running"
    ticking(1)
    assert Step.objects.first().state == "queued"


def test_a_step_that_broke_off_before_waits_to_run_alone():
    events = []

    def suspect():
        with quarantine.admission() as enter:
            enter(True)
            events.append("suspect")

    with quarantine.admission() as enter:
        enter(False)
        thread = threading.Thread(target=suspect)
        thread.start()
        thread.join(0.2)
        events.append("other")
    thread.join()
    assert events == ["other", "suspect"]


def test_a_worker_keeps_its_database_connection_until_it_is_stale(site):
    fixup, task = DjangoWorkerFixup(app), app.tasks[dispatch.RUN_STEP]
    # An earlier test's connection may be near the end of its life.
    connection.close()
    connection.ensure_connection()
    first = connection.connection
    fixup.on_task_postrun(task)
    task_prerun.send(task)
    assert connection.connection is first
    connection.close_at = 0
    task_prerun.send(task)
    assert connection.connection is None
