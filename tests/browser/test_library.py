from playwright.sync_api import expect


def test_a_visitor_finds_a_list_signs_in_and_comes_back_to_it(served, page, snap):
    page.goto(served.url)
    page.get_by_role("link", name="Browse the ready-made lists").click()
    page.get_by_role("searchbox").fill("NOEL")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Français").click()
    page.get_by_role("link", name="Noël").click()
    snap("library-list")
    page.get_by_role("button", name="Order cards").click()
    page.get_by_label("Email").fill(served.email)
    page.get_by_role("button", name="Send me a code").click()
    page.get_by_label("Code").fill(served.mail_about("code")["Subject"].split()[-1])
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Noël")).to_be_visible()

    page.get_by_role("button", name="Edit a copy").dblclick()
    page.get_by_role("button", name="Save list").click()
    expect(page.get_by_role("button", name="Order 30 cards")).to_be_visible()

    page.goto(f"{served.url}/library/")
    page.get_by_role("link", name="Sport", exact=True).click()
    tennis = page.get_by_role("listitem").filter(has_text="Tennis")
    expect(tennis.locator("img")).not_to_have_js_property("naturalWidth", 0)
    snap("library")
    tennis.get_by_role("button", name="Order").click()
    expect(page.get_by_role("button", name="Order 30 cards")).to_be_visible()
    assert [game["name"] for game in served.api("games")["items"]] == ["Tennis", "Noël"]
