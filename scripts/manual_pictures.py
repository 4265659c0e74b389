"""Draws docs/organisers/pictures/, from a real site in a real browser."""

import io
import re
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from games.core.starters import STARTERS
from scripts.readme_picture import first_page, ready_made
from tests.harness import ROOT
from tests.harness.browser import chromium_in
from tests.harness.sites import embedded_site, fetch

FOLDER = ROOT / "docs" / "organisers" / "pictures"
GAP = 16


def save(name, *pictures, height=400):
    """Puts the pictures side by side, at one height."""
    scaled = [ImageOps.contain(each, (10 * height, height), Image.LANCZOS) for each in pictures]
    width = sum(each.width + GAP for each in scaled) + GAP
    row, left = Image.new("RGB", (width, height + 2 * GAP), "#e9e5de"), GAP
    for each in scaled:
        row.paste(each, (left, GAP))
        left += each.width + GAP
    row = row.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    row.save(FOLDER / f"{name}.png", optimize=True)


def shot(part, **options):
    return Image.open(io.BytesIO(part.screenshot(**options)))


def printed(site, path, **order):
    """Orders cards, and returns their PDF."""
    files = site.finished(site.api(path, {"seed": "picture", **order}))["files"]
    url = next(file["url"] for file in files if file["kind"] == "cards")
    return fetch(url, headers={"Authorization": f"Bearer {site.token}"}).read()


def starter_game(site, slug):
    starter = STARTERS[slug]
    return site.game(starter.items, title=starter.title, theme=starter.theme)


def draw_class(site):
    tables = site.api("lists/generate", {"kind": "times-tables", "range": "2-10"})
    look = {"title": "Times Tables", "theme": "classroom", "grid": 4}
    game = site.api("games", {"list_id": tables["id"], **look})
    sums = first_page(printed(site, "orders", game_id=game["id"], cards=1))
    save("class", sums, ready_made("farm-pictures"), ready_made("sight-words"))


def draw_wedding(site):
    rounds = [{"game_id": starter_game(site, "wedding")}]
    at = "events/" + site.api("events", {"name": "Our wedding", "rounds": rounds})["id"]
    site.api(f"{at}/players", {"players": [{"name": "Ann Lee"}, {"name": "Bo Kim"}]})
    pages = pypdfium2.PdfDocument(printed(site, f"{at}/orders", cards=3))
    save("wedding", *(page.render(1.5).to_pil() for page in pages))


def draw_book(site):
    game = site.api("games", {"game": "75", "title": "Charity Night", "theme": "gala"})["id"]
    prizes = {"line": "A hamper", "corners": "A spa day", "full-house": "£100"}
    rounds = [{"game_id": game, "prizes": [{"pattern": p, "name": n}]} for p, n in prizes.items()]
    event = site.api("events", {"name": "Charity Night", "date": "2030-03-08", "rounds": rounds})
    pdf = printed(site, f"events/{event['id']}/orders", cards=1, per_book=1, cover=True, per_page=4)
    save("book", first_page(pdf), height=640)


def draw_forms(site, page):
    page.goto(re.search(r"http\S+/accounts/enter/\S+", site.log.read_text())[0])
    page.get_by_role("link", name="Your own words").click()
    page.get_by_label("Your words").fill("\n".join(STARTERS["christmas"].items))
    page.get_by_label("Title on the cards").fill("Christmas Bingo")
    page.locator("label", has_text="Christmas").click()
    page.wait_for_timeout(1_000)
    expect(page.locator(".htmx-request")).to_have_count(0, timeout=30_000)
    page.get_by_label("Your words").evaluate("box => box.scrollTo(0, 0)")
    save("own-words", shot(page.locator("#own-words")), height=640)

    page.goto(f"{site.url}/lists/new")
    rows = "Country\tCapital\nFrance\tParis\nKenya\tNairobi\nPeru\tLima"
    page.get_by_label("Items", exact=True).fill(rows)
    page.get_by_label("Column 2").select_option(label="Square")
    page.get_by_label("Column 1").select_option(label="Clue")
    expect(page.locator(".first-rows td.clue").first).to_have_text("France")
    save("columns", shot(page.locator(".first-rows")), height=180)


def night_after(site, game, calls, **options):
    order = site.finished(site.api("orders", {"game_id": game, "cards": 30, "seed": "picture"}))
    site.api(f"orders/{order['id']}/night", options, method="PATCH")
    for _ in range(calls):
        night = site.api(f"orders/{order['id']}/night/call", {})
    return site.api(f"events/{order['event_id']}") | night


def draw_screens(site, browser):
    page = browser.new_page(viewport={"width": 1_100, "height": 620})
    game = site.api("games", {"game": "90", "title": "Friday night"})["id"]
    page.goto(night_after(site, game, 23)["host_url"], wait_until="networkidle")
    save("caller", shot(page), height=460)

    night = night_after(site, starter_game(site, "office-party"), 9, phones_from=1, phones_to=30)
    page.goto(night["screen_url"])
    phone = browser.new_page(viewport={"width": 390, "height": 720})
    phone.goto(night["join_url"])
    phone.get_by_role("button", name="Get my card").click()
    expect(phone.get_by_role("button", name="Bingo!")).to_be_visible()
    for square in phone.get_by_role("button").all():
        if square.text_content().strip() in night["called"]:
            square.click()
    phone.wait_for_timeout(1_000)
    save("screens", shot(page), shot(phone))


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = chromium_in(playwright)
        draw_class(site)
        draw_wedding(site)
        draw_book(site)
        draw_forms(site, browser.new_page(viewport={"width": 1_100, "height": 900}))
        draw_screens(site, browser)


if __name__ == "__main__":
    main()
