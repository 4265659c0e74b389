"""The ASGI application. Django sees only whole requests, and never waits for a client."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import Any, cast
from wsgiref.types import StartResponse

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from bingo_site import body_limits
from bingo_site.web.asgi_types import App, Message, Receive, Scope, Send
from bingo_site.web.proxies import as_the_visitor_sent_it
from bingo_site.web.request_body import ClientGone, RequestBody
from bingo_site.web.response_buffer import ResponseBuffer

# A request takes the first pool that matches its path, so that a crowd delays only its own kind.
# Each thread that uses the database keeps a connection to it.
_POOLS = [
    # These need neither the database nor storage.
    (r"/static/.*|/healthz", 2),
    # These always ask storage.
    (r"/d/[^/]+/.+|/.+/pictures/.+|/readyz", 4),
    # A hall of phones arrives all at once.
    (r"/[jp]/.*", 2),
    # The caller must not wait behind an organiser's uploads and previews.
    (r"/h/[^/]+", 2),
    (r".*", 8),
]
_LINGER_SECONDS = 30
_CLOSE = (b"connection", b"close")


class Application:
    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._pools = [
            (re.compile(paths, re.DOTALL), cast(App, WSGIMiddleware(cast(Any, self._wsgi), size)))
            for paths, size in _POOLS
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A route that streams is chosen here, so that it takes no thread and no buffer."""
        await self._answer_with_django(as_the_visitor_sent_it(scope), receive, send)

    async def _answer_with_django(self, scope: Scope, receive: Receive, send: Send) -> None:
        pool = next(pool for paths, pool in self._pools if paths.fullmatch(scope["path"]))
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

    def _wsgi(self, environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        return self._django(environ | environ["asgi.scope"]["environ"], start_response)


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
