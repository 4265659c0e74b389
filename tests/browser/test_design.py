import json

import pytest
from playwright.sync_api import expect

from games.core.printing.text.typefaces import TYPEFACES
from tests.harness import ICEBREAKER
from tests.harness.pictures import photo, poster


def save(page):
    page.get_by_role("button", name="Save game").click()
    page.get_by_role("button", name="Order 30 cards").wait_for()


def test_artwork_is_uploaded_once_and_the_grid_is_placed_on_it(organiser, served, snap):
    page, game = organiser, served.game(ICEBREAKER)
    page.goto(f"{served.url}/games/{game}/edit")
    page.get_by_role("radio", name="Wedding").check()
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()

    page.get_by_text("Type", exact=True).click()
    page.get_by_role("group", name="Typeface of the squares").get_by_label(
        "Book", exact=True
    ).check()
    page.get_by_label("Your own font for the title").set_input_files(TYPEFACES["brush"].path())
    expect(page.get_by_role("img", name="The title’s present font")).to_be_visible()
    expect(page.get_by_role("group", name="Typeface of the title")).to_be_hidden()
    page.get_by_text("Paper and cutting").click()
    page.get_by_role("group", name="Paper").get_by_label("Other").check()
    page.get_by_label("Width and height").fill("7x10in")

    page.get_by_text("Artwork and layout").click()
    upload = page.get_by_label("Artwork behind the whole card")
    upload.set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-"})
    expect(page.get_by_role("alert")).to_contain_text("“a.pdf” is damaged")
    with page.expect_response(lambda r: "kept_background" in (r.request.post_data or "")):
        upload.set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": poster()})
    page.get_by_label("How much the squares hide").fill("40")

    place = page.get_by_label("Place of the grid")
    with page.expect_response(lambda r: "20%2C30" in (r.request.post_data or "")):
        place.fill("20,30,60,50")
    page.get_by_role("button", name="Move it on the preview").click()
    for key in ("ArrowLeft", "ArrowDown", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(place).to_have_value("19,31,61,50")
    with page.expect_response("**/preview"):
        corner = page.locator("[data-edges='right bottom']")
        corner.hover()
        page.mouse.down()
        page.mouse.move(5, 5, steps=3)
        page.mouse.up()
    expect(place).to_have_value("19,31,20,20")
    page.get_by_role("button", name="Put it back").click()
    expect(place).to_have_value("")
    with page.expect_response(lambda r: "10%2C25" in (r.request.post_data or "")):
        place.fill("10,25,80,60")
    page.get_by_text("Logo and colour").click()
    snap("design-open")
    save(page)

    saved = served.api(f"games/{game}")
    chosen = {"theme": "wedding", "font": "book", "paper": "7x10in", "square_opacity": 40}
    assert saved == saved | chosen | {"grid_area": "10,25,80,60"}
    assert (saved["background"][-4:], saved["title_font"][-4:]) == (".jpg", ".ttf")
    page.goto(f"{served.url}/games/{game}/edit")
    save(page)
    assert served.api(f"games/{game}") == saved
    # The worker is another process, and has to fetch the artwork and the font for itself.
    order = served.finished(served.api("orders", {"game_id": game, "cards": 1}))
    assert order["status"] == "ready"


def test_a_file_chosen_with_the_network_cut_is_sent_when_it_is_back(organiser, served):
    page = organiser
    page.goto(f"{served.url}/games/new?game=75")
    page.get_by_text("Artwork and layout").click()
    page.context.set_offline(True)
    small = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo(1, (300, 400))}
    page.get_by_label("Artwork behind the whole card").set_input_files(small)
    expect(page.locator(".upload .stale")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("will print blurred")).to_be_visible()
    save(page)
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text("will print blurred")).to_have_count(1)


@pytest.fixture
def old_game(served):
    game = served.game(ICEBREAKER)
    stored = json.dumps({"format": 1, "theme": "party", "accent": "#ffcc00", "per_page": 4})
    row = game.replace("-", "")
    served.run_sql(f"UPDATE games_game SET stored_design = '{stored}' WHERE id = '{row}'")
    return game


def test_an_old_game_keeps_its_look_and_reprints_large(organiser, served, old_game):
    page, before = organiser, served.api(f"games/{old_game}")
    assert (before["text_size"], before["darken_title"]) == ("small", True)
    page.goto(f"{served.url}/games/{old_game}/edit")
    save(page)
    assert served.api(f"games/{old_game}") == before

    order = served.finished(served.api("orders", {"game_id": old_game, "cards": 4}))
    page.goto(f"{served.url}/events/{order['event_id']}/reprint")
    page.get_by_label("Which cards?").fill("1-4")
    expect(page.get_by_text("That is 1 page.")).to_be_visible()
    page.get_by_label("Large print").check()
    expect(page.get_by_text("That is 4 pages.")).to_be_visible()
