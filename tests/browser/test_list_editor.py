from playwright.sync_api import expect

from tests.harness import SAMPLES

PASTE = """(element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const details = {clipboardData, bubbles: true, cancelable: true};
    element.dispatchEvent(new ClipboardEvent("paste", details));
}"""


def shown(page):
    return page.get_by_role("group", name="The items").get_by_role("listitem")


def save_and_open(page, name):
    page.get_by_role("button", name="Save list").click()
    page.get_by_text(f"Saved “{name}”").wait_for()
    page.get_by_role("link", name="Word lists").click()
    page.get_by_role("link", name=name, exact=True).click()


def test_a_table_is_read_by_its_menus_and_then_edited_as_rows(served, organiser, snap):
    page = organiser
    page.goto("/lists/new")
    page.get_by_role("textbox", name="Items").fill("Oak, Ash")
    file = SAMPLES / "as-saved" / "three-languages.csv"
    page.get_by_label("Or choose a file").set_input_files(file)
    expect(shown(page)).to_have_text(["cake", "ring", "dance"])
    page.get_by_label("The first row is a header").uncheck()
    expect(shown(page)).to_have_count(4)
    page.get_by_role("button", name="Do not use this file").click()
    expect(shown(page)).to_have_text(["Oak", "Ash"])

    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_label("Column 3").select_option(label="Clue")
    expect(shown(page).first).to_have_text("pastel → cake")
    snap("list-upload")
    save_and_open(page, "three-languages")

    page.get_by_label("Or replace them from a file").set_input_files(file)
    page.get_by_role("button", name="Do not use this file").click()
    page.get_by_label("Square", exact=True).nth(1).evaluate(PASTE, 'Käse\t"a\nb"\r\n"Hi"\thola\r\n')
    page.get_by_role("button", name="Remove dance").click()
    page.get_by_label("Square", exact=True).last.fill("cake")
    page.get_by_label("Clue", exact=True).nth(3).fill("tarta")
    expect(shown(page)).to_have_count(3)
    snap("list-rows")
    save_and_open(page, "three-languages")
    saved = served.api("lists")["items"][0]
    assert saved["items"] == ["cake", "Käse", '"Hi"']
    assert saved["clues"] == ["pastel", "a b", "hola"]

    page.get_by_label("Or replace them from a file").set_input_files(file)
    page.get_by_role("button", name="Save list").click()
    expect(page.get_by_role("alert")).to_contain_text("The clues “pastel”, “tarta”")
    snap("list-losses")
    page.get_by_role("button", name="Save anyway").click()
    page.get_by_role("link", name="three-languages", exact=True).click()
    expect(page.get_by_role("textbox", name="Items")).to_have_value("cake\nring\ndance")
    page.get_by_role("textbox", name="Items").evaluate(PASTE, "bread\tpan")
    expect(shown(page).last).to_have_text("pan → bread")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo the last save").click()
    expect(page.get_by_label("Clue", exact=True).nth(1)).to_have_value("tarta")


def test_a_playlist_and_a_list_for_each_column(served, organiser, snap):
    page = organiser
    page.goto("/lists/new")
    songs = "Title\tArtist\nStay Close - 2009 Remaster\tThe Kettles\nStay Close\tAda Finch"
    page.get_by_role("textbox", name="Items").fill(songs)
    expect(page.get_by_label("Column 2")).to_have_value("second_line")
    page.get_by_label("Drop endings").check()
    expect(shown(page).first).not_to_contain_text("Remaster")
    snap("list-playlist")

    page.get_by_label("Name").fill("Nature")
    page.get_by_role("textbox", name="Items").fill("Trees,Birds,Fish\nOak,Wren,Cod\nAsh,,Eel")
    page.get_by_label("Each column fills").check()
    expect(shown(page)).to_have_text(["Oak", "Ash", "Wren", "Cod", "Eel"])
    save_and_open(page, "Nature")
    page.get_by_label("Column 2", exact=True).nth(1).fill("Owl")
    snap("list-columns")
    save_and_open(page, "Nature")
    assert served.api("lists")["items"][0]["headings"][3] == "Birds"
