"""Requests wait here for a thread, in the event loop, where waiting costs nothing.

Clients take turns, and none has all the threads. A request whose client has gone never runs, and
one that finds no room, or has waited too long, is told when to ask again.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from django.conf import settings
from django.http import parse_cookie

from bingo_site.web import busy
from bingo_site.web.asgi_types import App, Receive, Scope, Send

# The paths under these begin with the secret of a link.
_LINKS = {"p", "h", "a", "j", "d"}


class Limits(NamedTuple):
    threads: int
    # One client may use so many of the threads, and have so many requests waiting.
    threads_each: int
    waiting_each: int = 200
    waiting: int = 2_000
    longest_wait_seconds: float = 30


class Queue:
    """The scope's `gone`, if it has one, is done once the client has left."""

    def __init__(
        self, app: App, limits: Limits, give_way: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        self._app, self._limits, self._give_way = app, limits, give_way
        # The client that has gone longest without a turn comes first.
        self._lines: dict[object, deque[asyncio.Future[None]]] = {}
        self._running = Counter[object]()
        self._waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client, limits = client_of(scope), self._limits
        if len(self._lines.get(client, ())) >= limits.waiting_each:
            return await busy.refuse(scope, send, 429)
        if self._waiting >= limits.waiting:
            return await busy.refuse(scope, send, 503)
        turn, gone = self._join_line(client), scope.get("gone")
        try:
            if not turn.done():
                await asyncio.wait(
                    filter(None, [turn, gone]),
                    timeout=limits.longest_wait_seconds,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                if gone and gone.done():
                    return None
            if not turn.done():
                return await busy.refuse(scope, send, 503)
            if self._give_way:
                await self._give_way()
            return await self._app(scope, receive, send)
        finally:
            self._leave(client, turn)

    def _join_line(self, client: object) -> asyncio.Future[None]:
        turn = asyncio.get_running_loop().create_future()
        self._lines.setdefault(client, deque()).append(turn)
        self._waiting += 1
        self._give_turns()
        return turn

    def _leave(self, client: object, turn: asyncio.Future[None]) -> None:
        if turn.done():
            self._running -= Counter([client])
            # Whoever has come meanwhile goes before this client's next request.
            if client in self._lines:
                self._lines[client] = self._lines.pop(client)
            self._give_turns()
            return
        self._waiting -= 1
        self._lines[client].remove(turn)
        if not self._lines[client]:
            del self._lines[client]

    def _give_turns(self) -> None:
        while self._running.total() < self._limits.threads:
            ready = (
                each for each in self._lines if self._running[each] < self._limits.threads_each
            )
            if (client := next(ready, None)) is None:
                return
            line = self._lines.pop(client)
            line.popleft().set_result(None)
            self._waiting -= 1
            self._running[client] += 1
            if line:
                self._lines[client] = line


def client_of(scope: Scope) -> object:
    """A client is a link, a token or a sign-in. Only those who have none are told by address."""
    _nothing, first, *rest = scope["path"].split("/", 3)
    if first in _LINKS and rest:
        return first, rest[0]
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    known = headers.get(b"authorization") or cookies.get(settings.SESSION_COOKIE_NAME)
    return known or (scope.get("client") or ("",))[0]
