"""Phones give way to the caller.

Threads share one interpreter, and on SQLite one lock for writing, which goes to whoever asks at the
right moment. Threads of its own are therefore not enough to keep a press quick.
"""

import asyncio
from contextlib import suppress

from bingo_site.web.asgi_types import App, Receive, Scope, Send

# A press that is stuck must not stop the phones.
_LONGEST_WAIT_SECONDS = 0.2


class CallerPriority:
    def __init__(self) -> None:
        self._presses = 0
        self._is_clear = asyncio.Event()
        self._is_clear.set()

    def going_first(self, pool: App) -> App:
        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["method"] != "POST":
                return await pool(scope, receive, send)
            self._presses += 1
            self._is_clear.clear()
            try:
                await pool(scope, receive, send)
            finally:
                self._presses -= 1
                if not self._presses:
                    self._is_clear.set()

        return answer

    async def give_way(self) -> None:
        if self._presses:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                    await self._is_clear.wait()
