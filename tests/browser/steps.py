"""What a visitor does in many tests."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}}


def signed_in(page, account):
    page.context.add_cookies([account.cookie | {"url": account.url}])
    return page


def unfold(page, *summaries):
    """Opens each fold in turn, unless the page came with it open."""
    for words in summaries:
        summary = page.locator("summary", has=page.get_by_text(words, exact=True)).first
        summary.wait_for()
        if not summary.evaluate("(summary) => summary.parentElement.open"):
            summary.click()


def cards_ready(page, name="cards.pdf"):
    """The event's page loads anew when an order is done, and then offers its files."""
    expect(page.get_by_role("link", name=re.compile(f"^Download .*{name}$"))).to_be_visible()
    page.wait_for_load_state()


def saved_by(link):
    """A download stops its page's loading, after which Playwright waits for `load` in vain."""
    link.wait_for()
    link.page.wait_for_load_state()
    with link.page.expect_download() as started:
        link.click()
    return started.value


def download(page, name):
    file = saved_by(page.get_by_role("link", name=f"Download {name}"))
    assert file.suggested_filename == name
    return file.path()


def squares_of(card):
    return [" ".join(square.split()) for row in card["rows"] for square in row if square]


def current_call(page):
    return page.get_by_role("region", name="The current call")


def claim(page, number, key="c"):
    page.keyboard.press(key)
    page.keyboard.type(f"{number}\n")
    return page.get_by_role("dialog", name="Claim")


def party(site, game, **night):
    prizes = [{"pattern": "line", "name": "A hamper"}]
    rounds = [{"game_id": game, "prizes": prizes}] * 2
    event = site.api("events", {"name": "Party", "rounds": rounds})
    at = f"events/{event['id']}"
    site.finished(site.api(f"{at}/orders", {"cards": 3, "seed": "party"}))
    night = site.api(f"{at}/night", night, method="PATCH")
    return at, event | night, site.api(f"{at}/manifest")["rounds"]


def joined(page, link, name=None):
    page.goto(link)
    if name:
        page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Get my card").click()
    expect(page.get_by_role("button", name="Bingo!")).to_be_visible()
    page.wait_for_load_state()
    return page


def hold(page, pattern):
    """The requests wait in the returned list until the test lets them go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def first_of(page, held):
    for _ in range(600):
        if held:
            return held[0]
        page.wait_for_timeout(50)
    raise AssertionError("The page sent no such request.")
