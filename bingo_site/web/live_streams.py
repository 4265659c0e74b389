"""Streams the game to phones as server-sent events.

One task a process asks the database what has changed, and wakes every stream. So a stream takes no
thread, it needs no Redis, and any number of processes can serve one event.
"""

import asyncio
import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from django.db import connection

from bingo_site.web.asgi_types import Receive, Scope, Send
from games.core.refusal import Refusal
from games.files.storage import FileLost, StorageDown
from games.live import broadcast

_PATH = re.compile(r"/p/([\w-]{1,40})/live", re.ASCII)
_LOOK_EVERY_SECONDS = 0.1
# Proxies close a silent stream, and a phone takes silence for a lost connection.
_REPEAT_EVERY_SECONDS = 15
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
    (b"x-content-type-options", b"nosniff"),
]

logger = logging.getLogger(__name__)


def asks_for_a_stream(scope: Scope) -> bool:
    return scope["method"] == "GET" and bool(_PATH.fullmatch(scope["path"]))


@dataclass
class _Channel:
    """Holds what one event's streams are to send."""

    version: object = None
    message: bytes = b""
    sent_at: float = 0
    # Each stream has its player's token here, and a flag that wakes it.
    streams: dict[asyncio.Event, str] = field(default_factory=dict)
    tokens: set[str] = field(default_factory=set)


class LiveStreams:
    def __init__(self) -> None:
        self._channels: dict[UUID, _Channel] = {}
        # These streams have just opened, and each waits to hear its event's channel.
        self._arriving: dict[asyncio.Event, tuple[str, asyncio.Future[_Channel | int]]] = {}
        self._watcher: asyncio.Task[None] | None = None
        self._database = ThreadPoolExecutor(1, "live")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token, woken = scope["path"].split("/")[2], asyncio.Event()
        found: asyncio.Future[_Channel | int] = asyncio.get_running_loop().create_future()
        self._arriving[woken] = token, found
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        channel = await found
        status = channel if isinstance(channel, int) else 200
        await send({"type": "http.response.start", "status": status, "headers": _HEADERS})
        if isinstance(channel, _Channel):
            sending = asyncio.create_task(_keep_sending(channel, token, woken, send))
            try:
                # The server also says this once the answer is complete.
                while (await receive())["type"] != "http.disconnect":
                    pass
            finally:
                sending.cancel()
                del channel.streams[woken]
        else:
            await send({"type": "http.response.body"})

    async def _watch(self) -> None:
        while self._arriving or self._channels:
            arriving, self._arriving = self._arriving, {}
            known = {pk: channel.version for pk, channel in self._channels.items()}
            tokens = {token for token, _found in arriving.values()}
            looked = self._database.submit(_look, tokens, known)
            events, updates = await asyncio.wrap_future(looked)
            for pk, update in updates.items():
                _publish(self._channels.setdefault(pk, _Channel()), update)
            for woken, (token, found) in arriving.items():
                channel = self._channels.get(events[token]) if events and token in events else None
                if channel and not found.done():
                    channel.streams[woken] = token
                    channel.tokens.add(token)
                    woken.set()
                with suppress(asyncio.InvalidStateError):
                    found.set_result(channel or (503 if events is None or token in events else 404))
            self._channels = {pk: each for pk, each in self._channels.items() if each.streams}
            # What cannot be checked is not repeated, so that phones learn that they are cut off.
            for channel in self._channels.values() if events is not None else ():
                if time.monotonic() - channel.sent_at > _REPEAT_EVERY_SECONDS:
                    _wake(channel)
            await asyncio.sleep(_LOOK_EVERY_SECONDS if events is not None else 1)


def _look(
    tokens: set[str], known: dict[UUID, object]
) -> tuple[dict[str, UUID] | None, dict[UUID, broadcast.Update]]:
    """Returns each new token's event, or None if the database is down, and what has changed."""
    updates = {}
    try:
        events = broadcast.events_of(tokens)
        for pk in broadcast.changed(dict.fromkeys(events.values()) | known):
            try:
                updates[pk] = broadcast.update_for(pk)
            except (Refusal, StorageDown, FileLost) as error:
                # One event's trouble must not stop the others.
                logger.debug("event=%s cannot be streamed: %r", pk, error)
    except Exception as error:
        logger.warning("The game cannot be streamed: %r", error)
        connection.close()
        return None, updates
    return events, updates


def _publish(channel: _Channel, update: broadcast.Update) -> None:
    channel.version, channel.tokens = update.version, update.tokens
    if (message := _event(update.state)) != channel.message:
        channel.message = message
        _wake(channel)
    else:
        for woken, token in channel.streams.items():
            if token not in channel.tokens:
                woken.set()


def _wake(channel: _Channel) -> None:
    channel.sent_at = time.monotonic()
    for woken in channel.streams:
        woken.set()


async def _keep_sending(channel: _Channel, token: str, woken: asyncio.Event, send: Send) -> None:
    """A phone that reads slowly misses states in between, and holds nobody up."""
    while await woken.wait() and token in channel.tokens:
        woken.clear()
        await send({"type": "http.response.body", "body": channel.message, "more_body": True})
    await send({"type": "http.response.body", "body": _event(broadcast.GONE)})


def _event(state: str) -> bytes:
    return f"data: {state}\n\n".encode()
