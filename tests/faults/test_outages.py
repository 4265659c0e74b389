import json
import resource
import signal
import socket
import subprocess
from dataclasses import replace

import pytest

from tests.faults.traps import assert_delivered_once, hold_at, let_time_pass, place, release
from tests.harness.processes import wait_for
from tests.harness.servers import postgresql_programs
from tests.harness.sites import fetch


def wait_for_log(site, start, words, times=1):
    wait_for(lambda: site.log.read_text()[start:].count(words) >= times, f"“{words}” in the log")


def parts_down(site):
    return json.load(fetch(f"{site.url}/readyz"))["down"]


def test_redis_frozen_down_and_restarted_empty(stack):
    redis = stack.servers["redis"]
    queued = place(stack)
    redis.process.send_signal(signal.SIGSTOP)
    try:
        while_frozen = place(stack)
        assert "broker" in parts_down(stack)
    finally:
        redis.process.send_signal(signal.SIGCONT)
    with redis.down():
        while_down = place(stack)
    with stack.role("worker", "--concurrency", 2):
        let_time_pass(stack)
        for order in (queued, while_frozen, while_down):
            assert_delivered_once(stack, order)
        with redis.down():
            under_a_running_worker = place(stack)
        let_time_pass(stack)
        assert_delivered_once(stack, under_a_running_worker)


def test_the_database_goes_away_in_mid_order(stack, worker):
    orders, start = (
        [hold_at(stack, "mail"), hold_at(stack, "rendering")],
        len(stack.log.read_text()),
    )
    with stack.servers["database"].down():
        for order in orders:
            release(stack, order)
        wait_for_log(stack, start, "Waiting for the database", times=4)
        assert parts_down(stack) == ["database"]
        answer = fetch(f"{stack.url}/api/v1/orders", headers={"Authorization": "Bearer any"})
        assert answer.status == 503
        assert json.load(answer)["errors"][0]["code"] == "database_unavailable"
        page = fetch(f"{stack.url}/events/", headers={"Cookie": f"sessionid={'a' * 32}"})
        assert (page.status, b"database is out of reach" in page.read()) == (503, True)
    let_time_pass(stack)
    for order in orders:
        assert_delivered_once(stack, order)


def test_the_mail_server_is_down(stack, worker):
    with stack.servers["smtp"].down():
        order = place(stack)
        wait_for_log(stack, 0, f"order={order['id']} mail not sent")
        assert stack.finished(order)["status"] == "ready"
    assert_delivered_once(stack, order)


def test_the_disk_fills_in_mid_file(stack):
    with stack.role("worker", "--concurrency", 1):
        order = hold_at(stack, "rendering", cards=2_000)
        # Writing past this size fails as on a full disk. The volume is about twice as large.
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(order["held_by"], resource.RLIMIT_FSIZE, (500_000, unlimited))
        release(stack, order)
        wait_for_log(stack, 0, f"order={order['id']} step=cards/1 attempt=2 waits for storage")
        assert stack.api(f"orders/{order['id']}")["files"] == []
        resource.prlimit(order["held_by"], resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert_delivered_once(stack, order)


@pytest.mark.parametrize("point", ["rendering", "upload"])
@pytest.mark.parametrize("action", ["cancel", "delete"])
def test_calling_an_order_off_in_mid_work_leaves_no_files(stack, worker, point, action):
    order = hold_at(stack, point, cards=2_000)
    if action == "cancel":
        stack.api(f"orders/{order['id']}/cancel", {})
    else:
        stack.api(f"orders/{order['id']}", method="DELETE")
    release(stack, order)
    wait_for_log(stack, 0, f"order={order['id']} step=cards/1 attempt=1 was cancelled")
    assert (stack.stored_keys(order), stack.mails_with(order)) == ([], [])


def test_a_restored_backup_serves_its_orders_and_spares_newer_files(stack, worker):
    programs, database = postgresql_programs(), stack.settings["DATABASE_URL"]
    restored, dump = database.replace("/postgres", "/restored"), stack.folder / "bingo.dump"
    before = stack.finished(place(stack))
    subprocess.run([programs / "pg_dump", "-Fc", "-f", dump, database], check=True)
    after = stack.finished(place(stack))
    subprocess.run([programs / "psql", "-qc", "CREATE DATABASE restored", database], check=True)
    subprocess.run([programs / "pg_restore", "-d", restored, dump], check=True)

    code = (
        "from games.files import discards; from games.orders import manifests;"
        "discards.remove_orphans(timezone.now().replace(year=2999));"
        f"print(len(manifests.current(Event.objects.get(pk='{before['event_id']}').deal).cards))"
    )
    assert stack.run_python(code, DATABASE_URL=restored) == "20\n"
    for order in (before, after):
        assert_delivered_once(stack, order)


def test_storage_goes_away_in_mid_order(stack, worker):
    order = hold_at(stack, "rendering")
    with stack.servers["storage"].down():
        release(stack, order)
        wait_for_log(stack, 0, f"order={order['id']} step=cards/1 attempt=2 waits for storage")
        assert "storage" in parts_down(stack)
        assert stack.api(f"orders/{order['id']}")["files"] == []
    assert_delivered_once(stack, order)


def test_a_silent_mail_server_takes_no_slot_from_printing(stack):
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        replace(
            stack,
            settings=stack.settings | {"EMAIL_URL": f"smtp://127.0.0.1:{silent.getsockname()[1]}"},
        ).role("worker", "--concurrency", 1),
    ):
        silent.settimeout(60)
        waiting, orders = [], []
        for _ in range(4):
            orders.append(stack.finished(place(stack)))
            waiting.append(silent.accept()[0])
        orders.append(stack.finished(place(stack)))
        # No mail has been given up on yet, so printing has waited for none of them.
        assert {stack.api(f"orders/{order['id']}")["mail"] for order in orders} == {"queued"}
        for connection in waiting:
            connection.close()
        silent.close()
    with stack.role("worker", "--concurrency", 1):
        let_time_pass(stack)
        for order in orders:
            assert_delivered_once(stack, order)
