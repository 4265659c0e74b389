"""Tries the web server on loopback: a frozen bucket, a huge body, a full disk.

Usage: python -m benchmarks.web_server [storage] [bodies] [disk]
The last mounts a small tmpfs, so it needs root and runs only when it is named.
"""

import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.harness.sites import DATA, embedded_site, fetch, full_site_without_workers

CARDS = 1_000
CSRF = "x" * 32
FORM = {
    "Cookie": f"csrftoken={CSRF}",
    "X-CSRFToken": CSRF,
    "Content-Type": "application/x-www-form-urlencoded",
}


def timed(call):
    started = time.perf_counter()
    result = call()
    return time.perf_counter() - started, result


def send(site, method, path, body=None):
    """Calls the API, and returns the status and the body, whatever they are."""
    line = HTTPConnection(urlsplit(site.url).netloc, timeout=60)
    headers = {"Authorization": f"Bearer {site.token}", "Content-Type": "application/json"}
    line.request(method, f"/api/v1/{path}", body, headers)
    response = line.getresponse()
    return response.status, response.read()


def ready_order(site, cards):
    return site.finished(site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": cards}))


def press(site, night, seen):
    """Presses Next, or Undo, as the caller's screen does."""
    body = f"do={'undo' if seen else 'next'}&seen=0/{seen}".encode()
    url = site.url + urlsplit(night["host_url"]).path
    with fetch(url, body, FORM | {"X-Requested-With": "fetch"}) as response:
        assert response.status == 200
        response.read()


def frozen_storage(site, order, spare):
    read = "lambda: storage.read(Step.objects.filter(kind='caller').first().key)"
    code = f"import timeit; from games.files import storage; read = {read}; read();"
    seconds = float(site.run_python(code + "print(timeit.timeit(read, number=100) / 100)"))
    print(f"\nFinding and reading a small file from the bucket: {1000 * seconds:.1f} ms")

    night, link = site.api(f"orders/{order['id']}/night/restart", {}), order["files"][0]["url"]
    bucket, waits = site.servers["storage"].process, []
    os.killpg(bucket.pid, signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(200) as pool:
            downloads = [pool.submit(timed, lambda: fetch(link).status) for _ in range(200)]
            while not all(each.done() for each in downloads):
                waits.append(timed(lambda: press(site, night, len(waits) // 2 % 2))[0])
                waits.append(timed(lambda: fetch(f"{site.url}/healthz").read())[0])
                time.sleep(0.1)
        deleting, (status, _) = timed(lambda: send(site, "DELETE", f"orders/{spare['id']}"))
    finally:
        os.killpg(bucket.pid, signal.SIGCONT)
    back = timed(lambda: wait_for(lambda: fetch(link).status == 200, "storage"))[0]
    seconds, statuses = zip(*(each.result() for each in downloads), strict=True)
    print(
        f"Frozen: 200 downloads got {set(statuses)} within {max(seconds):.1f} s. Slowest press or "
        f"/healthz: {1000 * max(waits):.0f} ms. Deleting an order: {status} in "
        f"{1000 * deleting:.0f} ms. A download worked {back:.2f} s after the thaw."
    )


def bodies(site):
    for who, token in [("no token", "none"), ("a token", site.token)]:
        head = (
            f"POST /api/v1/lists HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Length: {500 * 2**20}\r\n\r\n"
        )
        with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as line:
            line.sendall(head.encode())
            seconds, answer = timed(lambda line=line: line.recv(12))
        print(f"500 MB with {who}: {answer[9:].decode()} in {1000 * seconds:.0f} ms")


def full_disk(folder):
    disk = folder / DATA
    disk.mkdir(parents=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk], check=True)
    try:
        with embedded_site(folder) as site:
            order = ready_order(site, 5_000)
            with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
                while True:
                    filler.write(bytes(4096))
            # SQLite's log may have room inside it for a while.
            body = '{"name": "A", "items": ["a", "b"]}'
            wait_for(lambda: send(site, "POST", "lists", body)[0] != 201, "no room", every=0.001)
            print("Saving:", *send(site, "POST", "lists", body))
            print("Readiness:", fetch(f"{site.url}/readyz").read())
            seconds, (status, _) = timed(lambda: send(site, "DELETE", f"orders/{order['id']}"))
            free = os.statvfs(disk).f_bavail * os.statvfs(disk).f_frsize / 2**20
            print(f"Deleting: {status} in {1000 * seconds:.0f} ms, and {free:.1f} MB is free")
            print("The next order is", ready_order(site, 30)["status"])
    finally:
        subprocess.run(["umount", disk], check=True)


def main(parts):
    # The servers have sessions of their own, so they would outlive a run that is cut short.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "bodies" in parts:
            with embedded_site(folder) as site:
                bodies(site)
        if "storage" in parts:
            with full_site_without_workers(folder) as site:
                with site.role("worker"):
                    order, spare = ready_order(site, CARDS), ready_order(site, 1)
                frozen_storage(site, order, spare)
        if "disk" in parts:
            full_disk(folder / "small")


if __name__ == "__main__":
    main(sys.argv[1:] or ["storage", "bodies"])
