from playwright.sync_api import expect

WORDS = "Mute, Echo, Cat, Doorbell, Frozen, Late, Coffee, Slides, Wave, Lag, Dog, Sorry"


def test_a_host_goes_from_words_to_a_link_on_one_page(served, organiser, new_page, snap):
    page = organiser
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
    snap("own-words")
    page.get_by_text("Use a file, pictures or sums").click()
    page.get_by_text("More choices").click()
    snap("own-words-unfolded")
    page.get_by_role("button", name="Get the link to share").dblclick()

    link = page.get_by_label("Join link").input_value()
    expect(page.get_by_text("0 of 9 players joined")).to_be_visible()
    snap("phones-only")
    player = new_page()
    player.goto(link)
    player.get_by_role("button", name="Get my card").click()
    expect(player.get_by_role("button", name="Bingo!")).to_be_visible()

    page.go_back()
    expect(page.get_by_label("Your words")).to_have_value(WORDS)
    page.get_by_label("Your words").fill(f"{WORDS}, Hello")
    page.get_by_role("button", name="Get the link to share").click()
    expect(page.get_by_label("Join link")).to_be_visible()
    assert [each["name"] for each in served.api("lists")["items"]] == ["Friday call"]
    assert len(served.api("games")["items"]) == 1
