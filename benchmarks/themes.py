"""Measures what a theme costs, and how other programs fare with the pages of a long list."""

import os
import subprocess
import tempfile
from pathlib import Path

from games.core.printing.themes.catalogue import THEMES
from tests.harness import SAMPLES
from tests.harness.processes import BINGO

CARDS, RUNS, PAGES = 10_000, 3, 200


def cpu_seconds(*command: object) -> float:
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime


def make(folder: Path, words: Path, cards: int, *options: str) -> tuple[float, list[Path]]:
    out = Path(tempfile.mkdtemp(dir=folder)) / "cards.pdf"
    seconds = cpu_seconds(*BINGO, "make", words, "--cards", cards, "--out", out, *options)
    return seconds, [file for file in out.parent.glob("*.pdf") if "caller" not in file.name]


def themes(folder: Path) -> None:
    best, size = dict.fromkeys(THEMES, float("inf")), {}
    # The themes take turns, so that a slow minute does not fall on one of them.
    for theme in [*THEMES] * RUNS:
        seconds, files = make(folder, SAMPLES / "icebreaker.txt", CARDS, "--theme", theme)
        best[theme] = min(best[theme], seconds)
        size[theme] = sum(file.stat().st_size for file in files) / CARDS
    for theme, seconds in best.items():
        share = seconds / best["classic"]
        print(
            f"{theme}: {seconds:.2f} s, {share:.2f} times Classic, {size[theme]:.0f} bytes a page"
        )


def long_lists(folder: Path) -> None:
    for count in (75, 5_000):
        (words := folder / "words.txt").write_text("\n".join(f"Item {n}" for n in range(count)))
        _, (file,) = make(folder, words, PAGES)
        drawing = cpu_seconds("gs", "-q", "-r72", "-sDEVICE=ppmraw", "-o", os.devnull, file)
        cpu_seconds("pdfseparate", "-f", 1, "-l", 1, file, page := folder / "page.pdf")
        print(
            f"{count:,} items: Ghostscript takes {1000 * drawing / PAGES:.0f} ms a page, "
            f"and one page split off is {page.stat().st_size / 1000:.0f} kB"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        long_lists(Path(name))
        themes(Path(name))
