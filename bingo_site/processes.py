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
from waitress.server import create_server

from bingo_site import startup
from bingo_site.cli.errors import BadInput

_WEB_THREADS = 8
# Every phone in the room holds a connection open.
_MOST_CONNECTIONS = 900
# Room for a hundred photos at once. It waits on disk, not in memory.
_LARGEST_REQUEST = 512 * 2**20
_EMBEDDED_WORKER_THREADS = 4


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
    from bingo_site.celery import ORDERS_QUEUE, SWEEP_QUEUE, app
    from workers import heartbeat

    if ORDERS_QUEUE in queues:
        # Where it shares a machine with the site, pages come first.
        if hasattr(os, "nice"):
            os.nice(10)
        heartbeat.start()
    # Every worker sweeps, so that recovery never waits for one particular worker.
    options = [f"--queues={','.join([*queues, SWEEP_QUEUE])}", f"--pool={pool}"]
    options += [f"--concurrency={concurrency}", "--without-gossip", "--without-mingle"]
    app.start(["--quiet", "worker", *options, "--without-heartbeat"])


def run_embedded_worker() -> None:
    """Threads, since Windows cannot fork. Several, so that a small order passes a large one."""
    run_worker(["orders", "mail"], "threads", _EMBEDDED_WORKER_THREADS)


def run_beat() -> None:
    startup.load_django()
    from bingo_site.celery import app

    app.start(["--quiet", "beat"])


def _prepare_storage() -> None:
    if "downloads" in settings.STORAGES:
        from bingo_site import bucket

        bucket.create_if_missing(default_storage)
    else:
        settings.STORAGES["default"]["OPTIONS"]["location"].mkdir(exist_ok=True)
