from playwright.sync_api import expect

from tests.browser.steps import cards_ready, joined

WORDS = "Mute, Echo, Cat, Doorbell, Frozen, Late, Coffee, Slides, Wave, Lag, Dog, Sorry"


def test_a_host_goes_from_words_to_a_link_on_one_page(served, organiser, new_page, snap):
    page = organiser
    page.goto("/")
    page.get_by_role("link", name="Your own words").click()
    expect(page.get_by_text("A sample. Your words")).to_be_visible()
    snap("own-words-empty")
    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.get_by_role("img", name="A sample page")).to_be_in_viewport(ratio=0.5)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 1280, "height": 720})

    page.get_by_label("Your words").fill(WORDS)
    page.get_by_label("Title on the cards").fill("Friday call")
    page.keyboard.press("Enter")
    expect(page.get_by_text("12 items found · 3×3")).to_be_visible()
    expect(page.get_by_text("pages to print")).to_be_visible()
    page.get_by_label("Phones", exact=True).check()
    page.get_by_label("How many players?").fill("9")
    expect(page.get_by_text("pages to print")).to_be_hidden()
    page.get_by_text("Use a file, pictures or sums").click()
    page.get_by_text("More choices").click()
    snap("own-words-unfolded")
    page.get_by_role("button", name="Get the link to share").dblclick()

    link = page.get_by_label("Join link").input_value()
    expect(page.get_by_text("0 of 9 players joined")).to_be_visible()
    snap("phones-only")
    joined(new_page(), link, "Ann")

    page.go_back()
    expect(page.get_by_label("Your words")).to_have_value(WORDS)
    page.get_by_label("Your words").fill(f"{WORDS}, Hello")
    page.get_by_role("button", name="Get the link to share").click()
    expect(page.get_by_label("Join link")).to_be_visible()
    assert [each["name"] for each in served.api("lists")["items"]] == ["Friday call"] * 2
    assert len(served.api("games")["items"]) == 2


def test_a_file_outlives_a_refusal_and_the_tools_add_to_it(organiser, snap):
    page = organiser
    page.goto("/make")
    page.get_by_text("Use a file, pictures or sums").click()
    file = {"name": "trees.txt", "mimeType": "text/plain", "buffer": b"Oak\nAsh\nElm"}
    page.get_by_label("Or choose a file").set_input_files(file)
    expect(page.get_by_text("Add 5 more")).to_be_visible()
    page.get_by_role("button", name="Order 30 cards").click()
    expect(page.get_by_role("alert")).to_contain_text("Add 5 more")
    expect(page.get_by_role("button", name="Remove Elm")).to_be_visible()

    page.get_by_text("Use a file, pictures or sums").click()
    page.get_by_text("Make times tables").click()
    page.locator("#generated").get_by_role("button").click()
    expect(page.get_by_text("pages to print")).to_be_visible()
    page.get_by_role("button", name="Order 30 cards").click()
    cards_ready(page)

    page.get_by_role("link", name="Games").click()
    page.get_by_role("link", name="trees").first.click()
    page.get_by_label("Phones", exact=True).check()
    expect(page.get_by_role("img", name="A sample card")).to_be_visible()
    expect(page.get_by_role("button", name="Get the link to share")).to_be_visible()
    snap("game-on-phones")


def test_words_outlive_an_order_that_is_sent_with_the_network_cut(served, organiser, snap):
    page = organiser
    page.goto("/make")
    page.get_by_label("Your words").fill(WORDS)
    expect(page.get_by_text("12 items found")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("button", name="Order 30 cards").click()
    expect(page.get_by_role("alert")).to_contain_text("That did not go through")
    expect(page.get_by_label("Your words")).to_have_value(WORDS)
    snap("own-words-unsent")

    page.context.set_offline(False)
    page.get_by_role("button", name="Order 30 cards").click()
    cards_ready(page)
    assert len(served.api("orders")["items"]) == 1
