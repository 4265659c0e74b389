"""Three organisers, each from a first click to the night itself."""

import os
import re
import shutil
from urllib.parse import urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.steps import cards_ready, claim, current_call, download, unfold
from tests.harness.games import row_call
from tests.harness.pdfs import items_in, page_texts
from tests.harness.pictures import logo, photo

SPANISH = dict(
    pair.split("=")
    for pair in """el perro=dog, el gato=cat, el pájaro=bird, la araña=spider, el ratón=mouse,
    el león=lion, la vaca=cow, el caballo=horse, la oveja=sheep, el cerdo=pig, el pato=duck,
    la rana=frog, el oso=bear, el zorro=fox, el lobo=wolf, la tortuga=turtle, el conejo=rabbit,
    la abeja=bee, la mariposa=butterfly, el tiburón=shark, la ballena=whale, el búho=owl,
    el pingüino=penguin, la jirafa=giraffe, el mono=monkey, la cabra=goat, el pez=fish,
    la serpiente=snake, el ciervo=deer, la ardilla=squirrel, el águila=eagle, el delfín=dolphin
    """.replace("\n    ", " ")
    .strip()
    .split(", ")
)


@pytest.fixture
def pages_of():
    def read(page, name):
        path = download(page, name)
        if folder := os.environ.get("SCREENSHOTS"):
            shutil.copy(path, f"{folder}/{name}")
        return page_texts(path)

    return read


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def open_the_caller(page):
    unfold(page, "Play")
    press(page, "Open the caller")
    page.wait_for_url("**/h/*")


def sample_shown(page):
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
    expect(page.locator(".htmx-request")).to_have_count(0)


def order(page, button, file="cards.pdf"):
    press(page, button)
    cards_ready(page, file)


def test_a_teacher_prints_five_classes_from_a_spreadsheet(organiser, snap, pages_of, tmp_path):
    page, book = organiser, openpyxl.Workbook()
    for row in [("Spanish", "Meaning"), *SPANISH.items()]:
        book.active.append(row)
    book.save(tmp_path / "Animales.xlsx")
    page.goto("/lists/new")
    page.get_by_label("Or choose a file").set_input_files(tmp_path / "Animales.xlsx")
    page.get_by_label("Column 2").select_option(label="Clue")
    expect(page.get_by_role("listitem").filter(has_text="spider")).to_contain_text("la araña")
    press(page, "Save list")

    page.get_by_label("4×4").check()
    page.get_by_label("Title on the cards").fill("Los animales")
    page.get_by_text("Paper and cutting").click()
    page.get_by_label("Cards a page").select_option("2")
    sample_shown(page)
    press(page, "Save game")

    page.get_by_label("How many rounds?").fill("5")
    page.get_by_text("Names and colours of the rounds").click()
    for number, letter in enumerate("abcde", 1):
        page.get_by_role("textbox", name=f"Round {number}", exact=True).fill(f"Class 7{letter}")
    expect(page.get_by_text("75 pages to print")).to_be_visible()
    expect(page.get_by_text("chance of a tie").first).to_be_visible()
    snap("teacher-3-order")
    order(page, "Order 150 cards")
    page.go_back()
    expect(page.get_by_text("75 pages to print")).to_be_visible()
    expect(page.locator("[name=label]").last).to_have_value("Class 7e")
    page.go_forward()

    cards = pages_of(page, "los-animales-cards.pdf")
    assert [text.count(f"Class 7{'abcde'[n // 15]}") for n, text in enumerate(cards)] == [2] * 75
    assert {len(items_in(text, SPANISH)) for text in cards} == {32}
    assert [
        text.count("spider la araña") for text in pages_of(page, "los-animales-caller.pdf")
    ] == [1] * 5

    open_the_caller(page)
    page.get_by_role("button", name="Next call").press("Enter")
    clue = current_call(page).locator(".call strong").inner_text()
    page.get_by_text("Show the answer").click()
    assert SPANISH[current_call(page).locator("details bdi").inner_text()] == clue
    snap("teacher-5-caller")

    page.goto(re.sub("/h/.*", "/lists/", page.url))
    press(page, "Animales")
    press(page, "Save list")
    press(page, "Animales")
    expect(page.get_by_role("listitem").filter(has_text="spider")).to_contain_text("la araña")


def test_a_charity_orders_books_tops_up_and_plays(served, organiser, new_page, snap, pages_of):
    page = organiser
    page.goto("/")
    page.get_by_role("link", name="90-ball").last.click()
    page.get_by_label("Title on the cards").fill("Hospice night")
    page.get_by_text("Prizes and claims").click()
    page.get_by_label("Prize 2").select_option(label="Two lines")
    page.get_by_label("Prize 3").select_option(label="Full house")
    page.get_by_label("A QR code on each card").check()
    page.get_by_text("Logo and colour").click()
    before = page.get_by_role("img", name="A sample page").get_attribute("src")
    upload = {"name": "logo.png", "mimeType": "image/png", "buffer": logo()}
    page.get_by_label("Logo", exact=True).set_input_files(upload)
    expect(page.get_by_role("img", name="A sample page")).not_to_have_attribute("src", before)
    snap("charity-1-game")
    press(page, "Save game")

    page.get_by_label("How many tickets?").fill("400")
    page.get_by_label("How many rounds?").fill("5")
    page.get_by_label("As books").check()
    page.get_by_label("One winner per prize").check()
    expect(page.get_by_text("400 books ·")).to_be_visible()
    expect(page.get_by_text("one that has none")).to_be_visible()
    snap("charity-2-order")
    order(page, "Order 400 books")

    shop = new_page()
    unfold(page, "Links and mail")
    shop.goto(page.get_by_label("For a print shop").input_value())
    expect(shop.get_by_role("link", name="Download")).to_have_count(1)
    expect(shop.get_by_text("400 books of 5 rounds · 400 pages of A4")).to_be_visible()
    snap("charity-3-shop", shop)
    books = pages_of(shop, "hospice-night-cards.pdf")
    assert [text.count(f"Book {n} ") for n, text in enumerate(books, 1)] == [5] * 400

    unfold(page, "More cards, reprints and checks")
    press(page, "Top up")
    page.get_by_label("How many more books?").fill("50")
    snap("charity-4-top-up")
    order(page, "Order more cards", "401-450.pdf")
    more = pages_of(page, "hospice-night-top-up-books-401-450.pdf")
    assert (len(more), "Book 401 · Ticket 2001" in more[0]) == (50, True)
    unfold(page, "More cards, reprints and checks")
    press(page, "Reprint")
    page.get_by_label("Which cards?").fill("9999")
    press(page, "Reprint these cards")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 2250")
    page.get_by_label("Which cards?").fill("Books 3 to 4")
    expect(page.get_by_text("This prints 10 cards: 3–4, 403–404,")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    snap("charity-5-reprint")
    page.get_by_label("Which cards?").fill("Book 7")
    order(page, "Reprint these cards", "books-7.pdf")
    assert pages_of(page, "hospice-night-reprint-books-7.pdf") == books[6:7]
    unfold(page, "Links and mail", "More cards, reprints and checks")
    snap("charity-6-three-orders")
    first_round = served.api(f"{urlsplit(page.url).path.strip('/')}/manifest")["rounds"][0]

    open_the_caller(page)
    # The form takes no seed, so the calls stop where this ticket happens to have its line.
    needed = row_call(first_round, first_round["cards"][400])
    for count in range(1, needed + 1):
        page.keyboard.press("Space")
        expect(current_call(page)).to_contain_text(f"Call {count} of 90")
    snap("charity-7-caller")
    expect(claim(page, "book 401")).to_contain_text("Ticket 2001 has won: Line")
    snap("charity-8-claim")


def test_a_nursery_makes_picture_cards_and_shares_them(organiser, new_page, snap, pages_of):
    page = organiser
    files = [
        {"name": f"shape_{n}.jpg", "mimeType": "image/jpeg", "buffer": photo(n)} for n in range(17)
    ]
    page.goto("/lists/new/pictures")
    page.get_by_label("Add pictures").set_input_files(
        [*files, files[0] | {"name": "cut.jpg", "buffer": b"x"}]
    )
    press(page, "Save list")
    expect(page.get_by_role("status").filter(has_text="cut.jpg")).to_be_visible()
    page.get_by_label("Caption of picture 1", exact=True).fill("Triangle")
    page.get_by_label("Remove shape 16").check()
    snap("pictures-2-edit")
    press(page, "Save list")
    press(page, "Make a link")
    colleague = new_page()
    colleague.goto(page.get_by_label("Whoever has this link").input_value())
    expect(colleague.get_by_role("listitem")).to_have_count(16)
    snap("pictures-3-shared", colleague)
    page.goto(colleague.url)
    press(page, "Copy to my lists")

    press(page, "Set up a game")
    page.get_by_label("3×3").check()
    sample_shown(page)
    press(page, "Save game")
    order(page, "Order 30 cards")
    assert sum("Triangle" in text for text in pages_of(page, "bingo-cards.pdf")) == 15
    open_the_caller(page)
    page.keyboard.press("Space")
    expect(current_call(page).get_by_role("img")).to_be_visible()
    snap("pictures-5-caller")
    expect(claim(page, 1).locator("img")).to_have_count(8)
    snap("pictures-6-claim")
