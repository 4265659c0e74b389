import pytest
from playwright.sync_api import expect

from tests.browser.steps import cards_ready, download, squares_of, unfold
from tests.corrections.steps import FRUIT, RIGHT, TYPO
from tests.harness.pdfs import page_texts
from tests.harness.pictures import photo


@pytest.fixture
def fair(served):
    """Returns the path of an event with 20 cards, the first 8 of them mailed, and its game."""
    game = served.game(FRUIT, grid=3, title="Fruit bingo")
    prizes = [{"pattern": "line", "name": "Champagn"}]
    body = {"name": "Fair", "date": "2030-05-04", "rounds": [{"game_id": game, "prizes": prizes}]}
    at = f"events/{served.api('events', body)['id']}"
    guests = [{"name": f"Guest {n}", "email": f"fair{n}@example.org"} for n in range(8)]
    served.api(f"{at}/players", {"players": guests})
    served.finished(served.api(f"{at}/orders", {"cards": 20, "seed": "fair"}))
    served.api(f"{at}/invitations", {})
    return at, served.api(f"games/{game}")


def cards_of(served, at):
    return served.api(f"{at}/manifest")["rounds"][0]["cards"]


def test_a_typo_is_corrected_on_paper_and_on_an_open_phone(served, organiser, new_page, snap, fair):
    page, (at, _game) = organiser, fair
    held = [card for card in cards_of(served, at) if TYPO in squares_of(card)]
    phone = new_page()
    phone.goto(served.api(f"{at}/players")["items"][held[0]["number"] - 1]["url"])
    with phone.expect_response("**/marks"):
        phone.get_by_role("button", name=TYPO).click()
    phone.evaluate("window.wasOpen = true")

    page.goto(f"/{at}")
    snap("correct-1-event")
    page.get_by_role("link", name="Correct these cards").click()
    page.get_by_label("Find an item").fill("STRAW")
    page.get_by_role("textbox", name=TYPO).fill("apple")
    expect(page.get_by_text("Two squares would both say “apple”")).to_be_visible()
    page.get_by_role("textbox", name=TYPO).fill(RIGHT)
    page.get_by_label("Find an item").fill("")
    expect(page.get_by_text(f"On {len(held)} of 20 cards.")).to_be_visible()
    snap("correct-2-form")
    page.get_by_role("link", name="Deal again").click()
    page.go_back()
    expect(page.get_by_role("textbox", name=TYPO)).to_have_value(RIGHT)
    expect(page.get_by_text(f"On {len(held)} of 20 cards.")).to_be_visible()
    page.get_by_role("button", name="Correct these cards").click()

    cards_ready(page, "fair-edition-2-cards.pdf")
    snap("correct-3-done")
    expect(phone.get_by_role("button", name=RIGHT)).to_have_attribute("aria-pressed", "true")
    assert phone.evaluate("window.wasOpen")
    page.get_by_role("button", name=f"Print only the {len(held)} cards that changed").click()
    cards_ready(page, "reprint-cards-.*pdf")
    link = page.get_by_role("link", name="Download fair-edition-2-reprint")
    pages = page_texts(download(page, link.get_attribute("aria-label").split()[-1]))
    assert [RIGHT in each for each in pages] == [True] * len(held)

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Take it back").click()
    expect(phone.get_by_role("button", name=TYPO)).to_have_attribute("aria-pressed", "true")


def test_saved_edits_are_offered_and_a_new_word_is_dealt(served, organiser, new_page, snap, fair):
    page, (at, game) = organiser, fair
    items = {"items": [RIGHT, *FRUIT[1:], "walnut"]}
    served.api(f"lists/{game['list_id']}", items, method="PATCH")
    page.goto(f"/{at}")
    snap("correct-4-offer")
    page.get_by_role("link", name="See the corrected cards").click()
    unfold(page, "Prizes", "Look, type and artwork")
    page.get_by_label("Line", exact=True).fill("Champagne")
    page.get_by_label("Party", exact=True).check()
    expect(page.get_by_text("On 20 of 20 cards. 8 guests have had theirs.")).to_be_visible()
    expect(page.locator("#preview ins")).to_have_text([RIGHT, "Party", "Champagne"])
    snap("correct-5-accept")
    page.get_by_role("button", name="Correct these cards").click()
    cards_ready(page, "fair-edition-2-cards.pdf")

    phone = new_page()
    phone.goto(served.api(f"{at}/players")["items"][0]["url"])
    page.get_by_role("link", name="Deal again").first.click()
    expect(page.get_by_text("The printed cards stop counting (20 cards)")).to_be_visible()
    page.get_by_role("button", name="Add a round").click()
    expect(page.get_by_text("40 pages to print")).to_be_visible()
    snap("correct-6-deal-again")
    page.get_by_role("button", name="Deal new cards").click()
    cards_ready(page, "fair-deal-2-cards.pdf")
    expect(phone.locator(".face button")).to_have_text(squares_of(cards_of(served, at)[0]))
    snap("correct-7-dealt-again")
    page.get_by_role("button", name="Send the new cards").click()
    expect(page.get_by_role("link", name="Saved as a file: 8")).to_be_visible()
    assert sum("Your new bingo card for Fair" in mail["Subject"] for mail in served.mails()) == 8


def test_a_picture_is_swapped(served, organiser, snap):
    page, files = organiser, {f"Shape {n}.jpg": photo(n, (90, 90)) for n in range(9)}
    words = served.upload("lists/pictures", files)
    game = served.api("games", {"list_id": words["id"], "grid": 3, "free": False})
    order = served.finished(served.api("orders", {"game_id": game["id"], "cards": 2}))
    page.goto(f"/events/{order['event_id']}/correct")
    chooser = page.get_by_label("Choose another picture: Shape 4")
    chooser.set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"})
    expect(page.locator("#item-editor").get_by_role("status")).to_contain_text("a.jpg")
    chooser.set_input_files({"name": "b.jpg", "mimeType": "image/jpeg", "buffer": photo(20)})
    expect(page.get_by_text("On 2 of 2 cards.")).to_be_visible()
    snap("correct-8-pictures")
    page.get_by_role("button", name="Correct these cards").click()
    cards_ready(page, "edition-2-cards.pdf")
    now = served.api(f"events/{order['event_id']}/manifest")["setup"]["pictures"]
    assert [a == b for a, b in zip(now, words["pictures"], strict=True)].count(False) == 1
    assert served.api(f"lists/{words['id']}")["pictures"] == now
