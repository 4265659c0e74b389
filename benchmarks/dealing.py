"""Measures time and memory to deal and verify each kind of card, and the variety reached.

Each case runs in a process of its own, so that its peak memory is its own.
"""

import os
import resource
import statistics
import time
import timeit
from concurrent.futures import ProcessPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the bingo command does.

from games.core.cards.dealing import deal
from games.core.cards.rules import Setup
from tests.harness import numbered_items

KINDS = {
    "75 items, 5×5": Setup(items=numbered_items(75)),
    "5,000 items, 5×5": Setup(items=numbered_items(5_000)),
    "30 items, 5×5": Setup(items=numbered_items(30)),
    "29 items, 5×5": Setup(items=numbered_items(29)),
    "24 items, 5×5": Setup(items=numbered_items(24)),
    "21 items, 3×3": Setup(items=numbered_items(21), grid=3),
    "22 items, 4×4": Setup(items=numbered_items(22), grid=4),
    "150 items, 7×7": Setup(items=numbered_items(150), grid=7),
    "52 items, 7×7": Setup(items=numbered_items(52), grid=7),
    **{f"{balls}-ball": Setup(balls) for balls in ("75", "90", "80", "30")},
}
VARIETY = [(30, 30), (30, 200), (50, 30), (50, 200), (75, 30), (75, 200), (75, 1_000), (75, 2_000)]
SEEDS = 10


def measure(setup: Setup, cards: int) -> tuple[float, float]:
    seconds = min(timeit.repeat(lambda: deal(setup, cards, "benchmark"), number=1, repeat=3))
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    print("| Cards | 10,000 | 100,000 | Peak memory |\n|---|---|---|---|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name, setup in KINDS.items():
            small, large = (pool.submit(measure, setup, n).result() for n in (10_000, 100_000))
            print(f"| {name} | {small[0]:.2f} s | {large[0]:.2f} s | {large[1]:.0f} MB |")

    print("\n| Items | Cards | Most squares shared | Time |\n|---|---|---|---|")
    for items, cards in VARIETY:
        shared, seconds = [], []
        for seed in range(SEEDS):
            started = time.perf_counter()
            manifest = deal(Setup(items=numbered_items(items)), cards, str(seed))
            seconds.append(time.perf_counter() - started)
            shared.append(int(manifest.verified[1].split()[5]))
        print(f"| {items} | {cards:,} | {max(shared)} | {statistics.median(seconds):.2f} s |")


if __name__ == "__main__":
    main()
