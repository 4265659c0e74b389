"""Mails guests through a real SMTP server on loopback, and then again with a worker killed."""

import argparse
import os
import re
import signal
import tempfile
import time
from collections import Counter
from pathlib import Path

from urllib3 import encode_multipart_formdata

from tests.harness import ICEBREAKER, pictures
from tests.harness.processes import wait_for
from tests.harness.sites import Site, fetch, full_site_without_workers

UNLIMITED = {"BINGO_GUEST_MAILS_A_DAY": "100000", "BINGO_MAILS_A_SECOND": "1000"}


def party(site: Site, guests: int, theme: str) -> tuple[str, dict]:
    """Returns the path of an event with a date, a logo and named cards, and their order."""
    rounds = [{"game_id": site.game(ICEBREAKER, theme=theme)}]
    made = site.api("events", {"name": "Party", "date": "2027-03-05", "rounds": rounds})
    event, started = f"events/{made['id']}", time.perf_counter()
    body, kind = encode_multipart_formdata([("file", ("logo.png", pictures.logo()))])
    headers = {"Authorization": f"Bearer {site.token}", "Content-Type": kind}
    assert fetch(f"{site.url}/api/v1/{event}/logo", body, headers).status < 300
    players = [{"name": f"Guest {n}", "email": f"g{n}@example.org"} for n in range(guests)]
    site.api(f"{event}/players", {"players": players})
    order = site.finished(site.api(f"{event}/orders", {"notify": False}), every=0.1)
    print(f"{guests:,} guests added, and their cards ready: {time.perf_counter() - started:.1f} s")
    site.inbox.received.clear()
    return event, order


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=1_000)
    guests = parser.parse_args().guests
    with (
        tempfile.TemporaryDirectory() as folder,
        full_site_without_workers(Path(folder), **UNLIMITED) as site,
        site.role("worker", "--queue", "orders", "--concurrency", 1),
        site.role("worker", "--queue", "mail") as doomed,
    ):
        received = site.inbox.received

        def send(event: str) -> float:
            site.api(f"{event}/invitations", {"message": "Eyes down at four."})
            return time.perf_counter()

        for theme in ("classic", "wedding"):
            started = send(party(site, guests, theme)[0])
            wait_for(lambda: len(received) >= guests, "all the mail", 300, 0.05)
            rate = guests / (time.perf_counter() - started)
            print(f"{theme}: {rate:.0f} mails a second, of {len(received[0]) / 1000:.1f} kB each")

        event, order = party(site, guests, "classic")
        started = send(event)
        wait_for(lambda: len(received) > guests // 4, "a quarter of the mail", 300)
        site.api(f"orders/{order['id']}/resend", {})
        asked, seen = time.perf_counter(), len(received)
        wait_for(
            lambda: any(b"\nTo: organiser" in raw for raw in received[seen - 9 :]),
            "the order's mail",
            every=0.02,
        )
        print(f"An order's mail in the middle of it: {time.perf_counter() - asked:.2f} s")
        wait_for(lambda: len(received) > guests // 2, "half of the mail", 300)
        os.killpg(doomed.pid, signal.SIGKILL)

        def addresses() -> Counter:
            return Counter(
                m[1] for raw in list(received) if (m := re.search(rb"\nTo: (g\d+)", raw))
            )

        with site.role("worker", "--queue", "mail"):
            wait_for(
                lambda: len(received) >= guests and len(addresses()) == guests, "all", 300, 0.2
            )
            seconds = time.perf_counter() - started
            time.sleep(12)
        print(f"With a worker killed: {seconds:.0f} s, {addresses().total() - guests} twice")


if __name__ == "__main__":
    main()
