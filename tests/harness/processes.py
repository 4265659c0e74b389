import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

BINGO = [sys.executable, "-m", "bingo_site.cli"]
# Test processes that run side by side each count from a place of their own.
_PORTS = itertools.count(10_000 + os.getpid() % 100 * 200)
_OUR_SETTINGS = ("BINGO_", "AWS_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "CELERY_", "DJANGO_")


def clean_environment(**settings):
    """Nothing in the developer's shell may point a test at a real service."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(_OUR_SETTINGS)}
    isolated = {"AWS_EC2_METADATA_DISABLED": "true", "no_proxy": "127.0.0.1,localhost"}
    return inherited | isolated | {name: str(value) for name, value in settings.items()}


def need(program, install, path=None):
    if found := shutil.which(program, path=path):
        return found
    message = f"{program} is not installed. Run: {install}"
    return pytest.fail(message) if os.environ.get("CI") == "true" else pytest.skip(message)


def free_ports(count):
    """From below the range that outgoing connections use, where one could take a port first."""
    with ExitStack() as held:
        ports = []
        while len(ports) < count:
            with suppress(OSError):
                held.enter_context(socket.create_server(("127.0.0.1", port := next(_PORTS))))
                ports.append(port)
        return ports


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, what, seconds=90, every=None):
    """Unless told how often, it asks ever more rarely, which leaves the cores to the work."""
    started = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"Gave up waiting for {what}"
        time.sleep(every or min(0.05 + waited / 10, 0.5))
    return result


@contextmanager
def running(command, log, stop=signal.SIGTERM, **options):
    """Starts a process in a group of its own, which is gone, children and all, after the block."""
    with log.open("a") as output:
        process = subprocess.Popen(
            [str(part) for part in command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **options,
        )
    try:
        yield process
    except BaseException:
        print(f"--- {log.name}\n{log.read_text(errors='replace')[-4000:]}")
        raise
    finally:
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(15)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def bingo(*arguments, command=BINGO, cwd=None, stdin=None, **settings):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=clean_environment(**settings),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
