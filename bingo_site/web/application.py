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
from bingo_site.web.live_streams import LiveStreams, asks_for_a_stream
from bingo_site.web.proxies import apply_proxy_headers
from bingo_site.web.request_body import ClientGone, RequestBody
from bingo_site.web.response_buffer import ResponseBuffer
from bingo_site.web.static_cache import StaticCache, asks_for_a_whole_file
from bingo_site.web.threads import Threads
from games.web.serving import Pool, serving_of

_LINGER_SECONDS = 30
_CLOSE = (b"connection", b"close")


class Application:
    def __init__(self) -> None:
        django = WSGIHandler()
        files, priority = Threads(django, 2), CallerPriority()
        self._static_cache, self._streams = StaticCache(files), LiveStreams()
        # SQLite takes one writer at a time, so a second thread would only get in the caller's way.
        for_phones = 1 if connection.vendor == "sqlite" else 2
        # Each thread that uses the database keeps a connection to it.
        self._pools: dict[Pool, App] = {
            Pool.GENERAL: Threads(django, 8),
            Pool.STATIC: files,
            Pool.STORAGE: Threads(django, 4),
            Pool.PHONES: priority.giving_way(Threads(django, for_phones), for_phones),
            Pool.CLAIMS: Threads(django, for_phones),
            Pool.HOST: priority.going_first(Threads(django, 2)),
            Pool.ORNAMENTS: priority.giving_way(Threads(django, 1), 1),
            Pool.THUMBNAILS: Threads(django, 1),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A route that streams is chosen here, so that it takes no thread and no buffer."""
        answer: App = (
            self._static_cache if asks_for_a_whole_file(scope) else self._answer_with_django
        )
        answer = self._streams if asks_for_a_stream(scope) else answer
        await answer(apply_proxy_headers(scope), receive, send)

    async def _answer_with_django(self, scope: Scope, receive: Receive, send: Send) -> None:
        pool = self._pools[pool_for(scope["path"])]
        with closing(RequestBody(scope, receive)) as body:
            try:
                refusal = await _read_or_refuse(pool, scope, body)
            except ClientGone:
                await send({"type": "http.response.start", "status": 408, "headers": [_CLOSE]})
                await send({"type": "http.response.body"})
                return
            if refusal:
                await _refuse(refusal, body, send)
                return
            with closing(ResponseBuffer()) as response:
                environ = body.environ() | {"wsgi.file_wrapper": response.take_file}
                await response.relay(pool, scope | {"environ": environ}, receive, send)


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
