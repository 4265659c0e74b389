"""The audience sees the whole board, and a small phone always shows the call and the button."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import party
from tests.harness import ICEBREAKER
from tests.harness.pictures import photo

PROJECTORS = [(1280, 720), (1024, 768), (1920, 1080)]
SMALL_PHONES = [(375, 553), (320, 480)]
CLUE = "Which of the many things that we met in the third chapter of the long book is number"

CUT_OFF = """(board) => {
  const edge = board.getBoundingClientRect();
  const isWhole = (item) => {
    const { top, right, bottom, left, height } = item.getBoundingClientRect();
    return height > 8 && item.scrollWidth <= item.clientWidth
      && top >= Math.max(edge.top, 0) - 1 && bottom <= Math.min(edge.bottom, innerHeight) + 1
      && left >= Math.max(edge.left, 0) - 1 && right <= Math.min(edge.right, innerWidth) + 1;
  };
  return [...board.querySelectorAll("li:not([hidden]), img")].filter((item) => !isWhole(item))
    .map((item) => item.alt ?? item.innerText);
}"""
OUT_OF_REACH = """(squares) => squares.filter((square) => {
  square.scrollIntoView({ block: "start" });
  const { top, bottom, left, width } = square.getBoundingClientRect();
  const isOnTop = (y) => square.contains(document.elementFromPoint(left + width / 2, y));
  return !isOnTop(top + 2) || !isOnTop(bottom - 2);
}).map((square) => square.innerText)"""


def photos(site, count):
    files = {f"Shape {n}.jpg": photo(n, (120, 90)) for n in range(count)}
    return site.api("games", {"list_id": site.upload("lists/pictures", files)["id"]})["id"]


def balls(site, kind, **design):
    return site.api("games", {"game": kind, **design})["id"]


def clues(site):
    quiz = {"name": "Quiz", "items": ICEBREAKER, "clues": [f"{CLUE} {n}?" for n in range(75)]}
    return site.api("games", {"list_id": site.api("lists", quiz)["id"]})["id"]


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    # A page hears of its new size just before it next draws.
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")


def keep_picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"fit-{name}-{page.viewport_size['width']}.png"))


BOARDS = {
    "photos": (75, lambda site: photos(site, 75)),
    "words": (75, lambda site: site.game(ICEBREAKER, theme="wedding", sponsor_text="By Fern")),
    "sums": (240, lambda site: site.game([f"{n // 9 + 10}+{n % 9}" for n in range(240)])),
    "75-ball": (80, lambda site: balls(site, "75", theme="halloween")),
    "90-ball": (90, lambda site: balls(site, "90", theme="wedding", sponsor_text="By Fern")),
}


@pytest.mark.parametrize("name", BOARDS)
def test_the_audience_sees_the_whole_board(served, page, name):
    count, make_game = BOARDS[name]
    at, event, _rounds = party(served, make_game(served), phones_from=1, phones_to=1)
    page.goto(event["screen_url"])
    # The join code leaves the board less room than a call does.
    for moment, words in [("joining", "Scan to get a card"), ("calling", "Call 1 of")]:
        expect(page.locator("#current")).to_contain_text(words)
        for size in PROJECTORS:
            resize(page, *size)
            keep_picture(page, f"{name}-{moment}")
            expect(page.locator("#board li:visible")).to_have_count(count)
            assert page.locator("#board").evaluate(CUT_OFF) == [], (moment, size)
        served.api(f"{at}/night/call", {})


def test_a_list_too_long_for_any_board_shows_its_latest_calls_whole(served, page):
    at, event, _rounds = party(served, clues(served))
    for _ in range(40):
        served.api(f"{at}/night/call", {})
    page.goto(event["screen_url"])
    for size in PROJECTORS:
        resize(page, *size)
        keep_picture(page, "latest")
        expect(page.locator("#board .latest")).to_be_in_viewport(ratio=1)
        assert page.locator("#board li:visible").count() >= 10
        assert page.locator("#board").evaluate(CUT_OFF) == [], size


CARDS = {
    "75-ball": (1, lambda site: balls(site, "75")),
    "ticket": (1, lambda site: balls(site, "90")),
    "seven": (1, lambda site: site.game(ICEBREAKER, grid=7, theme="wedding")),
    "clues": (1, clues),
    "photos": (1, lambda site: photos(site, 30)),
    "book": (6, lambda site: balls(site, "90")),
}


def phone_with(site, page, game, cards):
    event = site.api("events", {"name": "Party", "rounds": [{"game_id": game}]})
    at = f"events/{event['id']}"
    site.api(f"{at}/players", {"players": [{"name": "Zoë"}]})
    books = {"per_book": cards} if cards > 1 else {}
    site.finished(site.api(f"{at}/orders", {"seed": "party", **books}))
    site.api(f"{at}/night", {"phones_see_calls": True}, method="PATCH")
    for _ in range(6):
        site.api(f"{at}/night/call", {})
    page.goto(site.api(f"{at}/players")["items"][0]["url"])
    expect(page.locator(".face")).to_have_count(cards)
    expect(page.locator("#calls li")).to_have_count(6)
    return page


@pytest.mark.parametrize("name", CARDS)
def test_a_small_phone_always_shows_the_call_the_news_and_the_button(served, page, name):
    cards, make_game = CARDS[name]
    phone = phone_with(served, page, make_game(served), cards)
    phone.locator(".face button").first.click()
    phone.locator("#bingo button").click()
    expect(phone.locator("#news")).to_contain_text("Not yet")
    for size in SMALL_PHONES:
        resize(phone, *size)
        for share in (1, 0.5, 0):
            phone.evaluate("(share) => scrollTo(0, share * document.body.scrollHeight)", share)
            for part in ("#bingo button", "#news", "#calls li:first-child"):
                expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
        keep_picture(phone, f"phone-{name}")
        assert phone.locator(".face button").evaluate_all(OUT_OF_REACH) == [], size
        assert phone.evaluate("document.documentElement.scrollWidth") == size[0]


def test_an_ordinary_card_needs_no_scrolling(served, page):
    phone = phone_with(served, page, served.game(ICEBREAKER), 1)
    for size in SMALL_PHONES:
        resize(phone, *size)
        keep_picture(phone, "phone-words")
        grid, dock = (phone.locator(part).bounding_box() for part in (".face tbody", "#dock"))
        assert 0 < grid["y"] < grid["y"] + grid["height"] <= dock["y"], size
