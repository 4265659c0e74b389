"""Tests and benchmarks share these: real servers, real processes, and ways to read their output."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
ICEBREAKER = (SAMPLES / "icebreaker.txt").read_text(encoding="utf-8").splitlines()
HARD_TO_PRINT = (SAMPLES / "hard-to-print.txt").read_text(encoding="utf-8").splitlines()
_SONGS = (SAMPLES / "playlist.tsv").read_text(encoding="utf-8").splitlines()
TITLES, ARTISTS = zip(*(song.split("\t") for song in _SONGS), strict=True)


def numbered_items(count):
    return tuple(f"Item {number}" for number in range(1, count + 1))
