"""The player's journey again, in the engine that every browser on an iPhone uses."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.steps import party
from tests.browser.test_firefox import Window
from tests.harness import ICEBREAKER
from tests.harness.games import line_calls
from tests.harness.processes import (
    clean_environment,
    free_ports,
    is_listening,
    need,
    running,
    wait_for,
)

INSTALL = "apt-get install --no-install-recommends webkit2gtk-driver xvfb"
FONTS = "return [...document.fonts].map((font) => `${font.family} ${font.status}`)"
SPILLING = """return [...document.querySelectorAll(".item")].filter((item) => {
  const inner = item.getBoundingClientRect(), outer = item.closest("td").getBoundingClientRect();
  return item.scrollWidth > item.clientWidth
    || inner.width > outer.width || inner.height > outer.height;
}).map((item) => item.textContent)"""
REFIT = """const items = [...document.querySelectorAll(".item")];
const sizes = () => items.map((item) => item.style.fontSize);
const before = sizes();
fitSquares();
return [before, sizes()]"""
IS_ON_SCREEN = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight"""


@pytest.fixture
def webkit(tmp_path):
    """Debian's build has no headless mode, so it gets a display of its own."""
    xvfb, driver = need("Xvfb", INSTALL), need("WebKitWebDriver", INSTALL)
    display, port = tmp_path / "display", free_ports(1)[0]
    with ExitStack() as started:
        # Xvfb finds a free display, and writes its number to this file when it is ready.
        told = started.enter_context(display.open("w")).fileno()
        command = [xvfb, "-displayfd", told, "-nolisten", "tcp"]
        started.enter_context(running(command, tmp_path / "xvfb.log", pass_fds=[told]))
        wait_for(lambda: display.read_text().endswith("\n"), "the display")
        environment = clean_environment(
            DISPLAY=f":{display.read_text().strip()}", GDK_BACKEND="x11", HOME=tmp_path
        )
        command = [driver, "--host=127.0.0.1", f"--port={port}"]
        started.enter_context(running(command, tmp_path / "webkit.log", env=environment))
        wait_for(lambda: is_listening(port), "WebKit's driver")
        address, options = f"http://127.0.0.1:{port}", webdriver.WebKitGTKOptions()
        connection = RemoteConnection(client_config=ClientConfig(address))
        yield started.enter_context(webdriver.Remote(connection, options=options))


def test_a_player_joins_marks_and_wins(served, webkit):
    game = served.game(["🐓 El gallo", *ICEBREAKER[:23]], theme="wedding")
    at, event, rounds = party(
        served, game, phones_from=1, phones_to=1, asks_names=True, phones_see_calls=True
    )
    phone = Window(webkit, event["join_url"])
    webkit.set_window_size(375, 600)
    for field in webkit.find_elements(By.ID, "name"):
        field.send_keys("Zoe")
    phone.click("form button.primary")
    phone.click(".face button")
    webkit.refresh()
    phone.shows(".face [aria-pressed=true]", rounds[0]["cards"][0]["rows"][0][0].split()[-1])
    loaded = {f"card-{family} loaded" for family in ("script", "book", "emoji")}
    phone.until(lambda driver: loaded <= set(driver.execute_script(FONTS)))
    phone.until(lambda driver: driver.execute_script("return document.fonts.status") == "loaded")
    phone.until(lambda driver: driver.execute_script(SPILLING) == [])
    # The words were fitted again when their font came, so fitting them now changes nothing.
    before, after = webkit.execute_script(REFIT)
    assert before == after

    served.api(f"{at}/night/call", {})
    phone.shows("#calls li", rounds[0]["calls"][0])
    phone.click("#bingo button")
    phone.shows("#news", "Not yet")
    webkit.execute_script("scrollTo(0, 0)")
    if folder := os.environ.get("SCREENSHOTS"):
        webkit.save_screenshot(Path(folder, "webkit-player.png"))
    for part in ("#news", "#calls li", "#bingo button"):
        assert webkit.execute_script(IS_ON_SCREEN, part), part

    needed = line_calls(rounds[0])[1]
    for _ in range(needed - 1):
        served.api(f"{at}/night/call", {})
    phone.shows("#calls li", rounds[0]["calls"][needed - 1])
    phone.click("#bingo button")
    phone.shows("#news", "The host has your claim")
