"""Loads the full configuration, on loopback. It places a fixed number of orders.

Usage: python -m benchmarks.load [steady] [killing] [largest] [recovery]
"""

import os
import random
import re
import signal
import statistics
import sys
import tempfile
import threading
import time
import timeit
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from tests.faults.traps import TRAPPED_BINGO, hold_at_every_point, place
from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.harness.sites import Site, embedded_site, full_site_without_workers, links_in

ACCOUNTS, ORDERS_EACH, CARDS = 20, 10, 500
SECONDS_BETWEEN_KILLS = 5
# Every list is another: 50 to 100 phrases of three to eight words.
SAVE_GAMES = """
import random, uuid
from games.core.lists.contents import Contents
from games.library.lists import save_list
from tests.harness import ICEBREAKER
words = " ".join(ICEBREAKER).split()
for _account in range({}):
    owner, games = User.objects.for_email(uuid.uuid4().hex + "@example.org"), []
    for _game in range({}):
        sizes = [random.randint(3, 8) for _item in range(random.randint(50, 100))]
        items = list(dict.fromkeys(" ".join(random.choices(words, k=k)).lower() for k in sizes))
        own = save_list(owner.workspace.pk, None, name="A", contents=Contents.from_arrays(items))
        games.append(Game.objects.create(workspace=owner.workspace, name="A", word_list=own).pk)
    print(ApiToken.issue(owner), *games)
"""


def worker(site: Site, queue: str = "orders"):
    return site.role("worker", "--queue", queue, "--concurrency", 1)


def accounts_on(site: Site) -> list[tuple[Site, list[str]]]:
    """Each has a game for every order. Another process saves them, so no server has seen one."""
    accounts = []
    for line in site.run_python(SAVE_GAMES.format(ACCOUNTS, ORDERS_EACH)).splitlines():
        account = replace(site)
        account.token, *games = line.split()
        accounts.append((account, games))
    return accounts


def order_all(account: Site, games: list[str], pause: float) -> list[tuple[str, float]]:
    placed = []
    for game in games:
        time.sleep(random.uniform(0, 2 * pause))
        started = time.perf_counter()
        order = account.api("orders", {"game_id": game, "cards": CARDS})
        placed.append((order["id"], time.perf_counter() - started))
    return placed


def keep_killing(site: Site, stop: threading.Event, kills: list[int]) -> None:
    while not stop.is_set():
        with worker(site) as process:
            if not stop.wait(SECONDS_BETWEEN_KILLS):
                os.killpg(process.pid, signal.SIGKILL)
                kills.append(process.pid)


def rush(site: Site, workers: int, killing: bool = False, pause: float = 0) -> None:
    accounts = accounts_on(site)
    stop, kills, mailed_before = threading.Event(), [], len(site.inbox.received)
    with ExitStack() as stack:
        stack.enter_context(worker(site, "mail"))
        for _ in range(workers - killing):
            stack.enter_context(worker(site))
        time.sleep(8)
        pool = stack.enter_context(ThreadPoolExecutor(ACCOUNTS + 1))
        stack.callback(stop.set)
        if killing:
            pool.submit(keep_killing, site, stop, kills)
        started = time.perf_counter()
        placed = dict(
            pair
            for each in pool.map(order_all, *zip(*accounts, strict=True), [pause] * ACCOUNTS)
            for pair in each
        )
        wait_for(lambda: len(site.inbox.received) - mailed_before >= len(placed), "mail", 900, 0.2)
        seconds = time.perf_counter() - started
        time.sleep(3)
    orders = [
        o for account, _ in accounts for o in account.api("orders")["items"] if o["id"] in placed
    ]
    mails = Counter(links_in(mail)[-1] for mail in site.mails()[mailed_before:])
    ready = sum(order["status"] == "ready" for order in orders)
    reasons = Counter(order["error"] for order in orders if order["status"] == "failed")
    slowest = statistics.quantiles(placed.values(), n=20)[-1]
    print(
        f"| {pause:g} s | {workers} | {len(kills)} | {len(placed) - ready - reasons.total()} "
        f"| {reasons.total()} | {mails.total() - len(mails)} "
        f"| {ready * CARDS / seconds:,.0f} | {1000 * statistics.median(placed.values()):.0f} ms "
        f"| {1000 * slowest:.0f} ms |",
        *reasons,
    )


def peak_megabytes(marker: str) -> float:
    """Of the processes that we started, which all run in the site's folder."""
    peaks = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if str((process / "cwd").readlink()) == marker:
                peaks.append(int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1]))
        except OSError:
            continue
    return max(peaks) / 1024


def largest(site: Site, name: str) -> None:
    site.finished(place(site))
    game, started = site.game(ICEBREAKER), time.perf_counter()
    large = site.api("orders", {"game_id": game, "cards": 100_000})
    wait_for(
        lambda: site.api(f"orders/{large['id']}")["progress"] > 0.2, "volumes to start", every=0.05
    )
    behind = time.perf_counter()
    site.finished(site.api("orders", {"game_id": game, "cards": 30}), every=0.05)
    small = time.perf_counter() - behind
    assert site.finished(large, every=0.05)["status"] == "ready"
    seconds = time.perf_counter() - started
    print(
        f"| {name} | {seconds:.1f} s | {peak_megabytes(str(site.folder)):.0f} MB | {small:.1f} s |"
    )


def recovery(site: Site) -> None:
    redis, body = site.servers["redis"].process, {"game_id": site.game(ICEBREAKER), "cards": 30}
    redis.send_signal(signal.SIGSTOP)
    try:
        frozen = timeit.timeit(lambda: site.api("orders", body), number=1)
    finally:
        redis.send_signal(signal.SIGCONT)
    print(f"\nPlacing an order while Redis is frozen: {frozen:.2f} s")

    with site.role("worker", "--concurrency", 5) as process:
        orders = hold_at_every_point(site)
        os.killpg(process.pid, signal.SIGKILL)
    started = time.perf_counter()
    with site.role("worker", "--concurrency", 2):
        wait_for(lambda: all(map(site.mails_with, orders)), "recovery", every=0.5)
        print(f"\nFrom kill -9 to the last mail: {time.perf_counter() - started:.0f} s")


def main(parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        with full_site_without_workers(folder, TRAPPED_BINGO) as site:
            print("| Pause | Workers | Kills | Lost | Failed | Twice | Cards/s | Median | p95 |")
            if "steady" in parts:
                rush(site, 1)
                rush(site, 2)
            if "killing" in parts:
                rush(site, 2, killing=True, pause=2)
            if "recovery" in parts:
                recovery(site)
            if "largest" in parts:
                print("\n| Configuration | 100,000 cards | Largest process | 30 cards behind it |")
                with worker(site), worker(site):
                    largest(site, "Full, two workers")
        if "largest" in parts:
            with embedded_site(folder) as site:
                largest(site, "Embedded")


if __name__ == "__main__":
    main(sys.argv[1:] or ["steady", "killing", "largest", "recovery"])
