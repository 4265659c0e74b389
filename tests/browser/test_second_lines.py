from playwright.sync_api import expect

from tests.browser.steps import claim, current_call, joined, squares_of
from tests.harness import ARTISTS, TITLES


def test_a_music_night(served, page, new_page, snap):
    songs = served.api("lists", {"name": "Songs", "items": TITLES, "second_lines": ARTISTS})
    page.goto(served.api(f"lists/{songs['id']}/share", {})["share_url"])
    expect(page.get_by_text("Ada Finch")).to_be_visible()
    snap("songs-shared")

    game = served.api("games", {"list_id": songs["id"], "title": "Music night"})
    order = served.finished(served.api("orders", {"game_id": game["id"], "seed": "s", "cards": 2}))
    set_aside = {"phones_from": 1, "phones_to": 1}
    night = served.api(f"orders/{order['id']}/night", set_aside, method="PATCH")
    # A card that is set aside for phones is in play only once it is taken.
    player = joined(new_page(), night["join_url"])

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
    expect(player.locator(".face button")).to_have_text(squares_of(card))
    snap("songs-player", player)
