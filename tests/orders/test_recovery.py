"""Messages are lost and repeated, workers die and storage fails. The order still ends once."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.refusal import Refusal
from games.files import storage
from games.jobs import leases
from games.models import Game, Order, Step
from games.orders import lifecycle, steps
from tests.harness import broker
from tests.harness.orders import cancel, delete_order, order_game, retry
from workers import build, lease_keeper, sweep


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on by a minute, and recovers what is overdue."""

    def wait():
        now = timezone.now() + timedelta(minutes=1)
        monkeypatch.setattr(timezone, "now", lambda: now)
        broker.recover()

    return wait


def status():
    return Order.objects.get().status


def die_holding_first_step():
    broker.lose_messages()
    return steps.claim_next(timezone.now())


def test_a_lost_message_is_sent_again(order, later):
    broker.lose_messages()
    later()
    broker.deliver_all()
    assert status() == "ready"


def test_repeated_messages_do_no_harm(order, stored_files, mailoutbox):
    while tasks := broker.take_messages():
        for task in tasks * 2:
            task()
    assert (status(), len(stored_files()), len(mailoutbox)) == ("ready", 3, 1)


def test_a_held_step_cannot_be_claimed_until_its_lease_lapses(order):
    step, now = die_holding_first_step(), timezone.now()
    assert leases.renew(step, now + leases.LEASE)
    leases.requeue_lapsed(Step, now + leases.LEASE * 1.5)
    assert steps.claim_next(now + leases.LEASE * 2) is None
    leases.requeue_lapsed(Step, now + leases.LEASE * 2)
    assert steps.claim_next(now + leases.LEASE * 2).attempt == 2


def test_a_worker_that_wakes_late_cannot_overwrite_the_result(order, later):
    sleeper = die_holding_first_step()
    later()
    broker.deliver_all()
    result = Step.objects.first().key
    assert not leases.renew(sleeper, timezone.now())
    assert not steps.finish(
        sleeper, storage.store(sleeper, io.BytesIO(b"old")), timezone.now(), lambda: True
    )
    assert (status(), Step.objects.first().key) == ("ready", result)


def test_nine_chance_deaths_do_not_fail_an_order(order, later):
    for _ in range(9):
        assert die_holding_first_step()
        later()
    broker.deliver_all()
    assert status() == "ready"


def test_ten_deaths_fail_the_order_with_a_mail_and_a_retry(order, later, mailoutbox):
    for _ in range(10):
        assert die_holding_first_step()
        later()
    broker.deliver_all()
    assert status() == "failed"
    assert "could not be made" in mailoutbox[0].subject
    assert "broke off again and again" in mailoutbox[0].body
    assert "broke off again and again" in mailoutbox[0].alternatives[0].content

    retry(order)
    broker.deliver_all()
    assert status() == "ready"


def test_a_step_that_keeps_crashing_fails_the_order(order, later, monkeypatch):
    monkeypatch.setattr(build, "_print_volume", lambda *_: 1 / 0)
    for _ in range(3):
        broker.deliver_all()
        later()
    assert status() == "failed"


def test_a_storage_outage_spends_no_attempts(order, later, tmp_path):
    files = tmp_path / "files"
    files.rmdir()
    files.touch()
    for _ in range(5):
        broker.deliver_all()
        later()
    assert status() == "running"
    files.unlink()
    broker.deliver_all()
    assert status() == "ready"


def test_a_lost_manifest_fails_the_order_with_the_reason(order, stored_files):
    broker.deliver_waiting()
    stored_files()[0].unlink()
    broker.deliver_all()
    assert "missing from storage" in Order.objects.get().error


def test_a_worker_that_is_stopped_hands_its_step_back(order, monkeypatch):
    def stopped_midway(step, file, report):
        lease_keeper.stopping.set()
        report(0.5)

    monkeypatch.setattr(build, "_print_volume", stopped_midway)
    broker.deliver_all()
    lease_keeper.stopping.clear()
    assert steps.claim_next(timezone.now()).strikes == 1


def test_deleting_twice_does_no_harm(order):
    delete_order(order)
    delete_order(order)
    with pytest.raises(Refusal, match="just been deleted"):
        cancel(order)


def test_a_volume_lost_before_the_zip_is_made_again_on_retry(game, stored_files):
    order = order_game(game, 2_001)
    while not Step.objects.filter(kind="zip", state="queued").exists():
        broker.deliver_waiting()
    next(file for file in stored_files() if file.name.startswith("cards")).unlink()
    broker.deliver_all()
    assert status() == "failed"
    retry(order)
    broker.deliver_all()
    assert status() == "ready"


def test_a_failed_order_loses_its_pdfs_in_time_but_stays_failed(ready_order, stored_files):
    lifecycle.fail(ready_order, "It broke.", timezone.now())
    sweep.run(timezone.now() + timedelta(days=31))
    assert (status(), [file.suffix for file in stored_files()]) == ("failed", [".npz"])


def test_an_order_outlives_its_game_being_deleted_meanwhile(game):
    Game.objects.all().delete()
    assert order_game(game, 1).game is None
