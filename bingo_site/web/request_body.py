"""Gathers a request's body in the event loop, so that a slow sender holds no thread."""

import asyncio
import io
import re
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from bingo_site.web import connections
from bingo_site.web.asgi_types import Receive, Scope

_MOST_IN_MEMORY = 2**20
# A browser sends a file's field even if no file was chosen, with a blank name.
_A_FILES_NAME = re.compile(rb'filename\*?=(?!"")')


class ClientGone(Exception):
    """The client left or fell silent before the end of its request, which must not be acted on."""


class RequestBody:
    def __init__(self, scope: Scope, receive: Receive) -> None:
        headers = dict(scope["headers"])
        self.receive = receive
        self._is_multipart = headers.get(b"content-type", b"").lower().startswith(b"multipart/")
        self._declared, self._received = int(headers.get(b"content-length", 0)), 0
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        self.is_complete = False

    @property
    def size(self) -> int:
        """A chunked body declares no length, so its size grows as it arrives."""
        return max(self._declared, self._received)

    async def read_more(self) -> None:
        """Raises `OSError` if the temporary folder is full."""
        try:
            async with asyncio.timeout(connections.SILENCE_SECONDS):
                message = await self.receive()
        except TimeoutError:
            raise ClientGone from None
        if message["type"] == "http.disconnect":
            raise ClientGone
        self.is_complete = not message["more_body"]
        self._received += self._file.write(message["body"])
        self._file.flush()

    async def discard_rest(self) -> None:
        self.close()
        while not self.is_complete:
            self.is_complete = not (await self.receive()).get("more_body")

    def contents(self) -> bytes:
        """Gives its beginning, if it is large."""
        self._file.seek(0)
        return self._file.read(_MOST_IN_MEMORY)

    @property
    def has_a_file(self) -> bool:
        return self._is_multipart and (
            self.size > _MOST_IN_MEMORY or bool(_A_FILES_NAME.search(self.contents()))
        )

    def environ(self) -> dict[str, object]:
        self._file.seek(0)
        return {"wsgi.input": self._file, "CONTENT_LENGTH": str(self.size)}

    def environ_without_body(self) -> dict[str, object]:
        return {"wsgi.input": io.BytesIO(), "CONTENT_LENGTH": str(self.size)}

    def close(self) -> None:
        # Closing tries again to write what a full disk has refused.
        with suppress(OSError):
            self._file.close()
