"""Streams the game to phones and screens as server-sent events, or gives them one message.

One task a process asks the database what has changed, and wakes every stream. So a stream takes no
thread, it needs no Redis, and any number of processes can serve one event.
"""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db import InterfaceError, OperationalError, connection

from bingo_site.web import busy
from bingo_site.web.asgi_types import Receive, Scope, Send
from games.core.refusal import Refusal
from games.files.storage import FileLost, StorageDown
from games.live import broadcast
from games.live.broadcast import Link

_PATH = re.compile(r"/[pha]/[\w-]{1,40}/(live|state)", re.ASCII)
_LOOK_EVERY_SECONDS = 0.1
# Proxies close a silent stream, and a phone takes silence for a lost connection.
_REPEAT_EVERY_SECONDS = 15
# Where phones poll, an event's state is not worked out anew for each of them.
_KEPT_FOR_SECONDS = 5
_MOST_ARRIVING = 10_000
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
    (b"x-content-type-options", b"nosniff"),
]

logger = logging.getLogger(__name__)


def follows_the_game(scope: Scope) -> bool:
    return scope["method"] == "GET" and bool(_PATH.fullmatch(scope["path"]))


@dataclass
class _Channel:
    """Holds what one event's streams are to send."""

    version: object = None
    for_phones: bytes = b""
    for_screens: bytes = b""
    sent_at: float = 0
    asked_at: float = 0
    # Each stream has its link here, and a flag that wakes it.
    streams: dict[asyncio.Event, Link] = field(default_factory=dict)
    links: set[tuple[str, str]] = field(default_factory=set)

    def message_for(self, link: Link) -> bytes:
        return self.for_phones if link.kind == "p" else self.for_screens


class _Seen(NamedTuple):
    # This is None while the database is down.
    events: dict[Link, UUID] | None
    updates: dict[UUID, broadcast.Update]
    unopened: list[str]


class LiveStreams:
    def __init__(self, note_opened: Callable[[Collection[str]], None]) -> None:
        self._channels: dict[UUID, _Channel] = {}
        # These requests have just come, and each waits to hear its event's channel, or a status.
        self._arriving: list[tuple[Link, asyncio.Future[_Channel | int]]] = []
        self._watcher: asyncio.Task[None] | None = None
        self._database, self._note_opened = ThreadPoolExecutor(1, "live"), note_opened

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        _nothing, kind, token, wanted = scope["path"].split("/")
        link = Link(kind, token)
        channel = 503 if len(self._arriving) >= _MOST_ARRIVING else await self._channel_of(link)
        if channel == 503:
            await busy.refuse(scope, send, 503)
        elif isinstance(channel, int):
            await busy.answer(send, channel, broadcast.GONE.encode())
        elif wanted == "state":
            await busy.answer(send, 200, channel.message_for(link))
        else:
            await _stream(channel, link, receive, send)

    async def _channel_of(self, link: Link) -> _Channel | int:
        found: asyncio.Future[_Channel | int] = asyncio.get_running_loop().create_future()
        self._arriving.append((link, found))
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        return await found

    async def _watch(self) -> None:
        while self._arriving or self._channels:
            arriving, self._arriving = self._arriving, []
            known = {pk: channel.version for pk, channel in self._channels.items()}
            looked = self._database.submit(_look, {link for link, _found in arriving}, known)
            events, updates, unopened = await asyncio.wrap_future(looked)
            for pk, update in updates.items():
                _publish(self._channels.setdefault(pk, _Channel()), update)
            for link, found in arriving:
                if not found.done():
                    found.set_result(self._admit(link, events))
            if unopened:
                self._note_opened(unopened)
            now = time.monotonic()
            self._channels = {
                pk: each
                for pk, each in self._channels.items()
                if each.streams or now - each.asked_at < _KEPT_FOR_SECONDS
            }
            # What cannot be checked is not repeated, so that phones learn that they are cut off.
            for channel in self._channels.values() if events is not None else ():
                if now - channel.sent_at > _REPEAT_EVERY_SECONDS:
                    channel.sent_at = now
                    for woken in channel.streams:
                        woken.set()
            await asyncio.sleep(_LOOK_EVERY_SECONDS if events is not None else 1)

    def _admit(self, link: Link, events: dict[Link, UUID] | None) -> _Channel | int:
        if events is not None and link not in events:
            return 404
        if events is None or not (channel := self._channels.get(events[link])):
            return 503
        channel.links.add(link)
        channel.asked_at = time.monotonic()
        return channel


def _look(links: set[Link], known: dict[UUID, object]) -> _Seen:
    updates = {}
    try:
        events, unopened = broadcast.events_of(links)
        for pk in broadcast.changed(dict.fromkeys(events.values()) | known):
            try:
                updates[pk] = broadcast.update_for(pk)
            except (Refusal, StorageDown, FileLost) as error:
                # One event's trouble must not stop the others.
                logger.debug("event=%s cannot be streamed: %r", pk, error)
            except (InterfaceError, OperationalError):
                raise
            except Exception as error:
                logger.warning("event=%s cannot be streamed: %r", pk, error)
    except Exception as error:
        logger.warning("The game cannot be streamed: %r", error)
        connection.close()
        return _Seen(None, updates, [])
    return _Seen(events, updates, unopened)


def _publish(channel: _Channel, update: broadcast.Update) -> None:
    for_phones = update.for_phones.encode()
    is_news_to_phones = for_phones != channel.for_phones
    channel.version, channel.links = update.version, update.links
    channel.for_phones, channel.for_screens = for_phones, update.for_screens.encode()
    channel.sent_at = time.monotonic() if is_news_to_phones else channel.sent_at
    # Screens go first, since the whole room is looking at them.
    for woken, link in channel.streams.items():
        if link.kind != "p" or link not in channel.links:
            woken.set()
    for woken in channel.streams if is_news_to_phones else ():
        woken.set()


async def _stream(channel: _Channel, link: Link, receive: Receive, send: Send) -> None:
    channel.streams[woken := asyncio.Event()] = link
    woken.set()
    sending = asyncio.create_task(_keep_sending(channel, link, woken, send))
    try:
        # The server also says this once the answer is complete.
        while (await receive())["type"] != "http.disconnect":
            pass
    finally:
        sending.cancel()
        del channel.streams[woken]


async def _keep_sending(channel: _Channel, link: Link, woken: asyncio.Event, send: Send) -> None:
    """A phone that reads slowly misses states in between, and holds nobody up."""
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    while await woken.wait() and link in channel.links:
        woken.clear()
        message = b"data: %s\n\n" % channel.message_for(link)
        await send({"type": "http.response.body", "body": message, "more_body": True})
    await send({"type": "http.response.body", "body": f"data: {broadcast.GONE}\n\n".encode()})
