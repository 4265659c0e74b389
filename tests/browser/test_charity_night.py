from playwright.sync_api import expect

from tests.browser.steps import cards_ready, download, saved_by, unfold
from tests.harness import ICEBREAKER
from tests.harness.pdfs import page_count, page_texts
from tests.harness.pictures import logo


def test_a_mixed_programme_from_nothing_to_next_week(served, organiser, snap):
    page = organiser
    a4 = page.get_by_role("group", name="Paper").get_by_label("A4")
    page.on("dialog", lambda dialog: dialog.accept())
    served.game(ICEBREAKER, name="People we know")
    for balls in ("75", "90"):
        served.api("games", {"game": balls, "name": f"{balls} balls"})

    def press(name, within=page):
        within.get_by_role("button", name=name, exact=True).click()

    def round_(number):
        return page.get_by_role("group", name=f"Round {number}", exact=True)

    def settled():
        expect(page.get_by_text("without breaks")).to_be_visible()
        expect(page.get_by_text("chance of a tie").first).to_be_visible()
        expect(page.locator(".htmx-request")).to_have_count(0)

    page.goto("/events/")
    page.get_by_role("link", name="New event").click()
    page.get_by_label("Name of the event").fill("Hospice gala")
    page.get_by_label("Date").fill("2030-05-04")
    upload = {"name": "logo.png", "mimeType": "image/png", "buffer": logo()}
    page.get_by_label("Logo", exact=True).set_input_files(upload)
    expect(page.get_by_role("img", name="The present logo")).to_be_visible()
    round_(1).get_by_label("Label").fill("Quick corners")
    round_(1).get_by_label("Pattern of prize 1").select_option("Corners")
    round_(1).get_by_label("Name of prize 1").fill("A spa day")
    press("Remove prize 2", round_(1))
    round_(1).get_by_label("Skip the numbers").check()

    press("Add a round")
    expect(round_(2).get_by_label("Game")).to_be_focused()
    round_(2).get_by_label("Game").select_option("People we know")
    press("Add a prize", round_(2))
    for prize, squares in [(1, [(1, 1), (1, 2)]), (2, [(5, 1), (4, 2), (5, 5)])]:
        round_(2).get_by_label(f"Pattern of prize {prize}").select_option("Drawn pattern")
        for row, column in squares:
            round_(2).get_by_label(f"Row {row}, column {column}").last.check()
    round_(2).get_by_label("Name of prize 1").fill("Chocolates")
    round_(2).get_by_label("Pattern of prize 3").select_option("Full house")
    for _ in range(2):
        press("Copy", round_(1))
    press("Remove", round_(3))
    round_(2).get_by_label("Pattern of prize 1").select_option("Kite")
    round_(2).get_by_label("Game").select_option("90 balls")
    round_(2).get_by_label("Name of prize 1").fill("The big hamper")
    round_(2).get_by_role("button", name="Move down").focus()
    page.keyboard.press("Enter")
    expect(round_(3).get_by_role("button", name="Move up")).to_be_focused()

    press("Save event")
    expect(round_(3).get_by_role("alert")).to_contain_text("no pattern “kite”")
    expect(round_(2).get_by_role("checkbox", checked=True)).to_have_count(5)
    snap("programme-refused")
    round_(3).get_by_label("Pattern of prize 1").select_option("Full house")
    press("Save event")
    expect(page.get_by_text("Full house: The big hamper")).to_be_visible()

    for choice in (page.get_by_label("One winner per prize"), a4):
        with page.expect_response("**/choices"):
            choice.check()
    page.get_by_role("link", name="Edit event").click()
    round_(3).get_by_label("Label").fill("Grand finale")
    page.get_by_role("link", name="Games").click()
    page.wait_for_url("**/games/")
    page.go_back()
    expect(round_(3).get_by_label("Label")).to_have_value("Grand finale")
    press("Save event")
    expect(a4).to_be_checked()
    expect(page.get_by_label("One winner per prize")).to_be_checked()

    page.get_by_label("How many?").fill("40")
    page.get_by_label("Give each book a cover").check()
    expect(page.get_by_text("40 books ·")).to_be_visible()
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
    expect(page.get_by_text("The start of a book")).to_be_visible()
    settled()
    snap("event-to-order")
    press("Order 40 books")
    books = " ".join(page_texts(download(page, "hospice-gala-cards.pdf").read_bytes()))
    assert books.count("Grand finale") >= 40
    cards_ready(page)
    first_order = served.api("orders")["items"][0]

    unfold(page, "Players", "Cards in play")
    page.get_by_label("Which were sold?").fill("books 1-31")
    press("Put in play")
    expect(page.get_by_text("31 of 40 cards in each round")).to_be_visible()
    unfold(page, "Play")
    press("Draw new calls")
    sheet = page_texts(download(page, "hospice-gala-caller-draw-2.pdf").read_bytes())
    assert "sold or taken at draw 2" in " ".join(" ".join(sheet).split())
    unfold(page, "Play", "Programme and forecast")
    page.get_by_role("heading", name="How long it will take").evaluate("h => h.scrollIntoView()")
    page.get_by_label("Look closer at").select_option("Grand finale")
    expect(page.get_by_role("heading", name="Full house")).to_be_visible()
    settled()
    snap("event-dealt")

    page.get_by_role("link", name="Calling cards").click()
    expect(page.get_by_text("From a hat, prizes can tie.")).to_be_visible()
    snap("calling-cards")
    flashcards = page.get_by_role("group", name="Grand finale").get_by_text("Flashcards")
    assert page_count(saved_by(flashcards).path()) == 45

    page.goto(f"/orders/{first_order['id']}")
    expect(page.get_by_role("link", name="Download the current sheet")).to_be_visible()
    snap("order-replaced-sheet")

    press("Copy for next week")
    expect(page.get_by_text("May 11, 2030").or_(page.get_by_text("11 May 2030"))).to_be_visible()
    page.get_by_role("link", name="Events").click()
    page.get_by_role("searchbox").fill("finale")
    press("Search")
    expect(page.get_by_role("link", name="Hospice gala")).to_have_count(2)
    snap("events")
