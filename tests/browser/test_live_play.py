"""The player's and the host's journeys."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.dateformat import time_format
from playwright.sync_api import expect

from tests.browser.steps import PHONE, claim, current_call, party, signed_in
from tests.harness import ICEBREAKER
from tests.harness.games import line_calls

TOASTS = ["Champagne toast", "Congratulations", *ICEBREAKER[:23]]


def test_from_a_join_code_to_the_results(served, organiser, new_page, page, snap):
    game = served.game(TOASTS)
    at, event, rounds = party(served, game, phones_from=1, phones_to=1, asks_names=True)
    room, phone = new_page(), new_page(**PHONE)
    room.goto(event["screen_url"])
    expect(current_call(room)).to_contain_text(event["join_code"])
    snap("live-room-join", room)
    phone.goto(f"{served.url}/join")
    phone.get_by_role("textbox").fill(event["join_code"].lower())
    phone.keyboard.press("Enter")
    phone.get_by_label("Your name").fill("Zoë")
    phone.get_by_role("button", name="Get my card").click()

    marked = phone.locator(".face [aria-pressed=true]")
    with phone.expect_response("**/marks"):
        phone.locator(".face button").first.click()
    expect(phone.locator(".face .broken")).to_have_count(0)
    second_device = new_page(**PHONE)
    second_device.goto(phone.url)
    expect(second_device.locator(".face [aria-pressed=true]")).to_have_count(1)
    second_device.close()
    phone.get_by_role("button", name="Bingo!").click()
    expect(phone.locator("#news")).to_contain_text("Not yet")
    served.api(f"{at}/night/restart", {})
    expect(marked).to_have_count(0)

    page.goto(event["host_url"])
    page.get_by_role("button", name="Options").click()
    page.get_by_role("button", name="Show calls on phones").click()
    page.keyboard.press("Escape")
    needed = line_calls(rounds[0])[1]
    for _ in range(needed):
        page.get_by_role("button", name="Next call").click()
    expect(phone.locator("#calls li")).to_have_count(needed)
    phone.locator(".face button").first.click()
    phone.get_by_role("button", name="Bingo!").click()
    expect(phone.locator("#news")).to_contain_text("The host has your claim")
    expect(page.locator("#claims")).to_contain_text(f"Zoë, card 1, on call {needed}")
    expect(current_call(room)).to_contain_text("Bingo has been called")
    snap("live-phone", phone)
    snap("live-host-claim")

    page.get_by_role("button", name="Award the prize").click()
    expect(current_call(room)).to_contain_text("Zoë (card 1)")
    expect(phone.locator("#news")).to_contain_text("You have won! Round 1 · Line: A hamper")
    expect(phone.get_by_role("heading")).to_contain_text("Round 2")
    snap("live-room-award", room)
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Undo the award").click()
    expect(phone.get_by_role("heading")).to_contain_text("Round 1")
    expect(marked).to_have_count(1)

    verdict = claim(page, 1)
    verdict.get_by_label("Winner’s name").fill("Zoë of table 4")
    snap("live-host-verdict")
    verdict.get_by_role("button", name="Award the prize").click()
    expect(current_call(room)).to_contain_text("Zoë of table 4")
    page.get_by_role("button", name="Players").click()
    expect(page.get_by_text("1 player is in")).to_be_visible()
    snap("live-host-players")
    page.get_by_role("button", name="Remove Zoë").click()
    expect(phone.get_by_role("heading")).to_contain_text("taken back")
    organiser.goto(f"{served.url}/{at}")
    expect(organiser.locator(".next-step")).to_contain_text("The game is under way")
    snap("live-event")
    organiser.get_by_role("link", name="All the results").click()
    expect(organiser.get_by_text("Zoë of table 4 (card 1)")).to_be_visible()
    snap("live-results")

    # The first page that a browser opens tells the site its zone.
    abroad = signed_in(new_page(timezone_id="Asia/Kolkata"), served)
    abroad.goto(f"/{at}")
    abroad.get_by_role("link", name="All the results").click()
    (award,) = served.api(f"{at}/results")["awards"]
    there = datetime.fromisoformat(award["awarded_at"]).astimezone(ZoneInfo("Asia/Kolkata"))
    expect(abroad.get_by_text("After call")).to_contain_text(time_format(there, "P"))


def test_balls_by_hand_outlast_a_lost_network_and_a_reload(served, page):
    game = served.api("games", {"game": "90"})["id"]
    at, event, _rounds = party(served, game, by_hand=True)
    page.add_init_script("delete AbortSignal.timeout")
    page.goto(event["host_url"])
    history = page.locator("#history bdi")
    page.keyboard.type("5\n")
    expect(history).to_have_text(["5"])

    page.route("**/h/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    page.keyboard.type("17\n88\n")
    expect(page.locator("#unsent")).to_contain_text("17, 88")
    page.reload()
    expect(page.locator("#unsent")).to_contain_text("17, 88")
    page.unroute_all()
    expect(history).to_have_text(["88", "17", "5"])
    expect(page.locator("#unsent")).to_be_hidden()

    page.get_by_role("button", name="Undo").click()
    page.keyboard.type("9\n")
    expect(history).to_have_text(["9", "17", "5"])
    page.keyboard.press("c")
    expect(page.locator("#claim-card")).to_be_focused()
    page.get_by_role("button", name="Change 5").click()
    page.get_by_role("button", name="Remove this call").click()
    expect(history).to_have_text(["9", "17"])
    assert served.api(f"{at}/night")["called"] == [17, 9]
    served.api(f"{at}/night/revoke-host", {})
    expect(page.get_by_text("This link has been revoked")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
