"""Defines the ASGI application. Django sees only whole requests, and never waits for a client."""

import asyncio
from contextlib import closing, suppress

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.urls import Resolver404, resolve

from bingo_site import body_limits
from bingo_site.web.asgi_types import App, Message, Receive, Scope, Send
from bingo_site.web.caller_priority import CallerPriority
from bingo_site.web.live_streams import LiveStreams, follows_the_game
from bingo_site.web.proxies import apply_proxy_headers
from bingo_site.web.queues import Limits, Queue
from bingo_site.web.request_body import ClientGone, RequestBody
from bingo_site.web.response_buffer import ResponseBuffer
from bingo_site.web.static_cache import StaticCache, asks_for_a_whole_file
from bingo_site.web.taps import TapBatches, brings_taps
from bingo_site.web.threads import Threads
from games.web.serving import Pool, serving_of

_LINGER_SECONDS = 30
_CLOSE = (b"connection", b"close")


# Their scripts give up after eight seconds, and ask again.
_FOR_PAGES_THAT_RETRY = 6


def _limits() -> dict[Pool, Limits]:
    """Each thread that uses the database keeps a connection to it."""
    # SQLite takes one writer at a time, so a second thread would only get in the caller's way.
    writers = 1 if connection.vendor == "sqlite" else 2
    return {
        Pool.GENERAL: Limits(8, 4),
        Pool.STATIC: Limits(2, 2, waiting_each=2_000),
        Pool.STORAGE: Limits(4, 3, waiting=10_000),
        Pool.ORDERS: Limits(4, 2),
        Pool.JOINS: Limits(writers, writers, 10_000, 20_000, longest_wait_seconds=90),
        Pool.PHONES: Limits(1, 1, waiting_each=20, waiting=10_000),
        Pool.CLAIMS: Limits(writers, 1, 20, longest_wait_seconds=_FOR_PAGES_THAT_RETRY),
        Pool.HOST: Limits(2, 1),
        Pool.SCREENS: Limits(1, 1, 20, longest_wait_seconds=_FOR_PAGES_THAT_RETRY),
        Pool.ORNAMENTS: Limits(1, 1, 10_000, 10_000),
        Pool.THUMBNAILS: Limits(1, 1),
        Pool.UPLOADS: Limits(3, 1, waiting_each=8, waiting=50, longest_wait_seconds=120),
        Pool.PHOTOS: Limits(writers, 1, waiting_each=4, waiting=200),
        Pool.PRINTING: Limits(2, 1, waiting_each=8),
        Pool.EXPORTS: Limits(2, 1, waiting_each=8, waiting=50),
        Pool.PROOFS: Limits(1, 1, waiting_each=1_000),
    }


_WITH_A_FILE = {Pool.GENERAL: Pool.UPLOADS, Pool.PHONES: Pool.PHOTOS}
_GIVING_WAY = {
    Pool.GENERAL,
    Pool.ORDERS,
    Pool.JOINS,
    Pool.PHONES,
    Pool.SCREENS,
    Pool.ORNAMENTS,
    Pool.PRINTING,
    Pool.PROOFS,
}


class Application:
    def __init__(self) -> None:
        django, priority = WSGIHandler(), CallerPriority()
        self._pools: dict[Pool, App] = {}
        for pool, limits in _limits().items():
            give_way = priority.give_way if pool in _GIVING_WAY else None
            self._pools[pool] = Queue(Threads(django, limits.threads), limits, give_way)
        self._pools[Pool.HOST] = priority.going_first(self._pools[Pool.HOST])
        self._static_cache, self._taps = StaticCache(self._pools[Pool.STATIC]), TapBatches()
        self._streams = LiveStreams(self._taps.note_opened)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._answerer_of(scope)(apply_proxy_headers(scope), receive, send)

    def _answerer_of(self, scope: Scope) -> App:
        """What a hall asks for all the time takes no thread of Django's, and no buffer."""
        if follows_the_game(scope):
            return self._streams
        if brings_taps(scope):
            return self._taps
        return self._static_cache if asks_for_a_whole_file(scope) else self._answer_with_django

    async def _answer_with_django(self, scope: Scope, receive: Receive, send: Send) -> None:
        pool = pool_for(scope["path"])
        with closing(RequestBody(scope, receive)) as body:
            try:
                refusal = await _read_or_refuse(self._pools[pool], scope, body)
            except ClientGone:
                await send({"type": "http.response.start", "status": 408, "headers": [_CLOSE]})
                await send({"type": "http.response.body"})
                return
            if refusal:
                await _refuse(refusal, body, send)
                return
            # The same form is quick without a file, and may take a minute with one.
            pool = _WITH_A_FILE.get(pool, pool) if body.has_a_file else pool
            with closing(ResponseBuffer()) as response:
                environ = body.environ() | {"wsgi.file_wrapper": response.take_file}
                await response.relay(self._pools[pool], scope | {"environ": environ}, receive, send)


def pool_for(path: str) -> Pool:
    if path.startswith(settings.STATIC_URL):
        return Pool.STATIC
    try:
        return serving_of(resolve(path).func).pool
    except Resolver404:
        return Pool.GENERAL


async def _read_or_refuse(pool: App, scope: Scope, body: RequestBody) -> list[Message] | None:
    """Reads the whole body, or returns Django's answer to a request that may not send it."""
    allowed, failure = body_limits.ANYONE, None
    while True:
        if failure or body.size > allowed:
            answer = await _ask_without_the_body(pool, scope, body, failure)
            if answer[0]["status"] != body_limits.CONTINUE:
                return answer
            allowed = int(dict(answer[0]["headers"])[body_limits.LIMIT_HEADER.encode()])
        if body.is_complete:
            return None
        try:
            await body.read_more()
        except OSError as error:
            failure = error


async def _ask_without_the_body(
    pool: App, scope: Scope, body: RequestBody, failure: OSError | None
) -> list[Message]:
    answer: list[Message] = []

    async def keep(message: Message) -> None:
        answer.append(message)

    environ = body.environ_without_body() | {body_limits.UNREAD: failure}
    await pool(scope | {"environ": environ}, body.receive, keep)
    return answer


async def _refuse(answer: list[Message], body: RequestBody, send: Send) -> None:
    """Answers at once, and closes later: a browser that is cut off in mid-upload shows no page."""
    start, *parts = answer
    content = b"".join(part["body"] for part in parts)
    headers = [header for header in start["headers"] if header[0] != b"content-length"]
    headers += [_CLOSE, (b"content-length", b"%d" % len(content))]
    await send(start | {"headers": headers})
    await send({"type": "http.response.body", "body": content, "more_body": True})
    with suppress(TimeoutError):
        await asyncio.wait_for(body.discard_rest(), _LINGER_SECONDS)
    await send({"type": "http.response.body"})
