"""Keeps the helper processes of `bingo serve` alive for exactly as long as it lives."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Self

_CHECK_EVERY_SECONDS = 1
_GRACE_SECONDS = 10

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, *roles: Callable[[], None]) -> None:
        self._roles = roles
        self._children: dict[Callable[[], None], BaseProcess] = {}
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._restart_exited, daemon=True)

    def __enter__(self) -> Self:
        for role in self._roles:
            self._start(role)
        self._watcher.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._watcher.join()
        for child in self._children.values():
            child.terminate()
        try:
            for child in self._children.values():
                child.join(_GRACE_SECONDS)
        finally:
            for child in self._children.values():
                child.kill()

    def _start(self, role: Callable[[], None]) -> None:
        child = multiprocessing.get_context("spawn").Process(target=_run_child, args=[role])
        child.start()
        self._children[role] = child

    def _restart_exited(self) -> None:
        while not self._stopping.wait(_CHECK_EVERY_SECONDS):
            for role, child in list(self._children.items()):
                if not child.is_alive():
                    logger.warning("%s ended with %s; restarting it", role.__name__, child.exitcode)
                    self._start(role)


def _run_child(role: Callable[[], None]) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            role()
    finally:
        # Ctrl-C reaches the child, and the parent's own request follows while it is exiting.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)


def _exit_with_parent() -> None:
    """Exits when the parent does, since one that is killed outright cannot stop its children."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
