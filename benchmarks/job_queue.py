"""Measures fairness, a backlog, kills and idleness on loopback, with fixed numbers of orders.

Usage: python -m benchmarks.job_queue [fairness] [backlog] [kills] [resume] [silent] [idle]
"""

import os
import signal
import socket
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psycopg
from redis import Redis

from benchmarks.load import keep_killing, worker
from tests.faults.traps import TRAPPED_BINGO, hold_at, place
from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.harness.sites import Site, embedded_site, full_site_without_workers, links_in

PLACE_ORDERS = """
from games.library.lists import save_list
from games.core.lists.contents import Contents
from tests.harness.orders import order_game
for account in range({accounts}):
    owner = User.objects.for_email(f"{{account}}@example.org")
    contents = Contents.from_arrays({items!r})
    words = save_list(owner.workspace.pk, None, name="Words", contents=contents)
    game = Game.objects.create(workspace=owner.workspace, name="Game", word_list=words)
    for _ in range(20):
        order_game(game, 30)
"""


@contextmanager
def full():
    with (
        tempfile.TemporaryDirectory() as folder,
        full_site_without_workers(Path(folder), TRAPPED_BINGO) as site,
    ):
        yield site


@contextmanager
def embedded():
    with tempfile.TemporaryDirectory() as folder, embedded_site(Path(folder)) as site:
        yield site


def statuses(site: Site) -> Counter:
    with psycopg.connect(site.settings["DATABASE_URL"]) as database:
        return Counter(
            dict(database.execute("SELECT status, count(*) FROM games_order GROUP BY 1"))
        )


def queue_orders(site: Site, count: int) -> None:
    site.run_python(PLACE_ORDERS.format(accounts=count // 20, items=ICEBREAKER))


def seconds_to_ready(site: Site, game: str) -> float:
    started = time.perf_counter()
    order = site.finished(site.api("orders", {"game_id": game, "cards": 30}), every=0.05)
    assert order["status"] == "ready"
    return time.perf_counter() - started


def behind_twenty_large_orders(site: Site, name: str) -> None:
    other = replace(site)
    other.token = site.new_token("other@example.org")
    game, others_game = site.game(ICEBREAKER), other.game(ICEBREAKER)
    seconds_to_ready(other, others_game)
    body = {"game_id": game, "cards": 100, "rounds": 100}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: site.api("orders", body), range(20)))
    waits = [seconds_to_ready(other, others_game) for _ in range(5)]
    left = sum(site.api(f"orders?status={s}")["count"] for s in ("queued", "running"))
    print(f"{name}: 30 cards in {min(waits):.1f} to {max(waits):.1f} s, {left} large orders left")


def fairness() -> None:
    with embedded() as site:
        behind_twenty_large_orders(site, "Embedded")
    with full() as site, site.role("worker"):
        behind_twenty_large_orders(site, "Full")


def backlog() -> None:
    """The rate is taken over the 200 orders after the first 20, while the rest still wait."""
    for orders in (240, 5_000):
        with full() as site, Redis.from_url(site.settings["REDIS_URL"]) as redis:
            queue_orders(site, orders)
            with site.role("worker"):
                times, most_messages, most_begun = [], 0, 0
                for ready in (20, 220):
                    while (now := statuses(site))["ready"] < ready:
                        most_messages = max(most_messages, redis.llen("orders"))
                        most_begun = max(most_begun, now["running"])
                        time.sleep(0.25)
                    times.append((now["ready"], time.perf_counter()))
            rate = (times[1][0] - times[0][0]) / (times[1][1] - times[0][1])
            print(f"{orders} queued: {rate:.1f}/s, {most_messages} messages, {most_begun} begun")


def kills(orders: int = 1_000) -> None:
    with full() as site, ExitStack() as stack:
        queue_orders(site, orders)
        stop, killed, started = threading.Event(), [], time.perf_counter()
        stack.enter_context(worker(site, "mail"))
        stack.enter_context(worker(site))
        pool = stack.enter_context(ThreadPoolExecutor())
        stack.callback(stop.set)
        pool.submit(keep_killing, site, stop, killed)
        wait_for(lambda: len(site.inbox.received) >= orders, "every mail", 1_200)
        twice = orders - len({links_in(mail)[-1] for mail in site.mails()})
        seconds = time.perf_counter() - started
        print(
            f"{dict(statuses(site))}, {len(killed)} kills in {seconds:.0f} s, {twice} mailed twice"
        )


def resume() -> None:
    with full() as site, worker(site) as doomed:
        order = hold_at(site, "dealing")
        with worker(site):
            time.sleep(8)
            os.killpg(doomed.pid, signal.SIGKILL)
            started = time.perf_counter()
            site.finished(order, every=0.1)
            print(f"From kill -9 to ready: {time.perf_counter() - started:.1f} s")


def silent() -> None:
    with full() as site, socket.create_server(("127.0.0.1", 0)) as server:
        site.settings["EMAIL_URL"] = f"smtp://127.0.0.1:{server.getsockname()[1]}"
        with site.role("worker"):
            for _ in range(4):
                site.finished(place(site))
            seconds = seconds_to_ready(site, site.game(ICEBREAKER))
            print(f"30 cards behind four mails to a silent server: {seconds:.1f} s")
            server.close()


def idle(seconds: int = 30) -> None:
    def usage(group: int) -> tuple[float, float]:
        ticks = pages = 0
        for file in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = file.read_text().rpartition(")")[2].split()
                if int(fields[2]) == group:
                    ticks, pages = (
                        ticks + int(fields[11]) + int(fields[12]),
                        pages + int(fields[21]),
                    )
        return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    with embedded() as site:
        time.sleep(5)
        before, _ = usage(site.process.pid)
        time.sleep(seconds)
        after, megabytes = usage(site.process.pid)
    print(f"Idle: {(after - before) / seconds:.1%} of a core, {megabytes:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (fairness, backlog, kills, resume, silent, idle)}
    for name in sys.argv[1:] or parts:
        parts[name]()
