"""The whole process of `bingo make` beside plain ReportLab, and bingomatic if it is on PATH."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from tests.harness import ICEBREAKER, SAMPLES
from tests.harness.processes import BINGO

LIST = SAMPLES / "icebreaker.txt"
BASELINE = Path(__file__).with_name("plain_reportlab.py")
RUNS = 3


def measure(command: list[object], folder: Path) -> tuple[float, float]:
    """The best wall time of a few runs, and the peak memory in MB."""
    runs = []
    for _ in range(RUNS):
        started = time.perf_counter()
        process = subprocess.Popen(
            [str(part) for part in command],
            cwd=folder,
            env=os.environ | {"HOME": str(folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, command
        runs.append((time.perf_counter() - started, usage.ru_maxrss / 1024))
    return min(seconds for seconds, _ in runs), max(memory for _, memory in runs)


def bingomatic(cards: int, folder: Path) -> str:
    if not shutil.which("bingomatic"):
        return "not installed"
    Image.new("RGB", (64, 64)).save(folder / "logo.png")
    config = {
        "event_name": "BINGO",
        "logo_location": str(folder / "logo.png"),
        "output_directory": str(folder),
        "card_count": cards,
        "bingo_squares": ICEBREAKER,
    }
    (folder / ".bingomatic").mkdir()
    (folder / ".bingomatic" / "config.yaml").write_text(json.dumps(config))
    return f"{measure(['bingomatic', 'generate'], folder)[0]:.2f} s"


def main() -> None:
    print("| Cards | `bingo make` | Plain ReportLab | Share | bingomatic | Memory | Bytes a page |")
    print("|---" * 7 + "|")
    for cards in (500, 10_000, 100_000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            seconds, memory = measure([*BINGO, "make", LIST, "--cards", cards], folder)
            size = sum(f.stat().st_size for f in folder.glob("*.pdf") if "caller" not in f.name)
            others = ["", "", ""]
            if cards <= 10_000:
                plain, _ = measure([sys.executable, BASELINE, LIST, cards, "plain.pdf"], folder)
                others = [f"{plain:.2f} s", f"{seconds / plain:.0%}", bingomatic(cards, folder)]
        cells = [
            f"{cards:,}",
            f"{seconds:.2f} s",
            *others,
            f"{memory:.0f} MB",
            f"{size / cards:.0f}",
        ]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
