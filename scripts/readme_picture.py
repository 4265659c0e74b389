"""Draws docs/picture.png: real cards from the press, and the site in a real browser."""

import base64
import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.harness import ROOT
from tests.harness.browser import chromium_in
from tests.harness.sites import embedded_site, fetch

LAYOUT = """
<body style="margin:0; width:1400px; height:640px; overflow:hidden; background:#f2eee8">
<style>
img {{ position:absolute; border-radius:8px; box-shadow:0 0 0 1px #0001, 0 12px 36px #0003 }}
</style>
<img src="{form}" style="left:590px; top:32px; width:620px">
<img src="{caller}" style="left:880px; top:335px; width:490px">
<img src="{party}" style="left:250px; top:45px; width:300px; rotate:4deg">
<img src="{animals}" style="left:45px; top:75px; width:300px; rotate:-4deg">
<img src="{ticket}" style="left:120px; top:420px; width:410px; rotate:1.5deg">
"""


def site_pictures(site, page):
    page.goto(re.search(r"http\S+/accounts/enter/\S+", site.log.read_text())[0])
    page.get_by_role("button", name="Road trip").click()
    page.get_by_label("How many cards?").fill("200")
    page.wait_for_timeout(1_000)
    page.get_by_text("chance of a tie").first.wait_for()
    expect(page.locator(".htmx-request")).to_have_count(0, timeout=30_000)
    form = page.screenshot()

    game = site.api("games", {"game": "90", "title": "Friday night"})
    order = site.finished(site.api("orders", {"game_id": game["id"], "seed": "picture"}))
    for _ in range(31):
        night = site.api(f"orders/{order['id']}/night/call", {})
    page.set_viewport_size({"width": 1_100, "height": 620})
    page.emulate_media(color_scheme="dark")
    page.goto(night["host_url"])
    return {"form": form, "caller": page.screenshot()}


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = chromium_in(playwright)
        pictures = site_pictures(site, browser.new_page(viewport={"width": 1_060, "height": 880}))
        for name, slug in {"party": "baby-shower", "animals": "animals", "ticket": "90"}.items():
            pictures[name] = fetch(f"{site.url}/illustrations/{slug}.png").read()
        sources = {
            name: f"data:image/png;base64,{base64.b64encode(png).decode()}"
            for name, png in pictures.items()
        }
        page = browser.new_page(viewport={"width": 1_400, "height": 640}, device_scale_factor=1.25)
        page.set_content(LAYOUT.format(**sources))
        page.screenshot(path=ROOT / "docs" / "picture.png")


if __name__ == "__main__":
    main()
