from playwright.sync_api import expect


def test_help_opens_beside_a_half_filled_form(organiser, snap):
    organiser.goto("/make")
    organiser.locator("#id_text").fill("Oak")
    with organiser.expect_popup() as opened:
        organiser.get_by_role("link", name="Help").click()
    manual = opened.value
    expect(manual.get_by_role("heading", name="Use your own words")).to_be_in_viewport()
    expect(organiser.locator("#id_text")).to_have_value("Oak")
    # It has a picture, a list, code and tables.
    manual.goto("/help/lists")
    snap("manual", manual)
