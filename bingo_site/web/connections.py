"""Limits each connection. By itself uvicorn waits for ever, and takes headers of any size."""

import asyncio

from bingo_site.web.upgrades import ConnectionWithoutUpgrades

SILENCE_SECONDS = 120
STOP_SECONDS = 5
_LARGEST_HEAD = 256 * 2**10


class BoundedConnection(ConnectionWithoutUpgrades):
    """Drops a client that never finishes its headers, or that stops reading."""

    # This is None from the end of a request's headers to the end of its body.
    _head_bytes: int | None = 0
    _head_timer: asyncio.TimerHandle | None = None
    _write_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_timer = self._drop_after(SILENCE_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        _cancel(self._head_timer)
        _cancel(self._write_timer)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > _LARGEST_HEAD:
            self.send_400_response("The request's headers are too large.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        _cancel(self._head_timer)
        self._head_timer = self._drop_after(SILENCE_SECONDS)

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._head_bytes = None
        _cancel(self._head_timer)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._head_bytes = 0

    def pause_writing(self) -> None:
        super().pause_writing()
        self._write_timer = self._drop_after(SILENCE_SECONDS)

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._write_timer)

    def shutdown(self) -> None:
        """A request that is under way has a moment to finish, and then sees its client go."""
        super().shutdown()
        self._drop_after(STOP_SECONDS)

    def _drop_after(self, seconds: float) -> asyncio.TimerHandle:
        return self.loop.call_later(seconds, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()
