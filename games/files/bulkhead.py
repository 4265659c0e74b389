"""Keeps a part that has stopped answering from holding the threads that call it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")

# With so many threads waiting already, one more waits less, so that some are left for other work.
_CROWD, _CROWDED_SECONDS = 6, 1.0
_MOST_CALLS = 64
_PROBE_EVERY_SECONDS = 2


class Bulkhead:
    """Runs each call in a thread of its own, which the caller can walk away from.

    The timeout counts from the part's last answer to anyone, so once one caller has waited in vain
    the next is refused at once. Calls that were left behind notice when the part is back.
    """

    def __init__(self, probe: Callable[[], object]) -> None:
        self._probe = probe
        self._lock = threading.Lock()
        self._running = self._waiting = 0
        self._heard_at = self._started_at = 0.0

    def run(self, call: Callable[[], Result], timeout: float) -> Result:
        """Raises `TimeoutError` after so many seconds of silence, or twice that for this call."""
        deadline = time.monotonic() + 2 * timeout
        with self._lock:
            if self._waiting >= _CROWD:
                timeout = min(timeout, _CROWDED_SECONDS)
            self._refuse_if_silent(timeout)
            outcome = self._start(call)
            self._waiting += 1
        try:
            while not outcome.done():
                left = min(self._heard_at + timeout, deadline) - time.monotonic()
                if left <= 0:
                    raise TimeoutError("no answer came in time")
                wait([outcome], left)
        finally:
            with self._lock:
                self._waiting -= 1
        return outcome.result()

    def _refuse_if_silent(self, timeout: float) -> None:
        now = time.monotonic()
        if self._running >= _MOST_CALLS:
            raise TimeoutError("too many calls are unanswered")
        if self._running and now - self._heard_at >= timeout:
            # The calls that hang may be on dead connections, while a new one would work.
            if now - self._started_at >= _PROBE_EVERY_SECONDS:
                self._start(self._probe)
            raise TimeoutError("earlier calls are still unanswered")

    def _start(self, call: Callable[[], Result]) -> Future[Result]:
        outcome: Future[Result] = Future()
        self._started_at = time.monotonic()
        if not self._running:
            self._heard_at = self._started_at
        # As a daemon, a call that hangs does not keep the process from stopping.
        threading.Thread(target=self._finish, args=[call, outcome], daemon=True).start()
        self._running += 1
        return outcome

    def _finish(self, call: Callable[[], Result], outcome: Future[Result]) -> None:
        started = time.monotonic()
        try:
            result = call()
        except BaseException as error:
            # A slow failure is the client giving up, which is no sign of life.
            self._count_end(is_answer=time.monotonic() - started < _PROBE_EVERY_SECONDS)
            outcome.set_exception(error)
        else:
            self._count_end(is_answer=True)
            outcome.set_result(result)

    def _count_end(self, is_answer: bool) -> None:
        with self._lock:
            self._running -= 1
            if is_answer:
                self._heard_at = time.monotonic()
