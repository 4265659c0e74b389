from playwright.sync_api import expect

from tests.browser.steps import first_of, hold


def shown(page):
    return page.get_by_role("group", name="The items").get_by_role("listitem")


def test_pictures_are_picked_by_keyboard_and_the_list_is_tagged(organiser, snap):
    page = organiser
    page.goto("/")
    page.get_by_role("link", name="Your own pictures").click()
    snap("picture-list-new")
    page.get_by_role("link", name="Pick from ours").click()
    items, search = page.get_by_role("textbox", name="Items"), page.get_by_label("Search pictures")
    page.get_by_role("button", name="Gorilla").click()
    page.wait_for_function("() => document.querySelector('[aria-pressed] img').naturalWidth")
    expect(shown(page)).to_have_text(["🦍 Gorilla"])
    snap("picker")

    items.fill("🦍 Big ape, Oak")
    search.fill("APPLE")
    expect(page.get_by_role("button", name="Gorilla")).to_have_count(0)
    for key in ("Enter", "Space", "ArrowRight", "Space", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(shown(page)).to_have_text(["🦍 Big ape", "Oak", "🍏 Green apple"])
    search.fill("")
    expect(page.get_by_role("button", name="Gorilla")).to_have_attribute("aria-pressed", "true")

    page.get_by_label("Name", exact=True).fill("Zoo")
    page.get_by_label("Tags").fill("Year 2, animals")
    page.get_by_role("button", name="Save list").click()
    page.get_by_text("Saved “Zoo”").wait_for()
    page.get_by_role("link", name="Word lists").click()
    page.get_by_role("navigation", name="Tags").get_by_role("link", name="Year 2").click()
    page.wait_for_url("**/?tag=Year+2")
    page.get_by_label("Sort").select_option(label="By name")
    page.wait_for_url("**sort=name&tag=Year+2")
    snap("lists-tagged")


def test_a_picked_picture_leaves_typed_items_apart_whatever_divides_them(organiser):
    page = organiser
    page.goto("/lists/new")
    page.get_by_text("Pick pictures").click()
    for typed, items in {
        "Oak; Ash, tall; Elm": ["Oak", "Ash, tall", "Elm"],
        "Fir | Yew | Box": ["Fir", "Yew", "Box"],
        "猫、犬、鳥": ["猫", "犬", "鳥"],
        "Bay\tLime\tPine": ["Bay", "Lime", "Pine"],
        "1,000 miles, Far, Near": ["1,000 miles", "Far", "Near"],
        "A; B; C\nD; E; F": list("ABCDEF"),
    }.items():
        page.get_by_role("textbox", name="Items").fill(typed)
        page.get_by_role("button", name="Gorilla").click()
        expect(shown(page)).to_have_text([*items, "🦍 Gorilla"])


def test_a_short_generated_list_leads_to_a_smaller_grid(organiser, snap):
    page = organiser
    page.goto("/lists/new")
    page.get_by_text("Make times tables").click()
    page.get_by_label("Which tables").fill("2-5000")
    expect(page.get_by_text("Use numbers from 1 to 100")).to_be_visible()
    page.get_by_label("Which tables").fill("2, 5")
    expect(page.get_by_text("too few for a 5×5 card, and enough for 4×4")).to_be_visible()
    snap("generator")
    page.get_by_role("button", name="Add to the list").click()
    expect(shown(page).first).to_have_text("1 × 2 → 2")
    page.get_by_text("Pick pictures").click()
    page.get_by_role("button", name="Gorilla").click()
    expect(shown(page).last).to_have_text("🦍 Gorilla")
    page.get_by_role("button", name="Save list").click()
    page.get_by_text("Saved “Times tables: 2, 5”").wait_for()
    expect(page.get_by_label("4×4")).to_be_checked()


def test_tools_add_to_a_pasted_table_as_it_is_read(served, organiser, snap):
    page = organiser
    page.goto("/lists/new")
    page.get_by_label("Name", exact=True).fill("Quiz")
    page.get_by_role("textbox", name="Items").fill("Country\tAnswer\nPeru?\tLima\nItaly?\tRome")
    page.get_by_text("Pick pictures").click()
    (gorilla := page.get_by_role("button", name="Gorilla")).click()
    expect(shown(page)).to_have_text(["Lima", "Rome", "🦍 Gorilla"])
    expect(page.get_by_text("left out: “Country”")).to_be_visible()
    snap("table-left-out")
    page.get_by_role("button", name="Go back to the table").click()
    page.get_by_label("Column 1").select_option(label="Clue")
    expect(shown(page)).to_have_text(["Peru? → Lima", "Italy? → Rome"])
    page.route("**/lists/add", lambda route: route.abort(), times=1)
    gorilla.click()
    expect(page.get_by_role("alert")).to_contain_text("did not go through")
    expect(gorilla).to_have_attribute("aria-pressed", "false")

    held = hold(page, "**/lists/add")
    gorilla.click()
    page.get_by_role("button", name="Save list").click()
    first_of(page, held).continue_()
    page.get_by_text("Saved “Quiz”").wait_for()
    saved = served.api("lists?q=quiz")["items"][0]
    assert (saved["items"], saved["clues"]) == (
        ["Lima", "Rome", "🦍 Gorilla"],
        ["Peru?", "Italy?", ""],
    )


def test_undo_asks_only_if_it_would_lose_typing(served, organiser):
    page, at = organiser, "lists/" + served.api("lists", {"name": "Pets", "items": ["cat"]})["id"]
    served.api(at, {"items": ["cat", "dog"]}, method="PATCH")
    page.goto(f"{served.url}/{at}")
    items, asked = page.get_by_role("textbox", name="Items"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    items.fill("cat\ndog\nfox")
    page.get_by_role("button", name="Undo the last save").click()
    expect(items).to_have_value("cat\ndog\nfox")
    items.fill("cat\ndog")
    page.get_by_role("button", name="Undo the last save").click()
    expect(items).to_have_value("cat")
    assert asked == ["What you have typed since is not saved, and will be lost."]
