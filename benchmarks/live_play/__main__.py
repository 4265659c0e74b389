"""Plays an evening with phones that join, tap, fetch and retry, and with open screens.

Usage: python -m benchmarks.live_play [embedded] [full] [1x2000] [50x40] [1x6000] [150x40] [heavy]
                                     [notes]
"""

import asyncio
import gc
import random
import resource
import signal
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.live_play import heavy_work
from benchmarks.live_play.browser import Browser
from benchmarks.live_play.people import Phone, Room
from benchmarks.live_play.ticking import TickingPhone, TickingRoom
from tests.harness import ICEBREAKER
from tests.harness.sites import embedded_site, full_site

SECONDS_A_CALL, CALLS_A_STAGE, ARRIVING_WITHIN_SECONDS, SHARE_THAT_CLAIMS = 5, 4, 20, 0.1
TOP_UP_WITHIN_SECONDS = 30
LOADS = ["1x2000", "50x40", "1x6000", "150x40", "heavy", "notes"]


def events_on(site, count, phones, **options):
    game = site.game(ICEBREAKER, **options)
    events = [
        site.api("events", {"name": "Party", "rounds": [{"game_id": game}] * 2})
        for _ in range(count)
    ]
    started = perf_counter()
    for number, event in enumerate(events, 1):
        # An account may place only so many orders a minute.
        time.sleep(0 if number % 120 else max(0, 61 - (perf_counter() - started)))
        site.finished(
            site.api(f"events/{event['id']}/orders", {"cards": phones, "on_phones": True}), 0.02
        )
        site.api(f"events/{event['id']}/night", {"asks_names": True}, method="PATCH")
    return events


class Evening:
    def __init__(self, site, events, phones_each, room=Room, phone=Phone):
        self.site, self.port, self.tasks = site, urlsplit(site.url).port, set()
        self.rooms = [room(self.port, event, self.start) for event in events]
        self.phones = [phone(each) for each in self.rooms for _ in range(phones_each)]
        self.pages, self.faults = [], []

    def start(self, work):
        def note(task):
            self.tasks.discard(task)
            if not task.cancelled() and task.exception():
                self.faults.append(task.exception())

        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(note)

    async def look_on(self):
        """Someone with no part in it opens the site, and their own events by the API."""
        browser, token = Browser(self.port), self.site.new_token("other@example.org")
        while True:
            for path, headers in [
                ("/", {}),
                ("/accounts/login/", {}),
                ("/api/v1/events", {"Authorization": f"Bearer {token}"}),
            ]:
                started = perf_counter()
                assert (await browser.ask(path, None, headers, 120))[0] == 200
                self.pages.append(perf_counter() - started)
                await asyncio.sleep(0.3)

    async def top_up(self, room):
        """One account has all the events, and may have only so many orders under way."""
        await asyncio.sleep(TOP_UP_WITHIN_SECONDS * random.random())
        headers = {"Authorization": f"Bearer {self.site.token}", "Content-Type": "application/json"}
        path, browser = f"/api/v1/events/{room.id}/top-up", Browser(self.port)
        while (status := (await browser.ask(path, '{"cards": 20}', headers, 120))[0]) == 429:
            await asyncio.sleep(SECONDS_A_CALL)
        assert status == 202

    async def host(self, room):
        await asyncio.sleep(SECONDS_A_CALL * random.random())
        for stage in range(3):
            if stage == 1:
                await room.press("round:2")
                await asyncio.sleep(SECONDS_A_CALL)
                self.start(self.top_up(room))
            for _call in range(CALLS_A_STAGE):
                await asyncio.gather(room.press("next"), asyncio.sleep(SECONDS_A_CALL))

    async def play(self, meanwhile=None):
        self.start(self.look_on())
        for room in self.rooms:
            await room.open_screens()
        started = perf_counter()
        await asyncio.gather(
            *(p.arrive(ARRIVING_WITHIN_SECONDS * random.random()) for p in self.phones)
        )
        joined = perf_counter() - started
        gc.freeze()

        work = [asyncio.to_thread(meanwhile)] if meanwhile else []
        await asyncio.gather(*(self.host(room) for room in self.rooms), *work)
        ended = perf_counter()
        while not all(phone.is_settled for phone in self.phones):
            await asyncio.sleep(0.1)
        settled = perf_counter() - ended

        claiming = random.sample(self.phones, int(len(self.phones) * SHARE_THAT_CLAIMS))
        await asyncio.gather(*(phone.press_bingo() for phone in claiming))
        lost = 0
        for first in range(0, len(self.phones), 200):
            batch = self.phones[first : first + 200]
            lost += sum(await asyncio.gather(*(phone.count_lost_taps() for phone in batch)))
        assert not self.faults, self.faults[:3]
        for task in [*self.tasks]:
            task.cancel()
        for phone in self.phones:
            phone.browser.close()
        return self.report(joined, settled, lost)

    def report(self, joined, settled, lost):
        def times(kind):
            return [each for room in self.rooms for each in room.times[kind]]

        def nearly_all(kind):
            return statistics.quantiles(times(kind), n=100, method="inclusive")[-1]

        figures = [
            f"{joined:.0f} s",
            f"{lost} of {len(times('tap')):,}",
            f"{nearly_all('tap'):.1f} s",
            f"{statistics.median(times('press')):.2f} s ({max(times('press')):.2f} s)",
            f"{nearly_all('call'):.2f} s",
            f"{nearly_all('screen'):.2f} s",
            f"{max(times('new card')):.0f} s" if times("new card") else "–",
            f"{max(times('claim')):.1f} s",
            f"{max(self.pages):.2f} s",
            f"{settled:.0f} s",
        ]
        return " | ".join(figures)


@contextmanager
def new_site(configuration):
    with tempfile.TemporaryDirectory() as name:
        with {"embedded": embedded_site, "full": full_site}[configuration](Path(name)) as site:
            yield site
        assert "Traceback" not in site.log.read_text(), site.log.read_text()[-3000:]


def evening_of(site, load):
    if load == "notes":
        events = events_on(site, 1, 1_000, marking="players", proof="note")
        return Evening(site, events, 1_000, TickingRoom, TickingPhone)
    count, phones = (1, 2_000) if load == "heavy" else map(int, load.split("x"))
    return Evening(site, events_on(site, count, phones), phones)


def main(chosen):
    print(
        "| Configuration | Events × phones | All joined | Taps lost | 99% of taps | A press "
        "| 99% of calls | 99% of screens | New round | Claims | Other pages | Settled |"
    )
    for configuration in [c for c in ("embedded", "full") if c in chosen] or ["embedded", "full"]:
        for load in [each for each in chosen if each[0].isdigit() or each in LOADS] or LOADS:
            with new_site(configuration) as site:
                meanwhile = heavy_work.prepare(site) if load == "heavy" else None
                evening = evening_of(site, load)
                print(
                    f"| {configuration} | {load} | {asyncio.run(evening.play(meanwhile))} |",
                    flush=True,
                )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    gc.set_threshold(50_000, 50, 100)
    main(sys.argv[1:])
