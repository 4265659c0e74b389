import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect, sync_playwright

from tests.browser.accounts import accounts_on
from tests.browser.steps import signed_in
from tests.harness.browser import chromium_in, firefox
from tests.harness.sites import embedded_site

_WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_SCREENS = [("phone", 390, 800, "dark"), ("desktop", 1280, 720, "light")]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def accounts(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site"), BINGO_WEBHOOK_HOSTS="127.0.0.1") as site:
        yield accounts_on(site.let_phones_in())


@pytest.fixture
def served(accounts):
    return next(accounts)


# Not for the whole run: Django refuses database access while Playwright's event loop runs.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium_in(playwright)


@pytest.fixture(scope="package")
def _firefoxes():
    with ExitStack() as started:
        yield cache(lambda keeps_pages: started.enter_context(firefox(keeps_pages)))


@pytest.fixture
def new_firefox(_firefoxes):
    """Firefox is slow to start, so a test gets a new tab of one that is running."""

    def close_all_but(driver, first):
        for handle in set(driver.window_handles) - {first}:
            driver.switch_to.window(handle)
            driver.close()
        driver.switch_to.window(first)

    with ExitStack() as tabs:

        def open_tab(keeps_pages=True):
            driver = _firefoxes(keeps_pages)
            tabs.callback(close_all_but, driver, driver.current_window_handle)
            driver.switch_to.new_window("tab")
            return driver

        yield open_tab


@pytest.fixture
def new_page(browser, served):
    """Each is a visitor of its own. None may meet an error, or ask anything of another host."""
    errors = []

    def watch(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            errors.append(request.url)

    with ExitStack() as contexts:

        def open_page(**options):
            usual = {"viewport": {"width": 1280, "height": 720}, "locale": "en-GB"}
            context = browser.new_context(base_url=served.url, **usual | options)
            page = contexts.enter_context(context).new_page()
            page.on("pageerror", errors.append)
            page.on(
                "console", lambda line: "Content Security" in line.text and errors.append(line.text)
            )
            page.on("request", watch)
            return page

        yield open_page
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def organiser(served, page):
    """The page, signed in to the account that `served.api` uses."""
    return signed_in(page, served)


def _violations(page):
    """The library's own `run` loads axe each time, and fetches every check that passed too."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    run = "async (options) => ({violations: (await axe.run(options)).violations})"
    return AxeResults(page.evaluate(run, {"runOnly": _WCAG_AA, "resultTypes": ["violations"]}))


@pytest.fixture
def snap(page):
    """Holds a page to WCAG AA and to the screen's width: dark on a phone, light on a desktop.

    With SCREENSHOTS set to a folder, it also saves both pictures.
    """

    def look(name, page=page):
        # A click returns as soon as the next page begins to arrive.
        page.wait_for_load_state()
        size = page.viewport_size
        for device, width, height, scheme in _SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            found = _violations(page)
            if folder := os.environ.get("SCREENSHOTS"):
                whole = not page.locator("dialog[open]").count()
                page.screenshot(path=Path(folder, f"{name}-{device}.png"), full_page=whole)
            assert not found.violations_count, f"{name}, {device}: {found.generate_report()}"
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, device)
        page.set_viewport_size(size)

    return look
