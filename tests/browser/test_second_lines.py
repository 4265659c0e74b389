from playwright.sync_api import expect

from tests.browser.steps import claim, current_call
from tests.harness import ARTISTS, TITLES


def test_a_music_night(served, organiser, page, new_page, snap):
    songs = served.api("lists", {"name": "Songs", "items": TITLES, "second_lines": ARTISTS})
    page.goto(served.api(f"lists/{songs['id']}/share", {})["share_url"])
    expect(page.get_by_text("Ada Finch")).to_be_visible()
    snap("songs-shared")

    game = served.api("games", {"list_id": songs["id"], "title": "Music night"})
    order = served.finished(served.api("orders", {"game_id": game["id"], "seed": "s", "cards": 2}))
    organiser.goto(f"{served.url}/orders/{order['id']}")
    organiser.get_by_role("link", name="Game night").click()
    organiser.get_by_label("From card").fill("1")
    organiser.get_by_label("To card").fill("1")
    organiser.get_by_role("button", name="Set aside for phones").click()
    expect(organiser.get_by_label("Join link, for")).to_be_visible()
    night = served.api(f"orders/{order['id']}/night")
    # A card that is set aside for phones is in play only once it is taken.
    player = new_page()
    player.goto(night["join_url"])
    player.get_by_role("button", name="Get my card").click()
    player.wait_for_url("**/p/*")

    page.goto(night["host_url"])
    page.get_by_role("button", name="Options").click()
    page.locator("[value=hand]").click()
    page.keyboard.press("Escape")
    for title, artist in [("Jolene", "Dolly Parton"), ("Stay Close", "Ada Finch")]:
        page.get_by_role("button", name=f"{title} {artist}").click()
        expect(current_call(page)).to_contain_text(f"{title} {artist}")
    expect(page.locator("#history")).to_contain_text("Jolene Dolly Parton")
    expect(page.get_by_role("button", name="Stay Close The Kettles")).to_be_visible()
    snap("songs-caller")
    expect(claim(page, 1, "Alt+c").get_by_text("Still missing")).to_contain_text(" – ")
    snap("songs-verdict")

    card = served.api(f"orders/{order['id']}/manifest")["rounds"][0]["cards"][0]
    squares = [" ".join(square.split()) for row in card["rows"] for square in row if square]
    expect(player.locator(".face button")).to_have_text(squares)
    snap("songs-player", player)
