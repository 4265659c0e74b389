from playwright.sync_api import expect

from tests.browser.steps import current_call


def test_a_round_is_unsealed_before_the_room_and_checked_after(served, page, new_page, snap):
    game = served.api("games", {"game": "30"})["id"]
    rounds = [{"game_id": game, "prizes": [{"pattern": "full-house"}]}]
    sealed = {"price": "2", "currency": "GBP", "draw_method": "sealed"}
    event = served.api("events", {"name": "Village fair", "rounds": rounds, **sealed})
    at = f"events/{event['id']}"
    served.finished(served.api(f"{at}/orders", {"cards": 12, "per_book": 1}))
    room = new_page()
    room.goto(event["screen_url"])
    page.goto(event["host_url"])
    page.keyboard.press("Space")
    page.keyboard.type("3 1 4")
    served.api(f"{at}/sales", {"books": 8})
    expect(current_call(page)).to_contain_text("fixes the 8 cards")
    page.keyboard.type(" 1 5 6")
    snap("sealed-caller")
    page.keyboard.press("Enter")
    expect(room.locator(".room-text")).to_have_text("3 1 4 1 5 6")
    snap("sealed-room", room)
    page.keyboard.press("Space")
    expect(current_call(room)).to_contain_text("Call 1 of 30")
    for _ in range(29):
        served.api(f"{at}/night/call", {})
    served.api(f"{at}/awards", {"cards": [3]})
    expect(current_call(room)).to_contain_text("The round’s secret was")
    snap("sealed-ending", room)
    page.goto(served.api(at)["proof_url"])
    page.get_by_label("Your book’s number").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("table")).to_contain_text("Card 3")
    snap("sealed-public")
    page.get_by_role("link", name="Check the draw").click()
    expect(page.get_by_text("The proof holds.")).to_be_visible()
