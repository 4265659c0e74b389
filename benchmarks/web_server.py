"""Tries the web server on loopback: a full hall, a frozen bucket, a rush of orders, a full disk.

Usage: python -m benchmarks.web_server [hall] [full-hall] [storage] [placing] [bodies] [disk]
The last mounts a small tmpfs, so it needs root and runs only when it is named.
"""

import asyncio
import os
import re
import resource
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from tests.harness import ICEBREAKER
from tests.harness.processes import free_ports, wait_for
from tests.harness.sites import DATA, embedded_site, fetch, full_site_without_workers

PHONES, CONNECTIONS = 1_000, 6
ACCOUNTS, ORDERS_EACH = 20, 10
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


@contextmanager
def more_web(site, processes):
    """Another `bingo web` on the same servers."""
    (port,) = free_ports(1)
    other = replace(site, url=f"http://127.0.0.1:{port}")
    other.token = site.token
    with other.role("web", "--port", port, "--processes", processes):
        wait_for(lambda: other.answers("/healthz"), "bingo web")
        time.sleep(3)
        yield other


async def ask(line, path, body=None, headers=()):
    reader, writer = line
    method, headers = "GET" if body is None else "POST", dict(headers)
    headers |= {"Host": "127.0.0.1", "Content-Length": len(body or "")}
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    writer.write(f"{method} {path} HTTP/1.1\r\n{fields}\r\n{body or ''}".encode())
    head = (await reader.readuntil(b"\r\n\r\n")).decode()
    assert head[9] in "23", head
    length = int(re.search(r"content-length: (\d+)", head)[1])
    return head, (await reader.readexactly(length)).decode()


async def phone(port, join, delay):
    """Joins with an empty cache, and keeps all of its connections open."""
    await asyncio.sleep(delay)
    lines = [await asyncio.open_connection("127.0.0.1", port) for _ in range(CONNECTIONS)]
    seen = set()

    async def load(path):
        _, page = await ask(lines[0], path)
        files = set(re.findall(r'"(/static/[^"]+)"', page)) - seen
        seen.update(files)
        await asyncio.gather(*map(ask, lines, files))

    await load(join)
    head, _ = await ask(lines[0], join, "", FORM)
    await load(re.search(r"location: (\S+)", head)[1])
    return lines, len(seen)


def press(site, night, seen):
    """Presses Next, or Undo, as the caller's screen does."""
    body = f"do={'undo' if seen else 'next'}&seen=0/{seen}".encode()
    url = site.url + urlsplit(night["host_url"]).path
    with fetch(url, body, FORM | {"X-Requested-With": "fetch"}) as response:
        assert response.status == 200
        response.read()


def hall(site, name, order, spread):
    path = f"orders/{order['id']}/night"
    for action in ("take-back", "restart"):
        site.api(f"{path}/{action}", {})
    send(site, "PATCH", path, f'{{"phones_from": 1, "phones_to": {PHONES}}}')
    night, presses = site.api(path), []
    press(site, night, 0)
    press(site, night, 1)

    async def run():
        port, join = urlsplit(site.url).port, urlsplit(night["join_url"]).path
        crowd = asyncio.gather(*(phone(port, join, spread * n / PHONES) for n in range(PHONES)))
        started = time.perf_counter()
        while not crowd.done():
            one = await asyncio.to_thread(timed, lambda: press(site, night, len(presses) % 2))
            presses.append(one[0])
            await asyncio.wait([crowd], timeout=0.25)
        seconds, phones = time.perf_counter() - started, crowd.result()
        assert not any(reader.at_eof() for lines, _ in phones for reader, _ in lines)
        for lines, _ in phones:
            for _, writer in lines:
                writer.close()
        return seconds, phones[0][1]

    seconds, files = asyncio.run(run())
    print(
        f"| {name} | {f'Over {spread} s' if spread else 'All at once'} | {seconds:.0f} s "
        f"| {1000 * statistics.median(presses):.0f} ms | {1000 * max(presses):.0f} ms |",
        f"({len(presses)} presses, {files} static files)",
    )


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


def placing(site, name, workers):
    issue = f"print(ApiToken.issue(User.objects.for_email(f'{{n}}@{time.time_ns()}.example')))"
    accounts = []
    for token in site.run_python(f"for n in range({ACCOUNTS}): {issue}").split():
        account = replace(site)
        account.token = token
        accounts.append((account, {"game_id": account.game(ICEBREAKER), "cards": 500}))

    def order_all(account, body):
        return [timed(lambda: account.api("orders", body))[0] for _ in range(ORDERS_EACH)]

    with ExitStack() as stack, ThreadPoolExecutor(ACCOUNTS) as pool:
        for _ in range(workers):
            stack.enter_context(site.role("worker", "--queue", "orders", "--concurrency", 1))
        time.sleep(6 if workers else 0)
        runs = [run for each in pool.map(order_all, *zip(*accounts, strict=True)) for run in each]
    print(
        f"| {name} | {workers} | {1000 * statistics.median(runs):.0f} ms "
        f"| {1000 * statistics.quantiles(runs, n=20)[-1]:.0f} ms |"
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
        if {"hall", "bodies"} & set(parts):
            with embedded_site(folder) as site:
                order = ready_order(site, PHONES)
                if "bodies" in parts:
                    bodies(site)
                for spread in (30, 0) if "hall" in parts else ():
                    hall(site, "Embedded", order, spread)
        if {"full-hall", "storage", "placing"} & set(parts):
            with full_site_without_workers(folder) as site:
                with site.role("worker"):
                    order, spare = ready_order(site, PHONES), ready_order(site, 1)
                if "full-hall" in parts:
                    hall(site, "Full, one process", order, 0)
                    with more_web(site, 2) as other:
                        hall(other, "Full, two processes", order, 0)
                if "storage" in parts:
                    frozen_storage(site, order, spare)
                if "placing" in parts:
                    placing(site, "One process", 2)
                    with more_web(site, 2) as other:
                        placing(other, "Two processes", 2)
        if "disk" in parts:
            full_disk(folder / "small")


if __name__ == "__main__":
    main(sys.argv[1:] or ["hall", "full-hall", "storage", "placing", "bodies"])
