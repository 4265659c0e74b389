"""Runs Django in a few threads, as an ASGI application.

a2wsgi's own runner stops the thread until the loop has taken each of an answer's three or more
parts. Here an answer that is already whole crosses over once.
"""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse

from bingo_site.web.asgi_types import Message, Receive, Scope, Send


class Threads:
    """The scope's `environ` adds to the WSGI request, and brings its body."""

    def __init__(self, django: WSGIHandler, count: int) -> None:
        self._django, self._executor = django, ThreadPoolExecutor(count, "django")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def send_now(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        run = contextvars.copy_context().run
        await send_all(
            await loop.run_in_executor(self._executor, run, self._answer, scope, send_now)
        )

    def _answer(self, scope: Scope, send_now: Callable[[list[Message]], None]) -> list[Message]:
        """Returns the messages that are still to be sent."""
        unsent: list[Message] = []

        def start(status: str, headers: list[tuple[str, str]]) -> None:
            pairs = [
                (name.lower().encode(), text.strip().encode("latin-1")) for name, text in headers
            ]
            unsent.append(
                {"type": "http.response.start", "status": int(status[:3]), "headers": pairs}
            )

        environ = {**build_environ(cast(Any, scope), cast(Any, None)), **scope["environ"]}
        with closing(self._django(environ, cast(Any, start))) as response:
            for part in cast(Any, response):
                unsent.append({"type": "http.response.body", "body": part, "more_body": True})
                if not isinstance(response, HttpResponse):
                    send_now(unsent)
                    unsent.clear()
                    # An export can take a minute, which would be spent on nobody.
                    if (gone := scope.get("gone")) and gone.done():
                        break
        return [*unsent, {"type": "http.response.body", "body": b""}]
