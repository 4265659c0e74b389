"""Static files are answered from the event loop, since most of a phone's requests are for them."""

import asyncio
import io
import re

from django.conf import settings

from bingo_site.web.asgi_types import App, Message, Receive, Scope, Send

_DIGEST_ALONE = re.compile(rb"v=[0-9a-f]+")
# With any of these, a request is more than a plain one for the whole file.
_NOT_PLAIN = {b"range", b"if-none-match", b"if-modified-since", b"transfer-encoding"}


def asks_for_a_whole_file(scope: Scope) -> bool:
    headers = dict(scope["headers"])
    return (
        scope["method"] == "GET"
        and scope["path"].startswith(settings.STATIC_URL)
        and bool(_DIGEST_ALONE.fullmatch(scope["query_string"]))
        and _NOT_PLAIN.isdisjoint(headers)
        and headers.get(b"content-length", b"0") == b"0"
    )


class StaticCache:
    """Keeps the first answer to each address that Django says will never change.

    Only a file under its own digest has such an address, so there are few of them.
    """

    def __init__(self, django: App) -> None:
        self._django = django
        self._answers: dict[tuple[str, bytes], list[Message]] = {}
        # A hall asks all at once, and one asks Django for them all.
        self._asking = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = scope["path"], scope["query_string"]
        if not (answer := self._answers.get(address)):
            async with self._asking:
                answer = self._answers.get(address) or await self._ask(scope, receive)
                if _is_immutable(answer[0]):
                    self._answers[address] = answer
        for message in answer:
            await send(message)

    async def _ask(self, scope: Scope, receive: Receive) -> list[Message]:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self._django(scope | {"environ": {"wsgi.input": io.BytesIO()}}, receive, keep)
        start, *parts = answer
        return [start, {"type": "http.response.body", "body": b"".join(p["body"] for p in parts)}]


def _is_immutable(start: Message) -> bool:
    headers = dict(start["headers"])
    is_immutable = b"immutable" in headers.get(b"cache-control", b"")
    return start["status"] == 200 and is_immutable and b"vary" not in headers
