"""What a host and a player meet beside the straight path."""

import json

from playwright.sync_api import expect

from tests.browser.steps import PHONE, current_call, joined, party
from tests.harness import ICEBREAKER
from tests.harness.pictures import photo

LONG = "Which of the many things that we met in the third chapter of the long book is number"


def test_long_clues_stay_readable_and_answers_wait_for_the_host(served, page, new_page, snap):
    clues = [f"{LONG} {n}?" for n in range(75)]
    words = served.api("lists", {"name": "Quiz", "items": ICEBREAKER, "clues": clues})
    at, event, rounds = party(served, served.api("games", {"list_id": words["id"]})["id"])
    for _ in range(30):
        served.api(f"{at}/night/call", {})
    room = new_page()
    room.goto(event["screen_url"])
    page.goto(event["host_url"])
    page.get_by_text("Show the answer").click()
    page.keyboard.press("Space")
    expect(current_call(room)).to_contain_text("Call 31 of 75")
    latest = page.locator("#board .latest")
    expect(latest).to_be_in_viewport()
    assert latest.evaluate("item => parseFloat(getComputedStyle(item).fontSize)") >= 16
    assert rounds[0]["calls"][30] not in room.content()
    page.keyboard.press("r")
    expect(current_call(room)).to_contain_text(rounds[0]["calls"][30])
    snap("clues-room", room)


def test_options_outlast_a_reload_and_a_phone_resumes_the_timer(served, page, new_page):
    at, event, _rounds = party(served, served.api("games", {"game": "90"})["id"])
    page.add_init_script("window.said = []; speechSynthesis.speak = (line) => said.push(line.text)")
    page.goto(event["host_url"])
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Call by itself").select_option("3")
    for option in ("Read the calls aloud", "A chime", "Nicknames"):
        page.get_by_label(option).check()
    phone = new_page(**PHONE)
    phone.goto(event["host_url"])
    phone.get_by_role("button", name="Pause").click()
    expect(phone.get_by_role("button", name="Resume")).to_be_visible()
    page.reload()
    phone.get_by_role("button", name="Resume").click()
    expect(current_call(page).locator(".nickname")).to_be_visible()
    spoken = page.evaluate("said[0]")
    assert spoken.endswith(f", {served.api(f'{at}/night')['called'][0]}")

    voices = [{"lang": lang, "default": True} for lang in ("de-DE", "en-US", "en_GB", "zh-CN")]
    script = "document.querySelector('script[type=module]').src.replace('caller.', 'caller_sound.')"
    choose = f"import({script}).then(m => m.bestVoice({json.dumps(voices)}, 'en', ['en-GB']).lang)"
    assert page.evaluate(choose) == "en_GB"


def test_pictures_without_captions_never_show_their_file_names(served, page, new_page, snap):
    files = {f"IMG_20{n:02}.jpg": photo(n) for n in range(9)}
    words = served.upload("lists/pictures", files)
    game = served.api("games", {"list_id": words["id"], "grid": 3, "captions": False})
    _at, event, _rounds = party(served, game["id"], by_hand=True, phones_from=1, phones_to=1)
    phone = joined(new_page(**PHONE), event["join_url"])
    phone.locator(".face button").first.click()
    snap("pictures-phone", phone)
    page.goto(event["host_url"])
    page.locator("#board button").first.click()
    expect(page.locator("#history img")).to_have_count(1)
    assert "IMG" not in page.locator("main").inner_text()
    page.goto(f"{event['host_url']}/claim?card=1")
    assert "IMG" not in page.locator("main").inner_text()


def test_a_phone_says_that_it_is_offline_and_its_claim_gets_through(served, new_page):
    at, event, _rounds = party(served, served.game(ICEBREAKER[:25]), phones_from=1, phones_to=1)
    phone = joined(new_page(**PHONE), event["join_url"])
    expect(phone.locator("#prize")).to_contain_text("A hamper")
    phone.context.set_offline(True)
    expect(phone.get_by_text("You are offline")).to_be_visible()
    for _ in range(25):
        served.api(f"{at}/night/call", {})
    phone.get_by_role("button", name="Bingo!").click()
    expect(phone.locator("#news")).to_contain_text("Sending your claim")
    phone.context.set_offline(False)
    expect(phone.locator("#news")).to_contain_text("The host has your claim")
    expect(phone.get_by_text("You are offline")).to_be_hidden()
    assert [each["won"] for each in served.api(f"{at}/claims")["items"]] == [True]
