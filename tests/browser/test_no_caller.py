"""Games with no caller: a match, an icebreaker, a summer's reading and a hunt with photos."""

import io
import re
from base64 import b64decode

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import PHONE, joined
from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.live.challenge import SECRET_PLACE, photo_with_a_place


def dealt(served, options, **settings):
    words = served.api("lists", {"name": "Things", "items": ICEBREAKER})["id"]
    game = served.api("games", {"list_id": words, "grid": 3, "theme": "party", **options})["id"]
    event = served.api("events", {"name": "Fair", "rounds": [{"game_id": game}], **settings})
    at = f"events/{event['id']}"
    served.finished(served.api(f"{at}/orders", {"cards": 6, "seed": "fair"}))
    served.api(
        f"{at}/night", {"phones_from": 1, "phones_to": 3, "asks_names": True}, method="PATCH"
    )
    return at, event, served.api(f"{at}/manifest")["rounds"][0]["cards"]


def square(phone, index):
    return phone.locator(".face button").nth(index)


def ticked(phone):
    return phone.locator(".face [aria-pressed=true]")


def give(phone, index, label, text):
    square(phone, index).click()
    phone.get_by_label(label).fill(text)
    phone.get_by_role("button", name="Tick it").click()


def test_the_icebreaker_goes_from_the_shelf_to_a_full_card(organiser, new_page, snap):
    organiser.goto("/library/icebreaker")
    organiser.get_by_role("button", name="Order cards").click()
    organiser.get_by_role("link", name="Players tick their own").click()
    expect(organiser.get_by_text("Proof for each square")).to_be_visible()
    expect(organiser.locator("#preview img").first).to_be_visible()
    snap("no-caller-game")
    organiser.get_by_role("button", name="Save game").click()
    organiser.get_by_label("Phones").check()
    organiser.locator("[data-many]").click()
    link = organiser.get_by_label("Join link").input_value()
    phone = joined(new_page(**PHONE), link, "Ann")

    for index in range(24):
        square(phone, index).click()
    expect(phone.locator("#news")).to_have_text("You have the pattern. Press Bingo!")
    phone.get_by_role("button", name="Bingo!").click()

    expect(phone.locator("#news")).to_have_text("You have finished: Line, Full house")
    organiser.reload()
    organiser.get_by_text("Times and approval").click()
    expect(organiser.get_by_text("Proof for each square: None")).to_be_visible()
    snap("no-caller-event")
    phone.once("dialog", lambda question: question.dismiss())
    square(phone, 0).click()
    expect(ticked(phone)).to_have_count(24)
    phone.once("dialog", lambda question: question.accept())
    square(phone, 0).click()
    expect(phone.locator("#news")).to_have_text("You have finished: Line")


def test_the_host_finds_and_ticks_things_on_a_phone_with_bad_wifi(served, page, new_page, snap):
    at, event, cards = dealt(served, {"marking": "host"})
    phone, row = joined(new_page(**PHONE), event["join_url"], "Ann"), cards[0]["rows"][0]
    (screen := new_page()).goto(event["screen_url"])
    page.goto(event["host_url"])

    page.route("**/h/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    for item in [cards[0]["rows"][2][0], *row, cards[0]["rows"][2][0]]:
        page.get_by_label("Search the board").fill(item.upper())
        page.get_by_role("button", name=item, exact=True).click()
    page.reload()
    expect(page.locator("#items [aria-pressed=true]")).to_have_count(3)
    page.unroute_all()
    expect(page.locator("#items [data-unsent]")).to_have_count(0)
    assert served.api(f"{at}/night")["called"] == row

    phone.get_by_role("button", name="Bingo!").click()
    expect(page.locator("#claims")).to_contain_text("Ann")
    snap("no-caller-board")
    expect(screen.locator("#current")).to_contain_text("3 of")
    snap("no-caller-board-audience", screen)
    page.get_by_role("button", name="Award the prize").click()
    expect(phone.locator("#news")).to_contain_text("You have won!")
    page.get_by_label("Card number").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Card 5 has not won")


def test_players_sign_each_others_squares_and_a_raffle_is_drawn(served, page, new_page, snap):
    _at, event, cards = dealt(served, {"marking": "players", "proof": "person"})
    ann, bob = (joined(new_page(**PHONE), event["join_url"], name) for name in ("Ann", "Bob"))
    (screen := new_page()).goto(event["screen_url"])
    bob.get_by_role("button", name="My code").click()
    snap("no-caller-code", bob)

    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(bob.locator("#code img").screenshot())))
    (stranger := new_page(**PHONE)).goto(code.text)
    expect(stranger.get_by_text(cards[1]["code"])).to_be_visible()
    snap("no-caller-met", stranger)
    # A camera opens what it reads in a new tab.
    (scanned := ann.context.new_page()).goto(code.text)
    expect(scanned.locator("#news")).to_contain_text("Bob · Now tap the square")
    square(scanned, 3).click()
    expect(scanned.locator("#proofs")).to_contain_text("Bob")
    expect(ticked(ann)).to_have_count(1)

    give(ann, 4, "Their code", cards[1]["code"])
    expect(ann.locator("#news")).to_contain_text("They have signed another square")
    snap("no-caller-refused", ann)
    square(ann, 4).click()
    snap("no-caller-square", ann)
    ann.get_by_label("Their code").fill(cards[4]["code"].lower())
    ann.keyboard.press("Enter")
    ann.get_by_role("button", name="Bingo!").click()
    expect(ann.locator("#news")).to_have_text("You have finished: Line")

    page.goto(event["host_url"])
    page.get_by_label("Someone has finished a paper card").fill("6")
    page.keyboard.press("Enter")
    page.get_by_label("Their name").fill("Dee")
    page.locator("#verdict").get_by_role("button", name="Count it").first.click()
    expect(page.locator("#verdict")).to_contain_text("Finished")
    page.keyboard.press("Escape")
    expect(screen.locator("#current li b")).to_have_text(["Dee", "Ann"])
    snap("no-caller-leaderboard", screen)

    page.locator("summary", has_text="Raffle").click()
    page.get_by_label("Prize", exact=True).fill("A plant")
    page.get_by_label("How many winners?").fill("2")
    page.get_by_role("button", name="Draw on the screen").click()
    expect(ann.locator("#news")).to_have_text("You have won the raffle! A plant")
    expect(screen.locator(".raffle .winners")).to_have_css("opacity", "1")
    snap("no-caller-raffle", screen)
    snap("no-caller-desk")


def test_notes_made_offline_arrive_and_one_is_sent_back(served, organiser, new_page, snap):
    at, event, _cards = dealt(served, {"marking": "players", "proof": "note"}, approval="host")
    phone = joined(new_page(**PHONE), event["join_url"], "Ann")
    phone.route("**/marks", lambda route: route.abort())
    for index, title in [(3, "Emma"), (4, "<b>Matilda</b> & 🐈")]:
        give(phone, index, "Your note", title)
    phone.reload()
    expect(phone.locator("#proofs .help")).to_have_text(["Not sent yet"] * 2)
    phone.get_by_role("button", name="Bingo!").click()
    phone.unroute_all()
    expect(phone.locator("#news")).to_have_text("Bingo! The host has your claim.", timeout=20_000)

    organiser.goto(event["host_url"])
    snap("no-caller-waiting")
    organiser.get_by_role("link", name="Look").click()
    expect(organiser.locator("#verdict")).to_contain_text("<b>Matilda</b> & 🐈")
    organiser.get_by_text("Send it back").first.click()
    organiser.get_by_label("Say why").first.fill("Who wrote it?")
    snap("no-caller-card")
    organiser.keyboard.press("Enter")
    expect(phone.locator("#news")).to_contain_text("sent a square back")
    snap("no-caller-sent-back", phone)

    give(phone, 3, "Your note", "Emma, by Austen")
    phone.get_by_role("button", name="Bingo!").click()
    organiser.keyboard.press("Escape")
    organiser.locator("#waiting").get_by_role("button", name="Count it").click()
    expect(phone.locator("#news")).to_have_text("You have finished: Line")

    served.api(at, {"closes_at": "2020-01-01T12:00:00Z"}, method="PATCH")
    expect(phone.locator("#closed")).to_contain_text("Play closed on")
    for path in ("progress", "progress/1", "results"):
        organiser.goto(f"/{at}/{path}")
        snap(f"no-caller-{path.replace('/', '-')}")


def test_a_photo_is_shrunk_on_the_phone_and_put_on_the_screen(served, page, new_page, snap):
    _at, event, _cards = dealt(served, {"marking": "players", "proof": "photo"})
    phone = joined(new_page(**PHONE), event["join_url"], "Ann")
    (screen := new_page()).goto(event["screen_url"])
    square(phone, 0).click()
    for content, seen in [(b"no photo", "#fault"), (photo_with_a_place((4000, 3000)), "#preview")]:
        file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content}
        phone.locator("#photo").set_input_files(file)
        expect(phone.locator(seen)).to_be_visible()
    snap("no-caller-photo", phone)
    preview = phone.locator("#preview")
    assert preview.evaluate("image => [image.naturalWidth, image.naturalHeight]") == [960, 1280]
    assert SECRET_PLACE not in b64decode(preview.get_attribute("src").partition(",")[2])

    phone.route("**/mark", lambda route: route.abort())
    phone.get_by_role("button", name="Tick it").click()
    expect(ticked(phone)).to_have_count(1)
    assert len(phone.evaluate("JSON.stringify(localStorage)")) < 1000
    phone.reload()
    phone.unroute_all()
    wait_for(lambda: ".jpg" in phone.request.get(f"{phone.url}/sheet").text(), "the photo")
    page.goto(f"{event['host_url']}/claim?card=1")
    page.get_by_role("button", name="Put it on the screen").click()

    expect(screen.locator(".shown img")).to_have_js_property("naturalHeight", 1280)
    snap("no-caller-shown", screen)


def test_a_card_opens_with_no_signal_and_overwrites_no_newer_note(served, new_page):
    _at, event, _cards = dealt(served, {"marking": "players", "proof": "note"})
    phone = joined(new_page(**PHONE), event["join_url"], "Ann")
    give(phone, 0, "Your note", "Emma")
    expect(phone.locator("#proofs li")).to_have_text([re.compile("Emma$")])
    phone.evaluate("navigator.serviceWorker.ready.then(() => true)")

    phone.context.set_offline(True)
    give(phone, 1, "Your note", "On the phone")
    phone.reload()
    expect(ticked(phone)).to_have_count(2)
    assert phone.evaluate("'isCopy' in document.documentElement.dataset")
    (tablet := new_page()).goto(phone.url)
    give(tablet, 1, "Your note", "On the tablet")
    expect(tablet.locator("#proofs .help")).to_have_count(0)
    phone.context.set_offline(False)

    expect(phone.locator("#news")).to_contain_text("changed on another device")
    expect(phone.locator("#proofs")).to_contain_text("On the tablet")
    square(phone, 1).click()
    expect(phone.get_by_label("Your note")).to_have_value("On the phone")
    phone.get_by_role("button", name="Tick it").click()
    wait_for(lambda: "On the phone" in phone.request.get(f"{phone.url}/sheet").text(), "the note")
