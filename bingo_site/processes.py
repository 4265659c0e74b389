"""Starts a Celery worker, with the pool that suits its queues."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.db import connection
from django.urls import reverse

from bingo_site import startup
from bingo_site.supervisor import Supervisor

_EMBEDDED_WORKER_THREADS = 4
# Guests' mail and webhooks each take at most three, which leaves two for orders' mail.
_MAIL_THREADS = 8


def run_worker(queues: Sequence[str], pool: str, concurrency: int | Literal["auto"]) -> None:
    """With "auto", Celery counts the CPUs that affinity and any cgroup quota allow."""
    startup.load_django()
    from games.jobs.dispatch import MAIL_QUEUE, ORDERS_QUEUE

    if {*queues} == {ORDERS_QUEUE, MAIL_QUEUE} and not settings.BINGO_MAIL_FOLDER:
        # A mail server can keep a slot waiting for minutes, so mail gets slots of its own.
        with Supervisor(_run_mail_worker):
            _run_celery([ORDERS_QUEUE], pool, concurrency)
    elif {*queues} == {MAIL_QUEUE}:
        # This work is nearly all waiting, which threads do as well as processes.
        _run_celery(
            queues, "threads", max(_MAIL_THREADS, 0 if concurrency == "auto" else concurrency)
        )
    else:
        _run_celery(queues, pool, concurrency)


def run_embedded_worker() -> None:
    """Uses threads, since Windows cannot fork. With several, a small order passes a slow step."""
    run_worker(["orders", "mail"], "threads", _EMBEDDED_WORKER_THREADS)


def _run_mail_worker() -> None:
    run_worker(["mail"], "threads", _MAIL_THREADS)


def _run_celery(queues: Sequence[str], pool: str, concurrency: int | Literal["auto"]) -> None:
    with startup.garbage_collection_skipped():
        from bingo_site.celery import app
        from games.jobs.dispatch import ORDERS_QUEUE, SWEEP_QUEUE
        from workers.clock import Clock

        # Celery runs Django's checks, which would import every view anyway.
        reverse("home")

    if ORDERS_QUEUE in queues:
        _let_pages_come_first()
    # A forked pool process must inherit no open SQLite connection.
    Clock(queues).start(keep_connection=pool == "threads" or connection.vendor != "sqlite")
    options = [f"--queues={','.join([*queues, SWEEP_QUEUE])}", f"--pool={pool}"]
    options += [f"--concurrency={concurrency}", "--without-gossip", "--without-mingle"]
    app.start(["--quiet", "worker", *options, "--without-heartbeat"])


def _let_pages_come_first() -> None:
    """Lowers this worker's priority, for when it shares a machine with the site."""
    if hasattr(os, "nice"):
        os.nice(10)
    # Linux may share the processors between sessions first, and `nice` counts only within one.
    # A session that another process leads, such as a shell, is not ours to slow down.
    if sys.platform == "linux" and os.getsid(0) == os.getpid():
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text("5")
