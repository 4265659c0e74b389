import io

import pypdfium2
import zxingcpp
from playwright.sync_api import expect

from tests.browser.steps import claim, current_call, unfold
from tests.harness import ICEBREAKER
from tests.harness.games import line_call
from tests.harness.sites import fetch

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def ordered(site, game, **options):
    order = site.finished(site.api("orders", {"game_id": game, "seed": "night", **options}))
    return order, site.api(f"orders/{order['id']}/manifest")["rounds"]


def first_line(round_):
    """How many calls it takes, and which card has it."""
    card = min(round_["cards"], key=lambda card: line_call(round_, card))
    return line_call(round_, card), card


def scan(phone, picture):
    picture.save(photo := io.BytesIO(), "JPEG")
    with phone.expect_file_chooser() as camera:
        phone.get_by_role("button", name="Scan").tap()
    camera.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()})


def test_a_whole_game(served, organiser, new_page, snap):
    game = served.api("games", {"game": "75", "title": "Friday night", "qr_code": True})
    order, (round_,) = ordered(served, game["id"], cards=30, one_winner=True)
    calls, (needed, winner) = round_["calls"], first_line(round_)

    organiser.goto(f"/orders/{order['id']}")
    unfold(organiser, "Play", "Programme and forecast")
    organiser.locator(".forecasts").scroll_into_view_if_needed()
    expect(organiser.get_by_text("chance of a tie").first).to_be_visible()
    host_link = organiser.get_by_label("Host link", exact=True).input_value()
    set_aside = {"phones_from": 21, "phones_to": 30}
    served.api(f"orders/{order['id']}/night", set_aside, method="PATCH")
    organiser.reload()
    expect(organiser.get_by_text("Do not hand those out on paper")).to_contain_text("21–30")

    player = new_page(**PHONE)
    player.goto(organiser.get_by_label("Join link, for").input_value())
    snap("join", player)
    player.get_by_role("button", name="Get my card").tap()
    square = player.get_by_role("button", name=str(round_["cards"][20]["rows"][0][0]), exact=True)
    square.tap()
    player.reload()
    expect(player.locator("[aria-pressed=true]")).to_have_text([square.inner_text()])
    snap("player", player)

    projector, phone = new_page(**PROJECTOR), new_page(**PHONE)
    projector.goto(host_link)
    snap("caller-start", projector)
    for key in ["Space", "ArrowRight", "Space", "Space", "ArrowLeft"]:
        projector.keyboard.press(key)
    phone.goto(host_link)
    expect(current_call(phone)).to_contain_text("Call 3 of 75")
    expect(current_call(projector)).to_contain_text("Call 3 of 75")
    projector.reload()
    expect(current_call(projector).locator("strong")).to_have_text(str(calls[2]))

    for _ in range(needed - 4):
        projector.keyboard.press("Space")
    expect(current_call(projector)).to_contain_text(f"Call {needed - 1} of 75")
    history = projector.get_by_role("list", name="The calls so far").locator("bdi")
    expect(history).to_have_text([str(call) for call in reversed(calls[: needed - 1])])
    snap("caller", projector)
    too_soon = claim(projector, winner["number"])
    expect(too_soon).to_contain_text(f"Card {winner['number']} has not won")
    expect(too_soon.locator(".lit:not(.marked, .free)")).to_have_count(1)
    snap("claim-false", projector)
    projector.keyboard.press("Escape")

    expect(current_call(phone)).to_contain_text(f"Call {needed - 1} of 75")
    phone.get_by_role("button", name="Next call").tap()
    expect(current_call(projector).locator("strong")).to_have_text(str(calls[needed - 1]))
    true = claim(projector, winner["number"])
    expect(true).to_contain_text(f"It won on call {needed}, the latest")
    expect(true).not_to_contain_text("same call")
    expect(true.locator(".lit:is(.marked, .free)")).to_have_count(5)

    paper = pypdfium2.PdfDocument(fetch(order["files"][0]["url"]).read())[winner["number"] - 1]
    picture = paper.render(2).to_pil()
    scan(phone, picture.crop((0, 0, 50, 50)))
    expect(phone.locator("#claim")).to_contain_text("Take a closer photo")
    snap("claim-not-scanned", phone)
    scan(phone, picture)
    expect(phone.locator("#verdict")).to_contain_text(f"Card {winner['number']} has won")
    snap("claim-scanned", phone)
    (code,) = zxingcpp.read_barcodes(picture)
    phone.goto(code.text)
    expect(phone.get_by_role("status")).to_contain_text(f"Card {winner['number']} has won")
    player.goto(code.text)
    expect(player.get_by_role("heading")).to_contain_text("Show your card to the host")


def test_the_timer_speech_and_calls_by_hand(served, page, snap):
    order, rounds = ordered(served, served.game(ICEBREAKER), cards=5, rounds=2)
    page.clock.install()
    page.add_init_script("window.said = []; speechSynthesis.speak = (line) => said.push(line.text)")
    page.goto(served.api(f"orders/{order['id']}/night")["host_url"])
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Call by itself").select_option("60")
    page.get_by_label("Read the calls aloud").check()
    snap("caller-options")
    page.keyboard.press("Escape")
    for count in (1, 2):
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
        page.wait_for_load_state("networkidle")
        page.clock.fast_forward(60_000)
        expect(current_call(page)).to_contain_text(f"Call {count} of 75")
    # The empty line is the one that iOS needs to hear inside a tap.
    assert page.evaluate("said") == ["", *rounds[0]["calls"][:2]]
    page.context.new_page().goto(f"{page.url}/claim?card=1")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()

    page.get_by_role("button", name="Options").click()
    page.get_by_role("button", name="Round 2").click()
    page.get_by_role("button", name="Enter calls by hand").click()
    page.keyboard.press("Escape")
    page.get_by_label("What was drawn").fill(ICEBREAKER[3].upper())
    page.keyboard.press("Enter")
    page.get_by_role("button", name=ICEBREAKER[9], exact=True).click()
    expect(current_call(page)).to_contain_text("Call 2 of 75")
    assert served.api(f"orders/{order['id']}/night")["called"] == [ICEBREAKER[3], ICEBREAKER[9]]
    snap("caller-by-hand")
