"""The three kinds of process: web, worker and beat."""

import os
import signal
import socket
import sys
from collections.abc import Sequence
from typing import Any, Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from waitress.server import create_server

from bingo_site import startup
from bingo_site.cli.errors import BadInput
from bingo_site.supervisor import Supervisor

_WEB_THREADS = 8
# Every phone in the room holds a connection open.
_MOST_CONNECTIONS = 900
# Room for a hundred photos at once. It waits on disk, not in memory.
_LARGEST_REQUEST = 512 * 2**20
_EMBEDDED_WORKER_THREADS = 4
_MAIL_THREADS = 4


def prepare_web(host: str, port: int) -> Any:
    """Take the port, and bring database and storage up to date."""
    startup.load_django()
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise BadInput(
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port or --host."
        ) from None
    startup.migrate()
    _prepare_storage()
    options: dict[str, Any] = {
        "threads": _WEB_THREADS,
        "connection_limit": _MOST_CONNECTIONS,
        "asyncore_use_poll": True,
        "max_request_body_size": _LARGEST_REQUEST,
        # TLS ends at a proxy. X-Forwarded-Proto is ignored: a second proxy repeats or changes it.
        "url_scheme": urlsplit(settings.BINGO_BASE_URL).scheme,
        "ident": None,
    }
    if settings.BINGO_PROXIES:
        options["trusted_proxy"], options["trusted_proxy_count"] = "*", settings.BINGO_PROXIES
        options["trusted_proxy_headers"] = "x-forwarded-for"
    return create_server(WSGIHandler(), sockets=[listener], **options)


def run_web(server: Any) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server.run()
    server.close()


def run_worker(queues: Sequence[str], pool: str, concurrency: int | Literal["auto"]) -> None:
    """With "auto", Celery counts the CPUs that affinity and any cgroup quota allow."""
    startup.load_django()
    from games.jobs.dispatch import MAIL_QUEUE, ORDERS_QUEUE

    if {*queues} == {ORDERS_QUEUE, MAIL_QUEUE} and not settings.BINGO_MAIL_FOLDER:
        # A mail server can keep a slot waiting for minutes, so mail gets slots of its own.
        with Supervisor(_run_mail_worker):
            _run_celery([ORDERS_QUEUE], pool, concurrency)
    else:
        _run_celery(queues, pool, concurrency)


def run_embedded_worker() -> None:
    """Uses threads, since Windows cannot fork. With several, a small order passes a slow step."""
    run_worker(["orders", "mail"], "threads", _EMBEDDED_WORKER_THREADS)


def _run_mail_worker() -> None:
    run_worker(["mail"], "threads", _MAIL_THREADS)


def _run_celery(queues: Sequence[str], pool: str, concurrency: int | Literal["auto"]) -> None:
    from bingo_site.celery import app
    from games.jobs.dispatch import ORDERS_QUEUE, SWEEP_QUEUE
    from workers.clock import Clock

    # Where printing shares a machine with the site, pages come first.
    if ORDERS_QUEUE in queues and hasattr(os, "nice"):
        os.nice(10)
    # A forked pool process must inherit no open SQLite connection.
    Clock(queues).start(keep_connection=pool == "threads" or connection.vendor != "sqlite")
    options = [f"--queues={','.join([*queues, SWEEP_QUEUE])}", f"--pool={pool}"]
    options += [f"--concurrency={concurrency}", "--without-gossip", "--without-mingle"]
    app.start(["--quiet", "worker", *options, "--without-heartbeat"])


def _prepare_storage() -> None:
    if "downloads" in settings.STORAGES:
        from bingo_site import bucket

        bucket.create_if_missing(default_storage)
    else:
        settings.STORAGES["default"]["OPTIONS"]["location"].mkdir(exist_ok=True)
