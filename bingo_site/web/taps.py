"""Saves players' taps in batches, so that a hall costs a few transactions a second."""

import asyncio
import json
import logging
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.db import connection

from bingo_site import body_limits
from bingo_site.web import busy
from bingo_site.web.asgi_types import Receive, Scope, Send
from bingo_site.web.request_body import ClientGone, RequestBody
from games.live import joining, marking
from games.live.taps import UNAVAILABLE, Reply, Taps, read_encoded_form, read_json

_PATH = re.compile(r"/p/([\w-]{1,40})/(marks?)", re.ASCII)
_KINDS = {"marks": b"application/x-www-form-urlencoded", "mark": b"application/json"}
_MOST_WAITING, _MOST_WAITING_EACH, _MOST_A_BATCH = 5_000, 100, 500
# The rest gathers the next batch, and on SQLite leaves the lock to the caller.
_REST_SECONDS = 0.1

logger = logging.getLogger(__name__)


def brings_taps(scope: Scope) -> bool:
    """Django answers any request to these paths that is out of the ordinary."""
    if scope["method"] != "POST" or not (path := _PATH.fullmatch(scope["path"])):
        return False
    headers = dict(scope["headers"])
    is_small = 0 < int(headers.get(b"content-length", 0)) <= body_limits.ANYONE
    return is_small and headers.get(b"content-type", b"").startswith(_KINDS[path[2]])


class TapBatches:
    def __init__(self) -> None:
        self._waiting: list[tuple[Taps, asyncio.Future[Reply]]] = []
        self._count_of: dict[str, int] = {}
        self._opened: set[str] = set()
        self._saver: asyncio.Task[None] | None = None
        self._database = ThreadPoolExecutor(1, "taps")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        _nothing, _p, token, kind = scope["path"].split("/")
        with closing(RequestBody(scope, receive)) as body:
            try:
                while not body.is_complete:
                    await body.read_more()
            except ClientGone:
                return await busy.answer(send, 408, b"", more=[(b"connection", b"close")])
            read = read_encoded_form if kind == "marks" else read_json
            reply = read(token, body.contents())
        if isinstance(reply, Taps):
            if self._count_of.get(token, 0) >= _MOST_WAITING_EACH:
                return await busy.refuse(scope, send, 429)
            if len(self._waiting) >= _MOST_WAITING:
                return await busy.refuse(scope, send, 503)
            reply = await self._saved(reply)
        if reply is UNAVAILABLE:
            return await busy.refuse(scope, send, 503)
        return await busy.answer(send, reply.status, json.dumps(reply.body).encode())

    def note_opened(self, tokens: Collection[str]) -> None:
        """The watcher of the streams must never wait to write."""
        self._opened |= {*tokens}
        self._start()

    async def _saved(self, taps: Taps) -> Reply:
        saved: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append((taps, saved))
        self._count_of[taps.token] = self._count_of.get(taps.token, 0) + 1
        self._start()
        return await saved

    def _start(self) -> None:
        if not self._saver or self._saver.done():
            self._saver = asyncio.create_task(self._keep_saving())

    async def _keep_saving(self) -> None:
        while self._waiting or self._opened:
            batch, self._waiting = self._waiting[:_MOST_A_BATCH], self._waiting[_MOST_A_BATCH:]
            opened, self._opened = self._opened, set()
            saving = self._database.submit(_save, [taps for taps, _saved in batch], opened)
            for (taps, saved), reply in zip(batch, await asyncio.wrap_future(saving), strict=True):
                if count := self._count_of.pop(taps.token) - 1:
                    self._count_of[taps.token] = count
                if not saved.done():
                    saved.set_result(reply)
            await asyncio.sleep(_REST_SECONDS)


def _save(batch: list[Taps], opened: set[str]) -> list[Reply]:
    try:
        if opened:
            joining.note_opened(opened)
        return marking.save(batch) if batch else []
    except Exception as error:
        logger.warning("Taps cannot be saved: %r", error)
        connection.close()
        return [UNAVAILABLE] * len(batch)
