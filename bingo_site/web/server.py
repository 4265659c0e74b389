"""Starts and stops the web server."""

import gc
import multiprocessing
import signal
import socket
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import uvicorn
from django.conf import settings
from django.core.files.storage import default_storage
from django.urls import reverse
from uvicorn.supervisors import Multiprocess

from bingo_site import startup
from bingo_site.command_errors import BadInput
from bingo_site.web.asgi_types import App
from bingo_site.web.connections import STOP_SECONDS, BoundedConnection

# macOS refuses a soft limit above this, whatever its hard limit says.
_OPEN_FILES = 10_240 if sys.platform == "darwin" else 65_536
# Longer than proxies keep an idle connection, so that none is closed under a request.
_KEEP_ALIVE_SECONDS = 120
# One that finds no room to wait tries again only after a second. The system may allow fewer.
_WAITING_CONNECTIONS = 8_192


def prepare_web(host: str, port: int) -> socket.socket:
    """Takes the port, and brings database and storage up to date."""
    startup.load_django()
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        raise BadInput(
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port or --host."
        ) from None
    # Connections inherit this. asyncio sets it only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    startup.migrate()
    _prepare_storage()
    startup.keep_daily_copies()
    return listener


def run_web(listener: socket.socket, processes: int = 1) -> None:
    """Serves until Ctrl-C or SIGTERM. A single process serves from this one's memory."""
    from bingo_site.operating.network import network
    from bingo_site.web.phone_doors import ServerWithDoors

    _raise_open_file_limit()
    config = configuration(f"{__name__}:load_application", processes)
    # uvicorn raises the signal again once it has stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(KeyboardInterrupt), _sqlite_held_open():
        if network.is_offered:
            ServerWithDoors(config, listener.getsockname()[1]).run([listener])
        elif processes == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()


def configuration(factory: str | Callable[[], App], processes: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        factory,
        factory=True,
        workers=processes,
        loop="asyncio",
        http=BoundedConnection,
        backlog=_WAITING_CONNECTIONS,
        ws="none",
        lifespan="off",
        # Some paths are secrets, and Django's logging hides them in errors.
        access_log=False,
        log_config=None,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS + 2,
        # A process that is merely busy must not be taken for hung.
        timeout_worker_healthcheck=30,
    )


def load_application() -> App:
    """Runs in each process that serves."""
    startup.load_django()
    from bingo_site.web.application import Application
    from games.files import storage
    from games.jobs import dispatch

    storage.use_request_timeouts()
    if multiprocessing.parent_process():
        threading.Thread(target=_stop_with_parent, daemon=True).start()
    # Otherwise the first visitor would wait while every view is imported.
    with startup.garbage_collection_skipped():
        reverse("home")
        dispatch.prepare()
    # A full search stops every thread, and is long while thousands of connections are open.
    gc.set_threshold(2_000, 10, 50)
    # Each query gives up the interpreter, and would wait 5 ms for it while another thread draws.
    sys.setswitchinterval(0.001)
    return Application()


def _stop_with_parent() -> None:
    """A parent that is killed outright would otherwise leave its children holding the port."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def _raise_open_file_limit() -> None:
    """Each connection is an open file, and macOS starts a process with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


@contextmanager
def _sqlite_held_open() -> Iterator[None]:
    """The first connection makes a file, so on a full disk there would be no reading without it."""
    database = settings.DATABASES["default"]
    if not database["ENGINE"].endswith("sqlite3"):
        yield
        return
    with closing(sqlite3.connect(database["NAME"], timeout=20)) as held:
        held.execute("PRAGMA schema_version").fetchall()
        yield


def _prepare_storage() -> None:
    if "downloads" in settings.STORAGES:
        from bingo_site import bucket

        bucket.create_if_missing(default_storage)
    else:
        settings.STORAGES["default"]["OPTIONS"]["location"].mkdir(exist_ok=True)
