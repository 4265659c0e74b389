"""A phone and the audience's screen wear each round's design."""

from playwright.sync_api import expect

from tests.harness import ICEBREAKER

LONG_WORDS = ["basketball", "strawberry", "playground", "lighthouse"]
LOADED_FONTS = "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"


def size_of(text):
    return text.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)")


def test_each_round_has_its_look_and_play_outlasts_its_files(served, new_page, page, snap):
    items = [*LONG_WORDS, "🐓 El gallo", *ICEBREAKER[:43]]
    wedding = served.game(items, grid=7, theme="wedding", sponsor_text="Flowers by Fern")
    halloween = served.api("games", {"game": "75", "theme": "halloween"})["id"]
    rounds = [{"game_id": wedding}, {"game_id": halloween, "colour": "#2a1a45"}]
    event = served.api("events", {"name": "Party", "rounds": rounds})
    at = f"events/{event['id']}"
    served.api(f"{at}/players", {"players": [{"name": "Zoë"}]})
    served.finished(served.api(f"{at}/orders", {"seed": "party"}))
    phone = new_page(viewport={"width": 360, "height": 740})
    phone.goto(served.api(f"{at}/players")["items"][0]["url"])
    page.goto(event["screen_url"])
    served.api(f"{at}/night/call", {})
    for screen in (phone, page):
        expect(screen.locator("body")).to_have_css("background-color", "rgb(253, 251, 245)")
        expect(screen.locator(".backdrop")).not_to_have_css("background-image", "none")
        expect(screen.get_by_text("Flowers by Fern")).to_be_visible()
        screen.evaluate("document.fonts.ready")
        assert {"card-script", "card-book", "card-emoji"} <= set(screen.evaluate(LOADED_FONTS))
    assert min(size_of(phone.get_by_text(word, exact=True)) for word in LONG_WORDS) >= 10
    assert size_of(phone.get_by_text("🐓")) > 2 * size_of(phone.get_by_text("El gallo"))
    phone.locator(".face button").first.click()
    snap("looks-wedding-player", phone)
    snap("looks-wedding-room")

    for files in ("**/ornaments/**", "**/typefaces/**"):
        phone.route(files, lambda request: request.abort())
    served.api(f"{at}/night", {"round": 2}, method="PATCH")
    for screen in (phone, page):
        expect(screen.locator("body")).to_have_css("background-color", "rgb(42, 26, 69)")
        expect(screen.get_by_text("Flowers by Fern")).to_have_count(0)
    expect(phone.locator(".backdrop")).to_have_css("background-image", "none")
    phone.locator(".face button").first.click()
    expect(phone.get_by_role("button", pressed=True)).to_have_count(1)
    snap("looks-bare-player", phone)


def test_a_phone_stacks_fractions_and_reads_them_out_as_typed(served, new_page, snap):
    items = ["15/16", "1½", "3/4/2026", "1/2 + 1/4", "<b>2/3</b> of 9", "7/8", "5", "1/100"]
    game = served.game(items, grid=3, theme="classroom", stack_fractions=True)
    event = served.api("events", {"name": "Fractions", "rounds": [{"game_id": game}]})
    at = f"events/{event['id']}"
    served.api(f"{at}/players", {"players": [{"name": "Zoë"}]})
    served.finished(served.api(f"{at}/orders", {"seed": "sums"}))
    phone = new_page(viewport={"width": 360, "height": 740})
    phone.goto(served.api(f"{at}/players")["items"][0]["url"])
    stack = (
        phone.get_by_role("button", name="15/16", exact=True).locator(".fraction").bounding_box()
    )
    assert stack["height"] > 1.3 * stack["width"]
    expect(phone.get_by_role("button", name="3/4/2026").locator(".fraction")).to_have_count(0)
    expect(phone.locator(".face .fraction")).to_have_count(7)
    expect(phone.locator(".face b, .face .broken")).to_have_count(0)
    snap("looks-fractions-player", phone)
