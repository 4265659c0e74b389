"""Seconds from placing an order of 500 cards to its mail, on the embedded default."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.harness.sites import DATA, Site, embedded_site

CARDS, RUNS = 500, 10


def time_one_order(site: Site, game: str) -> float:
    def mails() -> int:
        return len(list((site.folder / DATA / "mail").glob("*.eml")))

    before, started = mails(), time.perf_counter()
    order = site.api("orders", {"game_id": game, "cards": CARDS})
    wait_for(lambda: mails() > before, "the mail", every=0.01)
    seconds = time.perf_counter() - started
    assert site.finished(order)["status"] == "ready"
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, embedded_site(Path(folder)) as site:
        game = site.game(ICEBREAKER)
        runs = [time_one_order(site, game) for _ in range(RUNS)]
    print(
        f"{CARDS} cards, click to mail, {RUNS} runs: first {runs[0]:.2f} s, "
        f"median {statistics.median(runs):.2f} s, slowest {max(runs):.2f} s"
    )


if __name__ == "__main__":
    main()
