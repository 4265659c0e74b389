"""Times the whole process of `bingo make`, beside plain ReportLab and Typst."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.harness import ROOT, SAMPLES
from tests.harness.processes import BINGO

LIST = SAMPLES / "icebreaker.txt"
PEERS = [Path(__file__).with_name(name) for name in ("plain_reportlab.py", "plain_typst.py")]
RUNS = 3


def measure(commands: list[list[object]], folder: Path) -> list[tuple[float, float]]:
    """Returns each one's best wall time, and its peak memory in MB. They take turns."""
    runs = [[run(command, folder) for command in commands] for _ in range(RUNS)]
    return [min(each) for each in zip(*runs, strict=True)]


def run(command: list[object], folder: Path) -> tuple[float, float]:
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), cwd=folder, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def compile_as_pip_does() -> None:
    """The peers' libraries have bytecode. A checkout gets none under PYTHONDONTWRITEBYTECODE."""
    for package in ("bingo_site", "games"):
        compileall.compile_dir(ROOT / package, quiet=1)


def make(*options: object) -> list[object]:
    return [*BINGO, "make", LIST, *options]


def beside_peers() -> None:
    print(
        "| Cards | `bingo make` | Plain ReportLab | Times as fast | Typst | Memory | Bytes a page |"
    )
    print("|---" * 7 + "|")
    for cards in (500, 10_000, 100_000):
        peers = [[sys.executable, peer, LIST, cards, "peer.pdf"] for peer in PEERS]
        with tempfile.TemporaryDirectory() as name:
            commands = [make("--cards", cards), *(peers if cards <= 10_000 else [])]
            (seconds, memory), *theirs = measure(commands, Path(name))
            files = [file for file in Path(name).glob("cards*.pdf") if "caller" not in file.name]
            size = sum(file.stat().st_size for file in files)
        others = ["", "", ""]
        if theirs:
            (plain, _), (typst, _) = theirs
            others = [f"{plain:.2f} s", f"{plain / seconds:.1f}", f"{typst:.2f} s"]
        cells = [f"{cards:,}", f"{seconds:.2f} s", *others, f"{memory:.0f} MB", size // cards]
        print(f"| {' | '.join(map(str, cells))} |")


def harder_orders() -> None:
    orders = {
        "One round": make("--cards", 10_000),
        "With QR codes": make("--cards", 10_000, "--qr-code"),
        "100 rounds of 100": make("--cards", 100, "--rounds", 100),
    }
    with tempfile.TemporaryDirectory() as name:
        times = [seconds for seconds, _ in measure(list(orders.values()), Path(name))]
    print("\n| 10,000 cards | Time | Times one round |\n|---|---|---|")
    for order, seconds in zip(orders, times, strict=True):
        print(f"| {order} | {seconds:.2f} s | {seconds / times[0]:.1f} |")


if __name__ == "__main__":
    compile_as_pip_does()
    beside_peers()
    harder_orders()
