"""Plays a night of 75 songs in Chromium and in Firefox, from a folder of 10,000 files."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.harness.browser import choose_folder_in_firefox, chromium_in, firefox
from tests.harness.processes import wait_for
from tests.harness.sites import embedded_site
from tests.harness.tones import EAR, KINDS, understood, write_song

SONGS, FILES, SECONDS = 75, 10_000, 180
# The page's own clock times the choice of the folder, the sound check's list, and each press.
CLOCK = """
addEventListener("change", () => { window.chosen = Date.now(); }, true);
addEventListener("keydown", () => { window.pressed = Date.now() / 1000; }, true);
new MutationObserver(() => { window.listed ??= document.querySelector("#songs li") && Date.now(); })
  .observe(document.getElementById("songs"), { childList: true });
"""


def fill(folder: Path) -> list[str]:
    paths = [f"Artist {n}/Album/{n % 12 + 1:02} Tune {n}.{KINDS[n % 4]}" for n in range(SONGS)]
    for number, path in enumerate(paths):
        write_song(folder / path, number, SECONDS, rate=44_100, channels=2)
    for number in range(SONGS, FILES):
        other = folder / f"Artist {number % 300}/Record {number % 7}/03 Other {number}.mp3"
        other.parent.mkdir(parents=True, exist_ok=True)
        other.touch()
    return paths


def night(site, paths: list[str]) -> tuple[str, list[int]]:
    """Every other song has only its name to go by."""
    clips = [{"file": f"D:/{p}", "start": 20 + n} if n % 2 else None for n, p in enumerate(paths)]
    titles, artists = ([f"{word} {n}" for n in range(SONGS)] for word in ("Tune", "Artist"))
    words = {"name": "Songs", "items": titles, "second_lines": artists, "clips": clips}
    game = site.api("games", {"list_id": site.api("lists", words)["id"]})["id"]
    at = f"events/{site.finished(site.api('orders', {'game_id': game, 'cards': 40}))['event_id']}"
    calls = site.api(f"{at}/manifest")["rounds"][0]["calls"]
    return site.api(at)["host_url"], [titles.index(call.split("\n")[0]) for call in calls]


@contextmanager
def in_chromium(url: str, folder: Path):
    with sync_playwright() as playwright, chromium_in(playwright).new_page() as page:
        page.goto(url)
        page.evaluate(f"() => {{{EAR}{CLOCK}}}")
        page.locator("#folder").set_input_files(folder, timeout=120_000)
        yield page.evaluate, page.keyboard.press


@contextmanager
def in_firefox(url: str, folder: Path):
    with firefox() as driver:
        driver.get(url)
        driver.execute_script(EAR + CLOCK)
        choose_folder_in_firefox(driver, folder)
        yield (
            lambda script: driver.execute_script(f"return {script}"),
            lambda key: driver.switch_to.active_element.send_keys(key),
        )


def megabytes(name: str) -> int:
    own = [each for each in psutil.Process().children(recursive=True) if name in each.exe()]
    return sum(each.memory_full_info().pss for each in own) // 2**20


def play(name: str, run, press, calls: list[int]) -> None:
    tally = "document.getElementById('sound-tally').innerText"
    wait_for(lambda: run(tally) == f"Ready · {SONGS}", "the sound check", seconds=600)
    matched, checked = (run(f"({end} - chosen) / 1000") for end in ("listed", "Date.now()"))
    run("document.getElementById('sound-check').close()")
    waits, misses, memory = [], [], []
    for made, song in enumerate(calls, 1):
        # Most calls follow a clip that is over, and every fifth cuts into one.
        if made % 5:
            press("s")
            time.sleep(0.4)
        run("heard.length = 0")
        press(" ")
        time.sleep(1.5)
        heard = [each for each in understood(run("heard")) if each.song == song]
        misses.append(abs(heard[10].second - (20 + song if song % 2 else SECONDS // 3)))
        waits.append(heard[0].at - run("pressed"))
        if made % 15 == 0:
            memory.append(megabytes(name))
    print(
        f"{name}: matched in {matched:.2f} s, tried and measured in {checked:.0f} s; "
        f"sound after a median {statistics.median(waits):.2f} s, at most {max(waits):.2f} s; "
        f"over 0.3 s: calls {[made for made, wait in enumerate(waits, 1) if wait > 0.3]}; "
        f"{sum(map(bool, misses))} began in another second, at most {max(misses)} off; "
        f"MB after every 15 songs: {memory}",
        flush=True,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, embedded_site(Path(folder)) as site:
        paths = fill(music := Path(folder, "Music"))
        for name, browser in (("chromium", in_chromium), ("firefox", in_firefox)):
            url, calls = night(site, paths)
            with browser(url, music) as (run, press):
                play(name, run, press, calls)


if __name__ == "__main__":
    main()
