"""Buffers a response on its way out, so that a slow reader holds no thread."""

import asyncio
import io
import os
from collections.abc import Iterable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.util import FileWrapper

from bingo_site.web.asgi_types import App, Message, Receive, Scope, Send

_BLOCK = 64 * 2**10
_MOST_IN_MEMORY = 2**20


class ResponseBuffer:
    def __init__(self) -> None:
        self._start: Message | None = None
        self._spool = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        self._sent = 0
        self._failure: OSError | None = None
        self._changed = asyncio.Event()
        self._file: IO[bytes] | None = None
        self._position = 0

    async def relay(self, app: App, scope: Scope, receive: Receive, send: Send) -> None:
        """Runs the app, and sends what it writes at the client's pace."""
        # The body has been read, so the next message can only say that the client has gone.
        gone = asyncio.ensure_future(receive())
        running = asyncio.ensure_future(app(scope | {"gone": gone}, receive, self._keep))
        running.add_done_callback(lambda _: self._changed.set())
        try:
            while not gone.done():
                self._changed.clear()
                if self._failure:
                    raise self._failure
                if start := self._start:
                    self._start = None
                    await send(start)
                elif block := self._next_block():
                    await send(_part(block))
                    # Sending to a quick client, or to one that has gone, never yields by itself.
                    await asyncio.sleep(0)
                elif running.done():
                    running.result()
                    await self._send_file(send, gone, scope)
                    await send({"type": "http.response.body"})
                    return
                else:
                    await self._changed.wait()
        finally:
            gone.cancel()
            # Its thread still uses the request's body and this buffer.
            await running

    def take_file(self, file: IO[bytes], block_size: int) -> Iterable[bytes]:
        """As `wsgi.file_wrapper`, this sends a large file from where it is, with no copy made."""
        with suppress(AttributeError, io.UnsupportedOperation):
            if os.fstat(file.fileno()).st_size > _MOST_IN_MEMORY:
                self._position = file.tell()
                self._file = os.fdopen(os.dup(file.fileno()), "rb")
                return _EmptyBody(file)
        return FileWrapper(file, _MOST_IN_MEMORY)

    def close(self) -> None:
        if self._file:
            self._file.close()
        # Closing tries again to write what a full disk has refused.
        with suppress(OSError):
            self._spool.close()

    async def _keep(self, message: Message) -> None:
        """A failure to keep it is raised by `relay`, and Django's answer runs to its end."""
        if message["type"] == "http.response.start":
            self._start = message
        elif not self._failure:
            try:
                self._spool.seek(0, os.SEEK_END)
                self._spool.write(message["body"])
            except OSError as error:
                self._failure = error
        self._changed.set()

    def _next_block(self) -> bytes:
        self._spool.seek(self._sent)
        block = self._spool.read(_BLOCK)
        self._sent += len(block)
        return block

    async def _send_file(self, send: Send, gone: asyncio.Future[Message], scope: Scope) -> None:
        if self._file and scope["method"] != "HEAD":
            self._file.seek(self._position)
            while not gone.done() and (block := await asyncio.to_thread(self._file.read, _BLOCK)):
                await send(_part(block))


class _EmptyBody(list[bytes]):
    """Closing it closes the file, and so ends Django's request."""

    def __init__(self, file: IO[bytes]) -> None:
        self.close = file.close


def _part(block: bytes) -> Message:
    return {"type": "http.response.body", "body": block, "more_body": True}
