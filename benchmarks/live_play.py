"""Measures a full hall of phones that follow the game, on loopback.

Usage: python -m benchmarks.live_play [embedded] [full]
"""

import asyncio
import json
import os
import re
import resource
import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from benchmarks.web_server import FORM, ask
from tests.harness.phones import event_with_guests
from tests.harness.processes import free_ports, wait_for
from tests.harness.sites import embedded_site, full_site_without_workers

PLAYERS, CLAIMS, CALLS = 2_000, 200, 10


class Hall:
    def __init__(self, site, ports):
        self.site, self.ports = site, ports
        self.at, self.links, self.wins_on = event_with_guests(site, PLAYERS)
        self.host = urlsplit(site.api(self.at)["host_url"]).path
        # For each number of calls, this has the time at which each phone last heard of it.
        self.heard, self.made, self.chance = {}, 0, Random(1)

    async def follow(self, card):
        """Comes back after one to three seconds, as the player's page does."""
        path, port = urlsplit(self.links[card]).path, self.ports[card % len(self.ports)]
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(f"GET {path}/live HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
                while chunk := await reader.read(65_536):
                    for made in re.findall(rb'"calls_made": (\d+)', chunk):
                        self.heard.setdefault(int(made), {}).setdefault(card, time.perf_counter())
                writer.close()
            await asyncio.sleep(self.chance.uniform(1, 3))

    async def post(self, path, body, port):
        line = await asyncio.open_connection("127.0.0.1", port)
        _head, text = await ask(line, path, body, FORM | {"X-Requested-With": "fetch"})
        line[1].close()
        return text

    async def all_have_heard(self):
        async with asyncio.timeout(60):
            while len(self.heard.get(self.made, ())) < PLAYERS:
                await asyncio.sleep(0.05)

    async def call(self):
        """Returns how long each phone waited, from the host's press."""
        started = time.perf_counter()
        await self.post(self.host, f"do=next&seen=0/{self.made}", self.ports[0])
        self.made += 1
        await self.all_have_heard()
        return [moment - started for moment in self.heard[self.made].values()]

    async def claims(self, cards):
        """Returns the time from the first claim to the last answer, and the longest wait."""

        async def claim(turn, card):
            await asyncio.sleep(turn / CLAIMS)
            sent, path = time.perf_counter(), f"{urlsplit(self.links[card]).path}/bingo"
            answer = json.loads(await self.post(path, "", self.ports[card % len(self.ports)]))
            assert answer["won"] == (self.wins_on[card] <= self.made)
            return time.perf_counter() - sent

        started = time.perf_counter()
        waits = await asyncio.gather(*(claim(*each) for each in enumerate(cards)))
        return f"{time.perf_counter() - started:.2f} s ({max(waits):.2f} s)"

    async def play(self, name, restart):
        phones = [asyncio.create_task(self.follow(card)) for card in self.links]
        await self.all_have_heard()
        waits = [wait for _ in range(CALLS) for wait in await self.call()]
        soonest = sorted(self.wins_on, key=self.wins_on.get)
        false = await self.claims(soonest[-CLAIMS:])
        while self.made < self.wins_on[soonest[CLAIMS]]:
            await self.call()
        true = await self.claims(soonest[:CLAIMS])

        started, self.heard = time.perf_counter(), {}
        await asyncio.to_thread(restart)
        await self.all_have_heard()
        back = time.perf_counter() - started
        assert self.site.api(f"{self.at}/claims")["count"] == 2 * CLAIMS
        await self.call()
        for phone in phones:
            phone.cancel()
        slowest = statistics.quantiles(waits, n=100)[-1]
        print(
            f"| {name} | {statistics.median(waits):.2f} s | {slowest:.2f} s "
            f"| {false} | {true} | {back:.1f} s |"
        )


def embedded(folder):
    with embedded_site(folder) as site, ExitStack() as stack:
        port = urlsplit(site.url).port

        def restart():
            os.killpg(site.process.pid, signal.SIGKILL)
            site.process.wait()
            stack.enter_context(site.role("serve", "--port", port))

        asyncio.run(Hall(site, [port]).play("Embedded", restart))


def full(folder):
    with full_site_without_workers(folder) as site:
        for name, count in [("Full, one process", 1), ("Full, two processes", 2)]:
            with site.role("worker"):
                hall = Hall(site, free_ports(count))
            with ExitStack() as stack:
                play_on_new_processes(hall, name, stack)


def play_on_new_processes(hall, name, stack):
    def start():
        return [stack.enter_context(hall.site.role("web", "--port", port)) for port in hall.ports]

    def restart():
        for process in running:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        start()

    running = start()
    for port in hall.ports:
        other = type(hall.site)(f"http://127.0.0.1:{port}", hall.site.folder, {})
        wait_for(lambda other=other: other.answers("/healthz"), "bingo web")
    asyncio.run(hall.play(name, restart))


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, hard))
    for part in sys.argv[1:] or ["embedded", "full"]:
        with tempfile.TemporaryDirectory() as name:
            {"embedded": embedded, "full": full}[part](Path(name))
