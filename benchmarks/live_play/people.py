"""Phones and screens behave here as player.js, marks.js, audience.js and caller.js do."""

import asyncio
import json
import random
import re
from collections import defaultdict
from contextlib import suppress
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.live_play.browser import Browser, NoAnswer, back_off

SHARE_THAT_TAPS = 1 / 3


class Room:
    """Holds one event's screens and what is measured of it."""

    def __init__(self, port, event, tasks):
        self.port, self.id, self.start = port, event["id"], tasks
        self.join, self.host, self.screen = (
            urlsplit(event[f"{name}_url"]).path for name in ("join", "host", "screen")
        )
        self.caller, self.round, self.made = Browser(port), 1, 0
        # This has the time of the press for each round and number of calls.
        self.pressed_at, self.times = {}, defaultdict(list)

    async def open_screens(self):
        await self.caller.go_to(self.host)
        self.start(self.caller.follow(self.host, lambda _version: None))
        audience, changed = Browser(self.port), asyncio.Event()
        await audience.go_to(self.screen)
        self.start(audience.follow(self.screen, lambda _version: changed.set()))
        self.start(self._redraw(audience, changed))

    async def _redraw(self, audience, changed):
        shown = None
        while await changed.wait():
            changed.clear()
            try:
                page = await audience.fetch(self.screen)
            except NoAnswer:
                changed.set()
                await asyncio.sleep(back_off(1))
                continue
            index, made = re.search(r'data-round="(\d+)"\s+data-count="(\d+)"', page).groups()
            if (now := (int(index) + 1, int(made))) != shown and now in self.pressed_at:
                self.times["screen"].append(perf_counter() - self.pressed_at[now])
            shown = now

    async def press(self, action):
        body, started = f"do={action}&seen={self.round - 1}/{self.made}", perf_counter()
        if action == "next":
            self.made += 1
            self.pressed_at[self.round, self.made] = started
        else:
            self.round, self.made = self.round + 1, 0
        status, *_ = await self.caller.ask(self.host, body, {"X-Requested-With": "fetch"}, 60)
        assert status == 200
        self.times["press"].append(perf_counter() - started)


class Phone:
    def __init__(self, room):
        self.room, self.browser, self.link, self.state = room, Browser(room.port), None, None
        # For each card, these are the squares that were tapped, and when those unsent were.
        self.marks, self.unsent = defaultdict(set), defaultdict(dict)
        self.shown, self.early, self.is_turning = None, None, False

    async def arrive(self, delay):
        await asyncio.sleep(delay)
        _path, form = await self.browser.go_to(self.room.join)
        await asyncio.sleep(random.uniform(2, 5))
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
        self.link, page = await self.browser.go_to(
            self.room.join, f"csrfmiddlewaretoken={token}&name=Guest"
        )
        self._take_up(page)
        self.room.start(self.browser.follow(self.link, self._hear))
        while not self.state:
            await asyncio.sleep(0.2)

    def _take_up(self, page):
        self.shown, self.key = _described(page), re.search(r'data-key="(.*?)"', page)[1]
        if self.shown[0] == 1:
            self.room.start(self._fetch_early())

    async def _fetch_early(self):
        await asyncio.sleep(5 + 60 * random.random())
        with suppress(NoAnswer):
            if self.shown[0] == 1:
                self.early = await self.browser.fetch(f"{self.link}?round=2")

    @property
    def is_live(self):
        return self.shown == (self.state["round"], self.state["deal"])

    @property
    def is_settled(self):
        return self.is_live and not any(self.unsent.values())

    def _hear(self, state):
        before, self.state = self.state, state
        now = state["round"], state["calls_made"]
        if before and now != (before["round"], before["calls_made"]) and now[1]:
            self.room.times["call"].append(perf_counter() - self.room.pressed_at[now])
            if random.random() < SHARE_THAT_TAPS:
                asyncio.get_running_loop().call_later(random.uniform(0.5, 2), self._tap)
        if not (self.is_live or self.is_turning):
            self.is_turning = True
            self.room.start(self._turn())

    async def _turn(self):
        started, tries = perf_counter(), 0
        while not self.is_live:
            await asyncio.sleep(back_off(tries - 1) if tries else 0)
            tries += 1
            page, self.early = not self.state["calls_made"] and self.early, None
            with suppress(NoAnswer):
                if not page or _described(page) != (self.state["round"], self.state["deal"]):
                    await asyncio.sleep(self.state["spread"] * random.random())
                    page = await self.browser.fetch(f"{self.link}?round={self.state['round']}")
                self._take_up(page)
        self.is_turning = False
        self.room.times["new card"].append(perf_counter() - started)

    def _tap(self):
        square = random.choice([*{*range(24)} - self.marks[self.key]])
        self.marks[self.key].add(square)
        if not self.unsent[self.key]:
            self.room.start(self._send_marks(self.key))
        self.unsent[self.key][square] = perf_counter()

    async def _send_marks(self, key):
        failures = 0
        while self.unsent[key]:
            await asyncio.sleep(back_off(failures) if failures else 0.5 + 3 * random.random())
            sent = list(self.unsent[key])
            try:
                body = f"card={key}&on={'%2C'.join(map(str, sent))}&off="
                await self.browser.fetch(f"{self.link}/marks", body)
            except NoAnswer:
                failures += 1
                continue
            failures = 0
            self.room.times["tap"] += [perf_counter() - self.unsent[key].pop(n) for n in sent]

    async def press_bingo(self):
        await asyncio.sleep(random.random())
        started, failures = perf_counter(), 0
        while True:
            with suppress(NoAnswer):
                await self.browser.fetch(
                    f"{self.link}/bingo", f"prize={self.state['prize']['key']}"
                )
                return self.room.times["claim"].append(perf_counter() - started)
            await asyncio.sleep(back_off(failures))
            failures += 1

    async def count_lost_taps(self):
        lost = 0
        for key, tapped in self.marks.items():
            kept = json.loads(await self.browser.fetch(f"{self.link}/marks", f"card={key}"))
            lost += len(tapped - {*kept["marks"]})
        return lost


def _described(page):
    return int(re.search(r'data-round="(\d+)"', page)[1]), re.search(r'data-deal="(.*?)"', page)[1]
