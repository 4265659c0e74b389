import os
import shutil
import signal

from tests.faults.traps import (
    TRAPPED_BINGO,
    assert_delivered_once,
    hold_at,
    hold_at_every_point,
    let_time_pass,
    place,
    release,
    steps_done,
)
from tests.harness.processes import wait_for
from tests.harness.sites import embedded_site


def test_killed_pool_children_are_made_up_for_while_a_slow_one_is_left_alone(stack):
    """With the real leases: the slow step outlasts the time in which the others are recovered."""
    with stack.role("worker", "--concurrency", 6):
        slow, orders = hold_at(stack, "dealing"), hold_at_every_point(stack)
        for order in orders:
            os.kill(order["held_by"], signal.SIGKILL)
        for order in orders:
            assert_delivered_once(stack, order)
        release(stack, slow)
        assert_delivered_once(stack, slow)
        assert {attempt for _, attempt in steps_done(stack, slow)} == {"1"}


def test_a_whole_worker_is_killed(stack):
    with stack.role("worker", "--concurrency", 5) as worker:
        orders = hold_at_every_point(stack)
        os.killpg(worker.pid, signal.SIGKILL)
    with stack.role("worker", "--concurrency", 2):
        let_time_pass(stack)
        for order in orders:
            assert_delivered_once(stack, order)


def test_all_of_bingo_serve_is_killed_and_a_copy_of_its_folder_carries_on(tmp_path):
    with embedded_site(tmp_path, TRAPPED_BINGO) as site:
        orders = hold_at_every_point(site)
        os.killpg(site.process.pid, signal.SIGKILL)
    with embedded_site(
        shutil.copytree(tmp_path, tmp_path.with_suffix(".copy")), TRAPPED_BINGO
    ) as site:
        let_time_pass(site)
        for order in orders:
            assert_delivered_once(site, order)


def test_a_paused_worker_that_wakes_overwrites_nothing(stack, worker):
    order = hold_at(stack, "rendering")
    os.kill(order["held_by"], signal.SIGSTOP)
    path = f"orders/{order['id']}"
    wait_for(lambda: let_time_pass(stack) or stack.api(path)["files"], "a rerun", every=4)
    result = stack.stored_keys(order)
    release(stack, order)
    os.kill(order["held_by"], signal.SIGCONT)
    late = f"order={order['id']} step=cards/1 attempt=1 was cancelled or taken over"
    wait_for(lambda: late in stack.log.read_text(), "the sleeper to give up")
    assert stack.stored_keys(order) == result
    assert_delivered_once(stack, order)


def assert_poison_fails_alone(site, bystander):
    poison = place(site, seed="poison")
    # If the bystander's lease ended first, it would be run again alone, and wait for its own trap.
    wait_for(lambda: site.api(f"orders/{poison['id']}")["status"] != "queued", "the first attempt")

    def failed():
        # After its second death, the rest of its many chances are skipped.
        guilty = "order_id IN (SELECT id FROM games_order WHERE seed = 'poison')"
        site.run_sql(f"UPDATE games_step SET strikes = 10 WHERE strikes = 2 AND {guilty}")
        let_time_pass(site)
        return site.api(f"orders/{poison['id']}")["status"] == "failed"

    wait_for(failed, "the last attempt", every=2)
    assert "again and again" in wait_for(lambda: site.mails_with(poison), "the mail")[0].as_string()
    release(site, bystander)
    assert site.finished(bystander)["status"] == "ready"


def test_a_job_that_kills_its_process_fails_and_holds_nobody_up(stack, worker):
    assert_poison_fails_alone(stack, hold_at(stack, "rendering"))


def test_a_job_that_kills_the_embedded_worker_takes_no_other_order_with_it(tmp_path):
    with embedded_site(tmp_path, TRAPPED_BINGO) as site:
        assert_poison_fails_alone(site, hold_at(site, "rendering"))


def test_sigterm_finishes_the_step_in_hand_and_ends_cleanly(stack, worker):
    order = hold_at(stack, "rendering")
    worker.terminate()
    release(stack, order)
    assert worker.wait(60) == 0
    assert ("cards/1", "1") in steps_done(stack, order)
    with stack.role("worker", "--concurrency", 1):
        let_time_pass(stack)
        assert_delivered_once(stack, order)
