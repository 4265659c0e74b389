"""Measures the forecast, the time to check a claim, and what screening does to the odds."""

import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the bingo command does.

import numpy as np

from games.core.cards.dealing import deal
from games.core.cards.rules import Setup
from games.core.cards.seeds import generator
from games.core.play.claims import winning_calls
from games.core.play.forecast import forecast
from games.core.play.patterns import as_numbered, pattern_for, prizes_for
from games.core.play.simulation import play, random_turns
from tests.harness import ICEBREAKER, numbered_items
from tests.harness.sites import embedded_site, fetch

EXACT = [
    ("75", "line", 41.37),
    ("75", "corners", 60.8),
    ("75", "full-house", 72.96),
    ("90", "full-house", 85.3125),
]
GAMES = 200_000


def words(items):
    return Setup(items=numbered_items(items))


def seconds_for(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def forecasts():
    print("| One card | Exact mean | Forecast |\n|---|---|---|")
    for game, name, mean in EXACT:
        manifest = deal(Setup(game), 1, "benchmark")
        (found,) = forecast(
            manifest.programme[0],
            manifest.cards.squares,
            [pattern_for(name, manifest.programme[0].rules)],
        )
        print(f"| {game}-ball, {name} | {mean} | {found.mean_calls} |")

    print(
        "\n| Line and full house | Cards | Games | Simulating | With dealing |"
        "\n|---|---|---|---|---|"
    )
    for label, setup, cards in [
        ("50 items", words(50), 1_000),
        ("500 items", words(500), 1_000),
        ("5,000 items", words(5_000), 1_000),
        ("90-ball", Setup("90"), 1_000),
        ("75 items", words(75), 100_000),
    ]:
        started = time.perf_counter()
        manifest = deal(setup, cards, "benchmark")
        dealt = time.perf_counter()
        prizes = prizes_for(["line", "full-house"], manifest.programme[0].rules)
        games, ended = (
            forecast(manifest.programme[0], manifest.cards.squares, prizes)[0].games,
            time.perf_counter(),
        )
        print(
            f"| {label} | {cards:,} | {games:,} | {ended - dealt:.2f} s | {ended - started:.2f} s |"
        )


def chances(setup, cards):
    """Each card's share of the line prize, with ties split, and among the untied games alone."""
    manifest = deal(setup, cards, "benchmark")
    rules, squares = manifest.programme[0].rules, manifest.cards.squares
    prizes = prizes_for(["line", "full-house"], rules)
    turns = random_turns(len(rules.labels), GAMES, generator("benchmark", "chances"))
    untied = np.concatenate(
        [
            (play(as_numbered(squares, rules), prizes, part).winners == 1).all(axis=0)
            for part in np.split(turns, GAMES // 1_000, axis=1)
        ]
    )
    plain, screened = np.zeros(cards), np.zeros(cards)
    for game, order in enumerate(turns.argsort(axis=0)[1:].T.tolist()):
        won_on = winning_calls(rules, squares, prizes[0], order)
        share = (won_on == won_on.min()) / np.count_nonzero(won_on == won_on.min())
        plain += share
        screened += share * untied[game]
    return plain / plain.mean(), screened / screened.mean(), int(untied.sum())


def screening():
    print("\n| Game | Cards | Orders that pass | Unscreened | Screened | Largest change | Noise |")
    print("|---|---|---|---|---|---|---|")
    for label, setup, cards in [
        ("30 items", words(30), 30),
        ("50 items", words(50), 30),
        ("75-ball", Setup("75"), 30),
        ("90-ball", Setup("90"), 36),
    ]:
        plain, screened, passed = chances(setup, cards)
        spans = [f"{shares.min():.2f} to {shares.max():.2f}" for shares in (plain, screened)]
        change, noise = np.abs(screened / plain - 1).max(), (cards / passed) ** 0.5
        print(
            f"| {label} | {cards} | {passed / GAMES:.0%} | {' | '.join(spans)} "
            f"| {change:.1%} | {noise:.1%} |"
        )


def claims():
    with tempfile.TemporaryDirectory() as folder, embedded_site(Path(folder)) as site:
        order = site.finished(
            site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": 10_000})
        )
        cold = seconds_for(lambda: site.api(f"orders/{order['id']}/claim?card=1&calls=30"))
        for _ in range(30):
            host = site.api(f"orders/{order['id']}/night/call", {})["host_url"]
        pages = [f"{host}/claim?card={card}&pattern=two-lines" for card in range(1, 10_000, 100)]
        runs = [seconds_for(lambda page=page: fetch(page).read()) for page in pages]
    print(
        f"\nA claim on 10,000 cards: {cold * 1000:.0f} ms with the manifest still to load, then "
        f"median {statistics.median(runs) * 1000:.0f} ms, slowest {max(runs) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    forecasts()
    claims()
    screening()
