import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.processes import need
from tests.harness.sites import embedded_site

_NO_OUTSIDE_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site")) as site:
        yield site


# Not for the whole run: Django refuses database access while Playwright's event loop runs.
@pytest.fixture(scope="module")
def browser():
    chromium = need("chromium", "apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_NO_OUTSIDE_TRAFFIC)


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(viewport={"width": 1200, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and errors.append(line.text)
        )
        yield page
    assert not errors


@pytest.fixture
def snap(page):
    """With SCREENSHOTS set to a folder, saves the page at desktop and phone width."""

    def save(name):
        if folder := os.environ.get("SCREENSHOTS"):
            for device, width, scheme in [("phone", 390, "dark"), ("desktop", 1200, "light")]:
                page.set_viewport_size({"width": width, "height": 800})
                page.emulate_media(color_scheme=scheme)
                page.screenshot(path=Path(folder, f"{name}-{device}.png"), full_page=True)

    return save
