"""Counts the seconds from placing an order to its mail, on the embedded default."""

import statistics
import tempfile
import time
from pathlib import Path

from games.core.starters import STARTERS
from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.harness.sites import DATA, Site, embedded_site

CARDS, BOOKS, RUNS = 500, 400, 10


def time_one_order(site: Site, path: str, body: dict) -> float:
    def mails() -> int:
        return len(list((site.folder / DATA / "mail").glob("*.eml")))

    before, started = mails(), time.perf_counter()
    order = site.api(path, body)
    wait_for(lambda: mails() > before, "the mail", every=0.01)
    seconds = time.perf_counter() - started
    assert site.finished(order)["status"] == "ready"
    return seconds


def eight_different_rounds(site: Site) -> list[dict]:
    numbers = [site.api("games", {"game": kind})["id"] for kind in ("75", "90", "80", "30")]
    slugs = ("icebreaker", "animals", "meeting", "road-trip")
    words = [site.game(STARTERS[slug].items) for slug in slugs]
    prizes = [{"pattern": "line", "name": "A hamper"}, {"pattern": "full-house", "name": "£50"}]
    return [{"game_id": game, "prizes": prizes} for game in numbers + words]


def report(name: str, runs: list[float]) -> None:
    print(
        f"{name}, click to mail, {len(runs)} runs: first {runs[0]:.2f} s, "
        f"median {statistics.median(runs):.2f} s, slowest {max(runs):.2f} s"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, embedded_site(Path(folder)) as site:
        body = {"game_id": site.game(ICEBREAKER), "cards": CARDS}
        report(f"{CARDS} cards", [time_one_order(site, "orders", body) for _ in range(RUNS)])
        programme = {"name": "Charity night", "rounds": eight_different_rounds(site)}
        events = [site.api("events", programme)["id"] for _ in range(RUNS // 2)]
        books = {"cards": BOOKS, "per_book": 1, "cover": True}
        runs = [time_one_order(site, f"events/{event}/orders", books) for event in events]
        report(f"{BOOKS} books of eight different rounds", runs)


if __name__ == "__main__":
    main()
