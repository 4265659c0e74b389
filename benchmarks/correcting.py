"""Compares correcting cards with ordering them, from the request to the mail."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.click_to_mail import time_one_order
from tests.harness import ICEBREAKER
from tests.harness.sites import embedded_site

RUNS = {10_000: 9, 100_000: 3}


def main() -> None:
    limits = {"BINGO_CARDS_A_DAY": "100000000"}
    with tempfile.TemporaryDirectory() as folder, embedded_site(Path(folder), **limits) as site:
        for cards, runs in RUNS.items():
            times: dict[str, list[float]] = {"ordering": [], "correcting": [], "dealing again": []}
            for run in range(runs):
                # Each run has a list of its own, so that the press has never set it before.
                items = [f"{ICEBREAKER[0]} {cards} {run}", *ICEBREAKER[1:]]
                body = {"game_id": site.game(items), "cards": cards}
                times["ordering"].append(time_one_order(site, "orders", body))
                at = f"events/{site.api('events?limit=1')['items'][0]['id']}"
                mend = {"items": [{"from": items[0], "to": f"{items[0]}!"}]}
                times["correcting"].append(time_one_order(site, f"{at}/corrections", mend))
                times["dealing again"].append(time_one_order(site, f"{at}/redeal", {}))
            for name, seconds in times.items():
                print(
                    f"{cards:,} cards, {name}, {runs} runs: "
                    f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
                )


if __name__ == "__main__":
    main()
