from playwright.sync_api import expect

from tests.browser.steps import squares_of, unfold
from tests.harness import ICEBREAKER
from tests.harness.sites import links_in

STAFF = """Staff party

Team\tFirst name\tLast name\tEmail
Sales\tZed\tOak\tzed@example.org
Office\tAnn\tAsh\tann@example
Office\t明\t李\tming@example.org"""
REPLIES = (
    "Name, Table, RSVP\nAnn & Bo Lee, Rose, Yes\nCy Ng, Ivy, Declined\nDi Roy, Ivy, No\nTotal, 2"
)


def test_a_company_sends_its_staff_their_cards(served, organiser, new_page, snap):
    page, rounds = organiser, [{"game_id": served.game(ICEBREAKER)}] * 2
    event = served.api("events", {"name": "Staff party", "rounds": rounds})
    page.goto(f"{served.url}/events/{event['id']}")
    page.get_by_role("link", name="Add guests").click()
    page.get_by_role("textbox", name="Guests").fill(REPLIES)
    page.get_by_role("checkbox", name="Cy Ng").check()
    expect(page.get_by_role("list", name="The guests").locator("strong")).to_have_text(
        ["Ann Lee", "Bo Lee", "Cy Ng"]
    )
    snap("guests-0-left-out")
    # A tick follows its row, and a menu holds until another list is pasted.
    page.get_by_label("Column 2").select_option("left_out")
    page.get_by_role("textbox", name="Guests").fill(REPLIES.replace("\n", "\nEd Fox, Ivy\n", 1))
    expect(page.get_by_role("list", name="The guests").locator("li")).to_have_text(
        ["Ed Fox", "Ann Lee", "Bo Lee", "Cy Ng"]
    )
    page.get_by_role("textbox", name="Guests").fill(STAFF)
    expect(page.get_by_text("row 5 (“ann@example”)")).to_be_visible()
    expect(page.get_by_label("Column 1")).to_have_value("group")
    snap("guests-1-add")
    page.get_by_role("button", name="Add these guests").click()
    page.get_by_role("link", name="Ann Ash").click()
    page.get_by_label("Email").fill("ann@example.org")
    page.get_by_role("button", name="Save guest").click()
    page.get_by_role("link", name="Order their cards").click()
    expect(page.get_by_label("How many?")).to_have_value("3")
    page.get_by_label("How many?").fill("4")
    page.get_by_role("button", name="Order 4 books").click()

    page.get_by_role("link", name="Send the cards").click()
    page.get_by_label("Your name").fill("The social club")
    page.get_by_label("Your message").fill("Eyes down at four.")
    page.get_by_role("link", name="All guests").click()
    page.get_by_role("link", name="Send the cards").click()
    shown = page.frame_locator("#letter-frame")
    expect(shown.get_by_text("The social club writes")).to_be_visible()
    expect(shown.get_by_text("Eyes down at four.")).to_be_visible()
    expect(shown.get_by_text("Open your card")).to_have_css("color", "rgb(255, 255, 255)")
    expect(page.get_by_text("left today: 100 of 100")).to_be_visible()
    page.get_by_role("button", name="Send a test to me").click()
    expect(page.get_by_label("Your message")).to_have_value("Eyes down at four.")
    snap("guests-2-send")
    page.get_by_role("button", name="Send to 3 guests").click()
    expect(page.get_by_role("link", name="Saved as a file: 3")).to_be_visible()
    snap("guests-3-list")

    (mail,) = [mail for mail in served.mails() if mail["To"] == "zed@example.org"]
    phone = new_page()
    phone.goto(links_in(mail)[0])
    expect(phone.get_by_text("Zed Oak")).to_be_visible()
    cards = served.api(f"events/{event['id']}/manifest")["rounds"][0]["cards"]
    # Books are dealt by group, and Sales comes last.
    expect(phone.locator(".face button")).to_have_text(squares_of(cards[2]))
    phone.evaluate("window.wasOpen = true")
    page.get_by_role("link", name="Zed Oak").click()
    unfold(page, "Give them another book")
    snap("guests-4-edit")
    page.get_by_role("button", name="Give it to them").click()
    expect(page.get_by_role("heading", name="Book 4")).to_be_visible()
    expect(phone.locator(".face button")).to_have_text(squares_of(cards[3]))
    assert phone.evaluate("window.wasOpen")

    page.goto(f"{served.url}/events/{event['id']}/players/send")
    expect(page.get_by_text("Your test")).to_have_count(0)
    page.get_by_label("Your message").fill("It is now at five.")
    snap("guests-5-again")
    page.get_by_role("button", name="Send it again, to all 3 guests").click()
    expect(page.get_by_role("link", name="Saved as a file: 3")).to_be_visible()
    assert (
        sum("now at five" in each.get_body(["plain"]).get_content() for each in served.mails()) == 3
    )

    phone.goto(links_in(mail)[-1])
    phone.get_by_role("button", name="Unsubscribe").click()
    expect(phone.get_by_role("heading", name="You are unsubscribed")).to_be_visible()
    assert "zed@" not in served.log.read_text()

    phone.goto(event["screen_url"])
    served.api(f"events/{event['id']}/night/call", {})
    expect(phone.get_by_text("Call 1 of 75")).to_be_visible()
    snap("audience", phone)
