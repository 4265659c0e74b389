"""Players tick their own squares with notes, as ticking.js does, and a host draws raffles.

Each ticks as often as a phone taps in a called game, and all of them finish a line and claim it.
"""

import asyncio
import json
import random
import re
from contextlib import suppress
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.live_play.browser import Browser, NoAnswer, back_off
from benchmarks.live_play.people import Phone, Room

SECONDS_A_TICK, MIDDLE_ROW = 15, (10, 11, 12, 13)


class TickingRoom(Room):
    async def open_screens(self):
        _path, page = await self.caller.go_to(self.host)
        self.key = re.search(r'data-key="(.*?)"', page)[1]
        for path, every, pause in [(self.host, 4, 0.3), (self.screen, 3, 0.5)]:
            self.start(self._keep_fresh(path, every, pause))

    async def _keep_fresh(self, path, every, pause):
        browser, changed, shown = Browser(self.port), asyncio.Event(), 0
        await browser.go_to(path)
        self.start(browser.follow(path, lambda _version: changed.set()))
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), every)
            changed.clear()
            with suppress(NoAnswer):
                found = re.search(r"Prize (\d+)", await browser.fetch(path))
                if path == self.screen and found and int(found[1]) != shown:
                    shown = int(found[1])
                    self.times["screen"].append(perf_counter() - self.pressed_at[shown])
            await asyncio.sleep(pause)

    async def press(self, _action):
        """Whatever a caller would do now, this host draws a raffle, which every phone hears."""
        fields = {"do": f"raffle:{self.made}", "round": self.key, "among": "in-play"}
        self.made += 1
        self.pressed_at[self.made] = started = perf_counter()
        body = urlencode(fields | {"prize": f"Prize {self.made}"})
        status, *_ = await self.caller.ask(self.host, body, {"X-Requested-With": "fetch"}, 60)
        assert status == 200
        self.times["press"].append(perf_counter() - started)


class TickingPhone(Phone):
    def _take_up(self, page):
        self.key, self.is_done = re.search(r'data-key="(.*?)"', page)[1], False
        self.notes = {}

    @property
    def is_settled(self):
        return self.is_done

    def _hear(self, state):
        before, self.state = self.state, state
        if before and (raffle := state.get("raffle")) != before.get("raffle"):
            drawn = self.room.pressed_at[int(raffle["prize"].split()[1])]
            self.room.times["call"].append(perf_counter() - drawn)
            if "raffle" not in before:
                self.room.start(self._play())

    async def _play(self):
        await asyncio.sleep(SECONDS_A_TICK * random.random())
        for turn, square in enumerate(MIDDLE_ROW):
            await asyncio.sleep(SECONDS_A_TICK if turn else 0)
            self.notes[f"{square}"] = note = f"The {random.random()} Years of Solitude, by García"
            body = urlencode({"card": self.key, "on": square, "off": "", f"note-{square}": note})
            await self._until_answered("tap", "marks", body)
        await asyncio.sleep(1 + random.random())
        assert json.loads(await self._until_answered("claim", "bingo", "prize=0/0/0"))["won"]
        await self._until_answered("sheet", "sheet")
        self.is_done = True

    async def _until_answered(self, kind, path, body=None):
        started, failures = perf_counter(), 0
        while True:
            with suppress(NoAnswer):
                answer = await self.browser.fetch(f"{self.link}/{path}", body)
                self.room.times[kind].append(perf_counter() - started)
                return answer
            await asyncio.sleep(back_off(failures))
            failures += 1

    async def press_bingo(self):
        """It has claimed already."""

    async def count_lost_taps(self):
        [card] = json.loads(await self._until_answered("sheet", "sheet"))["cards"].values()
        assert card["finishes"] == {"line": "counts"}
        kept = {n: proof["note"] for n, proof in card["proofs"].items() if int(n) in card["marks"]}
        return len(self.notes.items() - kept.items())
