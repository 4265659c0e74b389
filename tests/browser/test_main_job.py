import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.steps import PHONE, cards_ready, download, joined, unfold
from tests.harness import ICEBREAKER
from tests.harness.pdfs import items_in, page_texts
from tests.harness.sites import links_in

PHRASES = [f"{item}, and can tell you the whole story" for item in ICEBREAKER]


def set_room(page, players):
    # The page loads anew when the phones' cards have been dealt, which would clear the form.
    expect(page.locator("progress")).to_have_count(0)
    unfold(page, "Options for phones")
    page.get_by_label("Room for how many players?").fill(str(players))
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text(re.compile(rf"of {players} players? joined"))).to_be_visible()


def test_from_a_pasted_list_to_500_different_cards_and_two_phones(served, page, new_page, snap):
    served.email = "teacher@example.org"
    page.goto(served.url)
    snap("welcome")
    page.get_by_label("Email").fill("taecher@example.org")
    page.get_by_role("button", name="Send me a code").click()
    page.get_by_role("button", name="change the address").click()
    page.get_by_label("Email").fill(served.email)
    page.get_by_role("button", name="Send me a code").click()
    page.get_by_label("Code").fill(served.mail_about("code")["Subject"].split()[-1])
    snap("code")
    page.get_by_role("button", name="Sign in").click()

    page.get_by_role("link", name="Word lists").click()
    page.get_by_role("link", name="New list", exact=True).click()
    page.get_by_label("Name").fill("Icebreaker")
    page.get_by_label("Items", exact=True).fill("\n".join(PHRASES[:20]))
    expect(page.get_by_text("5×5 needs 24: add 4 more")).to_be_visible()
    page.get_by_label("Items", exact=True).fill(
        "\n".join([*PHRASES, "knits, and can tell you the whole story"])
    )
    expect(page.get_by_text("75 items found")).to_be_visible()
    snap("list")
    page.get_by_role("button", name="Save list").click()
    expect(page.get_by_role("status").filter(has_text="knits")).to_be_visible()

    page.get_by_label("4×4").check()
    expect(page.get_by_label("Free square in the centre")).to_be_disabled()
    page.get_by_label("5×5").check()
    page.get_by_label("Title on the cards").fill("Welcome night")
    page.get_by_text("Wording and extras").click()
    page.get_by_label("Room to sign each square").check()
    expect(page.locator("aside")).to_contain_text("75")
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
    snap("game-form")
    page.get_by_role("button", name="Save game").click()

    page.get_by_label("How many cards?").fill("0")
    page.get_by_role("button", name="Order cards").click()
    expect(page.get_by_role("alert")).to_contain_text("at least 1 card")
    page.get_by_label("How many cards?").fill("500")
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
    snap("game")
    page.get_by_role("button", name="Order 500 cards").dblclick()
    cards_ready(page)
    snap("order-ready")

    unfold(page, "Players")
    page.get_by_role("switch", name="Let phones join").click()
    link = page.get_by_label("Join link, for").input_value()
    set_room(page, 1)
    first, second = joined(new_page(**PHONE), link, "Ann"), new_page(**PHONE)
    first.locator(".face button").nth(6).click()
    expect(first.get_by_role("button", pressed=True)).to_have_count(1)
    snap("long-phrases-player", first)
    second.goto(link)
    second.get_by_label("Your name").fill("Bob")
    second.get_by_role("button", name="Get my card").click()
    expect(second.get_by_role("alert")).to_be_visible()
    snap("join-full", second)
    page.reload()
    expect(page.get_by_text("1 of 1 player joined")).to_be_visible()
    snap("event-with-phones")
    set_room(page, 40)
    second.get_by_role("button", name="Try again").click()
    expect(second.get_by_role("button", name="Bingo!")).to_be_visible()
    on_phones = {
        frozenset(map(str.strip, phone.locator(".face button").all_text_contents()))
        for phone in (first, second)
    }

    page.get_by_role("link", name="Events").click()
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.get_by_role("link", name="Word lists").click()
    page.get_by_role("listitem").filter(has_text="Icebreaker").get_by_text("Set up a game").click()
    page.get_by_label("3×3").check()
    page.get_by_text("Prizes and claims").click()
    page.get_by_label("Prize 1").select_option(label="Drawn pattern")
    for square in ["Row 1, column 2", "Row 3, column 1", "Row 3, column 3"]:
        page.get_by_label(square).check()
    expect(page.get_by_label("Row 1, column 4")).to_be_hidden()
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
    page.get_by_role("button", name="Save game").click()
    expect(page.get_by_role("heading", name="Drawn pattern")).to_be_visible()
    page.get_by_role("link", name="Edit game").click()
    expect(page.locator("[name=drawn]:checked")).to_have_count(3)

    mail = served.mail_about("ready")
    page.context.clear_cookies()
    page.goto("about:blank")
    page.set_content(mail.get_body("html").get_content())
    snap("mail")
    page.goto(links_in(mail)[0])
    snap("download")
    pages = page_texts(download(page, "welcome-night-cards.pdf"))
    cards = {frozenset(items_in(text, PHRASES)) for text in pages}
    assert len(pages) == len(cards) == 500
    assert {len(card) for card in cards} == {24}
    assert [len(card & set(PHRASES)) for card in on_phones - cards] == [24, 24]
    sheet = page_texts(download(page, "welcome-night-caller.pdf"))
    assert set(items_in(" ".join(sheet), PHRASES)) == set(PHRASES)


def test_terminal_link_starter_list_and_a_moving_progress_bar(served, page, snap):
    page.goto(re.search(r"http\S+/accounts/enter/\S+", served.log.read_text())[0])
    page.get_by_role("button", name="Animals").click()
    expect(page.get_by_role("button", name="Order 30 cards")).to_be_visible()
    page.get_by_label("How many cards?").fill("100000")
    form = page.url
    page.get_by_role("button", name="Order 100,000 cards").click()
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    page.get_by_role("button", name="Cancel order").click()
    expect(page.get_by_text("This order was cancelled")).to_be_visible()
    snap("order-cancelled")
    page.go_back()
    # Cancelling adds a step to the history, unless the progress bar's reload overtook it.
    if page.url != form:
        page.go_back()
    typed = int(page.get_by_label("How many cards?").input_value())
    expect(page.get_by_role("button", name=f"Order {typed:,} cards")).to_be_visible()
    page.get_by_role("link", name="Bingo Press").click()
    snap("home")


def test_the_game_form_follows_the_kind_of_game(organiser):
    page = organiser
    page.goto("/")
    page.get_by_role("link", name="75-ball").click()
    expect(page.get_by_label("Word list")).to_be_hidden()
    page.get_by_text("Paper and cutting").click()
    page.get_by_label("Cards a page").select_option("4")
    page.get_by_label("90-ball").check()
    expect(page.get_by_label("Cards a page").locator(":checked")).to_have_text("The usual (6)")
    expect(page.locator("aside")).to_contain_text("6,080,082,602,343,750")

    sample = page.get_by_role("img", name="A sample page")
    before = sample.get_attribute("src")
    page.get_by_text("Logo and colour").click()
    page.get_by_label("Pick a colour").fill("#aa3300")
    expect(page.get_by_label("Colour", exact=True)).to_have_value("#aa3300")
    expect(sample).not_to_have_attribute("src", before)


def test_a_token_from_the_account_page_works_in_the_api_docs(served, page, snap):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto(re.search(r"http\S+/accounts/enter/\S+", served.log.read_text())[0])
    page.get_by_role("link", name="Account").click()
    page.get_by_label("What is it for?").fill("Print shop")
    page.get_by_role("button", name="Make a token").click()
    token = page.get_by_label("Your new token").input_value()
    snap("account")

    page.get_by_role("link", name="Delete my account").click()
    snap("account-delete")
    page.get_by_role("link", name="Keep it").click()
    page.get_by_role("link", name="This site").click()
    expect(page.get_by_text("It answers, and keeps files.")).to_be_visible()
    snap("this-site")
    page.get_by_role("link", name="the admin").click()
    page.get_by_role("link", name="Orders").click()
    snap("admin")
    page.goto(f"{served.url}/accounts/")
    page.get_by_role("link", name="Explore the API").click()
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".modal-ux input").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close").last.click()
    page.get_by_text("List Starters").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Icebreaker")
    assert hosts - {None} == {"127.0.0.1"}
