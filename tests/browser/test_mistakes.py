"""A host errs in front of the room, networks misbehave, and the evening comes to an end."""

from playwright.sync_api import expect

from tests.browser.steps import PHONE, claim, current_call, hold, joined, party
from tests.harness import ICEBREAKER

IS_HIDDEN = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"


def by_hand(served, page, **night):
    game = served.api("games", {"game": "90"})["id"]
    at, event, rounds = party(served, game, by_hand=True, **night)
    page.goto(event["host_url"])
    top_row = [number for number in rounds[0]["cards"][0]["rows"][0] if number]
    on_cards = {n for card in rounds[0]["cards"] for row in card["rows"] for n in row}
    return at, event, top_row, [n for n in range(1, 91) if n not in on_cards]


def enter(page, *balls):
    page.keyboard.type("".join(f"{ball}\n" for ball in balls))


def cut_off(page):
    page.route("**/h/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())


def test_a_wrong_ball_is_put_right_and_a_refused_one_stays_in_view(served, page, snap):
    at, _event, row, strays = by_hand(served, page)
    enter(page, *row[:4], strays[0], 912, strays[1])
    expect(page.locator("#history li")).to_have_count(6)
    expect(page.locator("#notices")).to_contain_text("“912” is not one call")
    snap("mistakes-refused")
    page.get_by_role("button", name="Put this away").click()

    page.get_by_role("button", name=f"Change {strays[0]}", exact=True).click()
    enter(page, row[0])
    expect(page.locator("#mend")).to_contain_text("has been called already")
    snap("mistakes-mend")
    page.get_by_label("What was really drawn").fill(str(row[4]))
    page.keyboard.press("Enter")
    expect(page.locator("#mend")).to_be_hidden()
    assert served.api(f"{at}/night")["called"] == [*row, strays[1]]


def test_offline_the_arrow_takes_back_the_ball_and_an_award_is_kept(served, page, snap):
    at, _event, row, strays = by_hand(served, page)
    enter(page, *row)
    verdict = claim(page, 1)
    verdict.get_by_label("Winner’s name").fill("Ann")
    verdict.get_by_label("Cards that share it").fill("2")
    verdict.get_by_role("button", name="Award the prize").click()
    expect(verdict).to_contain_text("Ticket 2 has not won")
    expect(verdict.get_by_label("Winner’s name")).to_have_value("Ann")
    snap("mistakes-sharers")
    verdict.get_by_label("Cards that share it").first.fill("")
    cut_off(page)
    verdict.get_by_role("button", name="Award the prize").click()
    expect(page.locator("#unsent")).to_contain_text("the award to 1 Ann")
    page.reload()
    page.unroute_all()
    expect(current_call(page)).to_contain_text("Ann (ticket 1)")

    questions = []
    page.on("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    page.keyboard.press("ArrowLeft")
    cut_off(page)
    enter(page, *strays[:2])
    expect(page.locator("#unsent")).to_contain_text(f"{strays[0]}, {strays[1]}")
    for _both in range(2):
        page.keyboard.press("ArrowLeft")
    enter(page, strays[2])
    page.unroute_all()
    expect(page.locator("#history bdi")).to_have_text([str(strays[2])])
    assert questions == ["Take “Line: A hamper” back from Ann (ticket 1)?"]
    assert len(served.api(f"{at}/results")["awards"]) == 1


def test_a_tie_a_dismissal_and_the_end_reach_every_screen(served, page, new_page, snap):
    night = {"phones_from": 1, "phones_to": 3, "asks_names": True, "prize": "line"}
    at, event, rounds = party(served, served.game(ICEBREAKER[:30]), by_hand=True, **night)
    ann, bob, cy = (joined(new_page(**PHONE), event["join_url"], n) for n in ("Ann", "Bob", "Cy"))
    room = new_page()
    room.goto(event["screen_url"])
    page.goto(event["host_url"])
    rows = [[{*row} - {None} for row in card["rows"]] for card in rounds[0]["cards"]]
    last, both = next(
        (item, one | other)
        for one in rows[0]
        for other in rows[1]
        for item in one & other
        if not any(row <= one | other for row in rows[2])
    )
    for item in [*sorted(both - {last}), last]:
        served.api(f"{at}/night/call", {"call": item})

    ann.get_by_role("button", name="Bingo!").click()
    expect(page.locator(".silent")).to_contain_text("Bob, card 2")
    cy.get_by_role("button", name="Bingo!").click()
    expect(cy.locator("#news")).to_contain_text("Not yet")
    snap("mistakes-tie")
    page.get_by_role("button", name="Award the prize").click()
    expect(cy.locator("#news")).to_contain_text("Round 1 · Line: A hamper · Ann (card 1)")
    expect(bob.get_by_role("heading")).to_contain_text("Round 2")
    bob.get_by_role("button", name="Bingo!").click()
    expect(page.locator("#notices")).to_contain_text("now shares the prize")
    bob.reload()
    expect(bob.locator("#news")).to_contain_text("You have won!")
    snap("mistakes-between-rounds", room)
    page.keyboard.press("Escape")

    for item in ICEBREAKER[:30]:
        served.api(f"{at}/night/call", {"call": item})
    cy.get_by_role("button", name="Bingo!").click()
    page.get_by_role("button", name="Turn it down").click()
    expect(cy.locator("#news")).to_contain_text("turned your claim down")
    expect(current_call(room)).not_to_contain_text("Bingo has been called")
    served.api(f"{at}/awards", {"cards": [4]})
    for name, screen in {"host": page, "room": room, "phone": ann}.items():
        winners = screen.get_by_role("list", name="The winners").get_by_role("listitem")
        expect(winners).to_contain_text(["Ann (card 1), Bob (card 2)", "Ann (card 4)"])
        snap(f"mistakes-end-{name}", screen)
    assert room.locator(".evening").evaluate("(list) => list.scrollHeight <= list.clientHeight")
    page.get_by_role("button", name="Go on playing").click()
    expect(ann.locator("#ending")).to_be_hidden()


def test_a_phone_hears_that_the_calls_behind_its_claim_were_corrected(served, page, new_page):
    at, event, row, strays = by_hand(served, page, phones_from=1, phones_to=1)
    phone = joined(new_page(**PHONE), event["join_url"])
    enter(page, *row)
    expect(page.locator("#history li")).to_have_count(5)
    phone.get_by_role("button", name="Bingo!").click()
    expect(phone.locator("#news")).to_contain_text("The host has your claim")
    served.api(f"{at}/night/calls/1", {"call": strays[0]}, method="PUT")
    expect(phone.locator("#news")).to_contain_text("has corrected the calls")
    expect(page.get_by_role("button", name="Award the prize")).to_be_hidden()


def test_speech_can_be_slow_and_twice(served, page):
    at, event, _rounds = party(served, served.api("games", {"game": "90"})["id"])
    page.add_init_script("window.said = []; speechSynthesis.speak = (line) => said.push(line)")
    page.goto(event["host_url"])
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Read the calls aloud").check()
    page.get_by_label("Speed of speech").select_option("Very slowly")
    page.get_by_label("Say each call twice").check()
    page.keyboard.press("Escape")
    (ball,) = served.api(f"{at}/night/call", {})["called"]
    expect(current_call(page)).to_contain_text("Call 1 of 90")
    said = page.evaluate("said.filter((l) => l.text).map((l) => [l.text, l.rate.toFixed(1)])")
    assert said == [[str(ball), "0.6"]] * 2

    page.get_by_role("button", name="Options").click()
    page.get_by_role("button", name="Hide calls until revealed").click()
    expect(
        page.get_by_role("button", name="Hide calls until revealed", pressed=True)
    ).to_be_visible()
    served.api(f"{at}/night/call", {})
    expect(page.locator("#current")).to_contain_text("Call 2 of 90")
    assert page.evaluate("said.filter((l) => l.text).length") == 2


def test_behind_a_proxy_that_holds_streams_back_pages_ask_instead(served, page, new_page):
    night = {"phones_from": 1, "phones_to": 1, "phones_see_calls": True}
    at, event, _rounds = party(served, served.game(ICEBREAKER), **night)
    phone = new_page(**PHONE)
    held = [hold(each, "**/live") for each in (page, phone)]
    joined(phone, event["join_url"])
    page.goto(event["screen_url"])
    for made in (1, 2):
        served.api(f"{at}/night/call", {})
        expect(phone.locator("#calls li")).to_have_count(made)
        expect(current_call(page)).to_contain_text(f"Call {made} of")
    expect(phone.get_by_text("You are offline")).to_be_hidden()
    assert all(held)


def test_hidden_tabs_hold_no_stream_so_bingo_gets_through(served, new_page):
    _at, event, _rounds = party(served, served.game(ICEBREAKER), phones_from=1, phones_to=1)
    phone, streams = joined(new_page(**PHONE), event["join_url"]), []
    for _ in range(6):
        tab = phone.context.new_page()
        tab.add_init_script(IS_HIDDEN)
        tab.on("request", lambda request: request.url.endswith("/live") and streams.append(request))
        tab.goto(phone.url)
        tab.evaluate("dispatchEvent(new Event('online'))")
    phone.get_by_role("button", name="Bingo!").click()
    expect(phone.locator("#news")).to_contain_text("Not yet")
    assert not streams
