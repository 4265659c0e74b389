"""What the forms with a preview show, and in what order."""

from playwright.sync_api import expect

from tests.browser.steps import unfold


def test_a_phone_shows_each_preview_before_its_button(served, organiser):
    page, game = organiser, served.api("games", {"game": "75", "name": "Quick"})["id"]
    order = served.finished(served.api("orders", {"game_id": game, "cards": 2}))
    event = f"/events/{order['event_id']}"
    served.api(f"{event[1:]}/players", {"players": [{"name": "Ann", "email": "ann@example.org"}]})
    page.set_viewport_size({"width": 390, "height": 800})
    paths = [f"/games/{game}/edit", f"/games/{game}", "/lists/new"]
    for path in (
        *paths,
        *(f"{event}/{end}" for end in ("deal-again", "players/add", "players/send")),
    ):
        page.goto(path)
        tops = page.locator("aside, main button.primary:visible").evaluate_all(
            "(all) => all.map((each) => [each.localName, each.getBoundingClientRect().top])"
        )
        assert [name for name, _ in sorted(tops, key=lambda each: each[1])] == [
            "aside",
            "button",
        ], path


def test_placeholders_follow_the_cards_language(served, organiser):
    page = organiser
    page.goto("/make")
    unfold(page, "More choices", "Wording and extras", "Rounds and winners")
    page.get_by_label("How many rounds?").fill("2")
    expect(page.get_by_label("Text of the free square")).to_have_attribute("placeholder", "FREE")
    page.get_by_label("Deutsch").check()
    expect(page.get_by_label("Text of the free square")).to_have_attribute("placeholder", "FREI")
    expect(page.locator("[name=label]").last).to_have_attribute("placeholder", "Runde 2")
    served.api("games", {"game": "75", "name": "Quick"})
    page.goto("/events/new")
    page.get_by_label("Language of the event").select_option("de", force=True)
    expect(page.locator("#round-1 [data-part=label]")).to_have_attribute("placeholder", "Runde 1")
