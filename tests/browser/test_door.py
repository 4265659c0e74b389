"""A fundraiser from its price to its report, with bad wifi at the door."""

from playwright.sync_api import expect

from tests.browser.steps import PHONE, cards_ready, claim, current_call, unfold


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_fundraiser_from_its_price_to_its_report(served, organiser, new_page, snap):
    page = organiser
    game = served.api("games", {"game": "30", "name": "Quick"})["id"]
    rounds = [
        {
            "game_id": game,
            "prizes": [{"pattern": "line"}, {"pattern": "full-house", "name": "Snowball"}],
        }
    ]
    at = f"events/{served.api('events', {'name': 'Hospice gala', 'rounds': rounds})['id']}"
    page.goto(f"/{at}/edit")
    unfold(page, "Sell the books")
    page.get_by_label("Price of a book").fill("50p")
    button(page, "Save event").click()
    expect(page.get_by_text("Write the amount in figures")).to_be_visible()
    page.get_by_label("Price of a book").fill("£2.50")
    snap("price")
    button(page, "Save event").click()

    page.get_by_role("link", name="Prize money").click()
    page.get_by_role("group", name="Line").get_by_label("Amount").fill("10")
    house = page.get_by_role("group", name="Full house: Snowball")
    house.get_by_label("Amount").fill("1,000")
    house.get_by_text("A jackpot").click()
    house.get_by_label("Won within how many calls?").fill("18")
    house.get_by_label("Consolation").fill("50")
    snap("prize-money")
    button(page, "Save").click()
    # The programme's editor keeps what it does not show.
    page.get_by_role("link", name="Edit event").click()
    page.get_by_label("Name of prize 1").fill("Early bird")
    button(page, "Save event").click()
    expect(page.get_by_text("Snowball · £1,000 · within 18 calls")).to_be_visible()
    expect(page.get_by_text("chance of the jackpot, within 18 calls")).to_be_visible()
    page.get_by_label("How many?").fill("20")
    button(page, "Order 20 books").click()
    cards_ready(page)
    snap("event-with-a-price")

    door, event = new_page(**PHONE), served.api(at)
    door.on("dialog", lambda dialog: dialog.accept())
    door.goto(event["door_url"])
    door.get_by_label("Who is selling?").fill("Sam")
    button(door, "Start selling").click()
    door.get_by_label("Name", exact=True).fill("Ann")
    button(door, "3").click()
    expect(door.get_by_text("To pay £7.50")).to_be_visible()
    snap("door", door)

    # The sale arrives, but its answer is lost, and the page is even reloaded.
    door.route("**/door/*", lambda route: route.abort())
    door.route("**/door/*", lambda route: (route.fetch(), route.abort()), times=1)
    button(door, "Cash").click()
    expect(door.get_by_text("Not recorded yet.")).to_be_visible()
    snap("door-unsent", door)
    button(door, "Stop trying").click()
    expect(door.get_by_text("this list may be out of date")).to_be_visible()
    door.unroute_all()
    door.reload()
    expect(door.get_by_text("That may or may not have arrived.")).to_be_visible()
    door.route("**/door/*", lambda route: route.abort())
    button(door, "Cash").click()
    expect(door.get_by_text("Not recorded yet.")).to_be_visible()
    door.unroute_all()
    door.reload()
    outcome = door.locator("#outcome")
    expect(outcome).to_contain_text("Hand over: Books 1–3")
    assert served.api(f"{at}/sales")["count"] == 1
    snap("door-sold", door)
    button(door, "Cash").click()
    expect(door.get_by_role("alert")).to_contain_text("how many books")

    button(door, "Void").click()
    button(door, "Enter it again").click()
    button(door, "Bank card").click()
    expect(outcome).to_contain_text("Ann · £7.50 · Bank card")
    door.get_by_label("Or their numbers").fill("3")
    button(door, "Cash").click()
    expect(door.get_by_role("alert")).to_contain_text("Sold already: book 3.")
    button(door, "1").click()
    unfold(door, "On a phone, or another amount")
    door.get_by_label("They play on their phone").check()
    button(door, "Cash").click()
    expect(outcome).to_contain_text("hand over no paper: Book 20")
    snap("door-phone", door)

    served.api(f"{at}/revoke-door", {})
    button(door, "2").click()
    button(door, "Cash").click()
    expect(outcome).to_contain_text("enter it if it is missing: 2 × £2.50")

    host = new_page()
    host.goto(event["host_url"])
    expect(current_call(host)).to_contain_text("Jackpot within 18 calls")
    for _ in range(12):
        served.api(f"{at}/night/call", {})
    expect(current_call(host)).to_contain_text("6 more calls for the jackpot")
    snap("caller-jackpot", host)
    (screen := new_page()).goto(event["screen_url"])
    snap("audience-jackpot", screen)
    for _ in range(18):
        served.api(f"{at}/night/call", {})
    served.api(f"{at}/awards", {"cards": [1, 2, 20]})
    expect(current_call(host)).to_contain_text("Ann (card 1) £3.34")
    won_on = {n: served.api(f"{at}/claim?card={n}")["won_on_call"] for n in (1, 2, 3)}
    verdict = claim(host, max(won_on, key=won_on.get))
    expect(verdict).to_contain_text("Ann")
    expect(verdict).to_contain_text("The consolation is £50.")
    snap("verdict-jackpot", host)
    button(verdict, "Award the prize").click()
    expect(current_call(host)).to_contain_text("Thank you for playing")
    button(host, "Options").click()
    unfold(host, "Raffle")
    host.get_by_label("Prize", exact=True).fill("A hamper")
    host.get_by_label("How many winners?").fill("4")
    snap("caller-raffle", host)
    button(host, "Draw on the screen").click()
    expect(current_call(screen)).to_contain_text("A hamper")
    screen.set_viewport_size({"width": 1000, "height": 420})
    for winner in screen.locator(".winners bdi").all():
        expect(winner).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Report").click()
    expect(page.get_by_role("row", name="What is left")).to_contain_text("-£50.00")
    snap("report")
    page.goto(f"/{at}")
    button(page, "Copy for next week").click()
    page.get_by_label("This week’s jackpot").fill("1050")
    snap("roll-over")
    button(page, "Roll it over").click()
    expect(page.get_by_text("Snowball · £1,050 · within 19 calls")).to_be_visible()
