import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.steps import download, new_list
from tests.harness import ICEBREAKER
from tests.harness.pdfs import items_in, page_texts
from tests.harness.sites import links_in


def test_from_a_pasted_list_to_500_different_cards(served, browser, page, snap):
    page.goto(served.url)
    snap("welcome")
    page.get_by_label("Email").fill("taecher@example.org")
    page.get_by_role("button", name="Send me a code").click()
    page.get_by_role("button", name="change the address").click()
    page.get_by_label("Email").fill("teacher@example.org")
    page.get_by_role("button", name="Send me a code").click()
    page.get_by_label("Code").fill(served.mail_about("code")["Subject"].split()[-1])
    snap("code")
    page.get_by_role("button", name="Sign in").click()
    snap("home-empty")

    new_list(page)
    page.get_by_label("Name").fill("Icebreaker")
    page.get_by_label("Items", exact=True).fill("\n".join(ICEBREAKER[:20]))
    expect(page.get_by_text("5×5 needs 24: add 4 more")).to_be_visible()
    page.get_by_label("Items", exact=True).fill("\n".join([*ICEBREAKER, "knits"]))
    expect(page.get_by_text("75 items found")).to_be_visible()
    snap("list")
    page.get_by_role("button", name="Save list").click()
    expect(page.get_by_role("status").filter(has_text="knits")).to_be_visible()

    page.get_by_label("4×4").check()
    expect(page.get_by_label("Free square in the centre")).to_be_disabled()
    page.get_by_label("5×5").check()
    page.get_by_label("Title on the cards").fill("Welcome night")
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
    expect(page.get_by_role("heading", name="Your cards are ready")).to_be_visible()
    snap("order-ready")
    page.get_by_role("link", name="Orders").click()
    expect(page.get_by_role("listitem")).to_have_count(1)
    snap("orders")
    page.get_by_role("link", name="Word lists").click()
    snap("lists")

    mail = served.mail_about("ready")
    page.context.clear_cookies()
    page.goto("about:blank")
    page.set_content(mail.get_body("html").get_content())
    snap("mail")
    page.goto(links_in(mail)[0])
    snap("download")
    pages = page_texts(download(page, "welcome-night-cards.pdf"))
    cards = {frozenset(items_in(text, ICEBREAKER)) for text in pages}
    assert len(pages) == len(cards) == 500
    assert {len(card) for card in cards} == {24}
    sheet = page_texts(download(page, "welcome-night-caller.pdf"))
    assert set(items_in(" ".join(sheet), ICEBREAKER)) == set(ICEBREAKER)


def test_terminal_link_starter_list_and_a_moving_progress_bar(served, page, snap):
    page.goto(re.search(r"http\S+/accounts/enter/\S+", served.log.read_text())[0])
    page.get_by_role("button", name="Animals").click()
    expect(page.get_by_role("button", name="Order 30 cards")).to_be_visible()
    page.get_by_label("How many cards?").fill("100000")
    form = page.url
    page.get_by_role("button", name="Order 100,000 cards").click()
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    page.get_by_role("button", name="Cancel order").click()
    expect(page.get_by_role("heading", name="This order was cancelled")).to_be_visible()
    snap("order-cancelled")
    page.go_back()
    # Cancelling adds a step to the history, unless the progress bar's reload overtook it.
    if page.url != form:
        page.go_back()
    typed = int(page.get_by_label("How many cards?").input_value())
    expect(page.get_by_role("button", name=f"Order {typed:,} cards")).to_be_visible()
    page.get_by_role("link", name="Bingo Press").click()
    snap("home")


def test_the_game_form_follows_the_kind_of_game(served, page, snap):
    page.goto(re.search(r"http\S+/accounts/enter/\S+", served.log.read_text())[0])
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
    snap("game-form-90")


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
    page.get_by_role("link", name="Admin").click()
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
