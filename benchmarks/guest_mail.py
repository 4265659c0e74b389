"""Mails 5,000 guests through a real SMTP server on loopback, and kills the mail worker half-way."""

import os
import re
import signal
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.harness.sites import full_site_without_workers

GUESTS = 5_000
UNLIMITED = {"BINGO_GUEST_MAILS_A_DAY": "100000", "BINGO_MAILS_A_SECOND": "1000"}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        full_site_without_workers(Path(folder), **UNLIMITED) as site,
        site.role("worker", "--queue", "orders", "--concurrency", 1),
        site.role("worker", "--queue", "mail") as doomed,
    ):
        game, received = site.game(ICEBREAKER), site.inbox.received
        event = (
            "events/" + site.api("events", {"name": "Party", "rounds": [{"game_id": game}]})["id"]
        )
        guests = [{"name": f"Guest {n}", "email": f"g{n}@example.org"} for n in range(GUESTS)]
        started = time.perf_counter()
        site.api(f"{event}/players", {"players": guests})
        print(f"Adding {GUESTS:,} guests: {time.perf_counter() - started:.1f} s")
        order = site.finished(site.api(f"{event}/orders", {}), every=0.1)
        print(f"With their named cards {order['status']}: {time.perf_counter() - started:.1f} s")
        wait_for(lambda: received, "the order's mail")

        started = time.perf_counter()
        site.api(f"{event}/invitations", {"message": "Eyes down at four."})
        wait_for(lambda: len(received) > GUESTS // 4, "a quarter of the mail", 300)
        site.api(f"orders/{order['id']}/resend", {})
        asked, seen = time.perf_counter(), len(received)
        wait_for(
            lambda: any(b"\nTo: organiser" in raw for raw in received[seen - 9 :]),
            "the order's mail",
            every=0.02,
        )
        print(f"An order's mail in the middle of it: {time.perf_counter() - asked:.2f} s")
        wait_for(lambda: len(received) > GUESTS // 2, "half of the mail", 300)
        os.killpg(doomed.pid, signal.SIGKILL)

        def addresses() -> Counter:
            return Counter(
                m[1] for raw in list(received) if (m := re.search(rb"\nTo: (g\d+)", raw))
            )

        with site.role("worker", "--queue", "mail"):
            wait_for(
                lambda: len(received) >= GUESTS and len(addresses()) == GUESTS, "all", 300, 0.2
            )
            seconds = time.perf_counter() - started
            time.sleep(12)
        twice = addresses().total() - GUESTS
        print(
            f"{GUESTS:,} mails in {seconds:.0f} s, {GUESTS / seconds:.0f} a second, {twice} twice"
        )


if __name__ == "__main__":
    main()
