"""Sells out a hall at the door, on the full configuration, and then calls and reports."""

import json
import random
import statistics
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from tests.harness.sites import Site, fetch, full_site

HALLS, ROUNDS, VOLUNTEERS = (400, 4_000), 8, 6


def timed(url: str, fields: dict | None = None, **headers: str) -> tuple[float, int, bytes]:
    data, started = fields and urlencode(fields).encode(), time.perf_counter()
    with fetch(url, data, {"X-Requested-With": "fetch", **headers}) as answer:
        body = answer.read()
    return time.perf_counter() - started, answer.status, body


def volunteer(door: str, number: int) -> list[float]:
    """Looks each name up, never pauses, and sends one sale in ten twice."""
    luck, seconds, cookie = random.Random(number), [], f"seller=Seller{number}"
    for books in iter(partial(luck.randint, 1, 4), None):
        name = f"Buyer {luck.randrange(10**6)}"
        timed(f"{door}/parts?{urlencode({'q': name})}", Cookie=cookie)
        sale = {"key": uuid.uuid4().hex, "name": name, "books": books, "method": "cash"}
        for _ in range(1 + (luck.random() < 0.1)):
            took, status, body = timed(door, sale, Cookie=cookie)
        if status == 200:
            seconds.append(took)
        elif "Every book" in json.loads(body)["problem"]:
            break
    return seconds


def sell_out(site: Site, books: int) -> None:
    game = site.api("games", {"game": "90"})["id"]
    body = {"name": "Fair", "rounds": [{"game_id": game}] * ROUNDS, "price": "5", "currency": "GBP"}
    at = f"events/{(event := site.api('events', body))['id']}"
    site.finished(site.api(f"{at}/orders", {"cards": books, "per_book": 1}))
    with ThreadPoolExecutor(VOLUNTEERS) as pool:
        sold = pool.map(partial(volunteer, event["door_url"]), range(VOLUNTEERS))
        sales = [seconds for own in sold for seconds in own]
    report = site.api(f"{at}/report")
    assert (report["books_sold"], report["takings"]) == (books, f"{5 * books}.00")
    presses = [timed(event["host_url"], {"do": "next", "seen": f"0/{n}"})[0] for n in range(30)]
    address, token = f"{site.url}/api/v1/{at}/report?format=", f"Bearer {site.token}"
    files = max(timed(address + kind, Authorization=token)[0] for kind in ("json", "csv", "pdf"))
    print(
        f"{books:,} books in {len(sales):,} sales: median {statistics.median(sales):.2f} s, "
        f"95% {statistics.quantiles(sales, n=20)[-1]:.2f} s; "
        f"a call {statistics.median(presses):.3f} s; the slowest report {files:.2f} s"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, full_site(Path(folder)) as site:
        for books in HALLS:
            sell_out(site, books)


if __name__ == "__main__":
    main()
