"""Forms under double clicks, Back, a cut network and an ended sign-in."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import cards_ready
from tests.harness.pictures import logo, photo


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_twice(page, name):
    """The first request reaches the server, and its answer is cut off by the second."""
    with page.expect_event("load"):
        button(page, name).evaluate("(b) => { b.click(); setTimeout(() => b.click(), 15); }")


def sign_in(page, served):
    page.get_by_label("Email").fill(served.email)
    click_twice(page, "Send me a code")
    (mail,) = [mail for mail in served.mails() if mail["To"] == served.email]
    page.get_by_label("Code").fill(mail["Subject"].split()[-1])
    click_twice(page, "Sign in")
    expect(button(page, "Sign out")).to_be_visible()


def lists_called(served, name):
    found = [each for each in served.api("lists")["items"] if each["name"] == name]
    return [served.api(f"lists/{each['id']}")["items"] for each in found]


def start_a_list(page, served, name):
    page.goto(f"{served.url}/lists/new")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Items", exact=True).fill("cat\ndog")
    expect(page.get_by_text("2 items found")).to_be_visible()


def test_a_double_click_makes_one_list_and_an_edit_after_back_another(organiser, served, snap):
    page = organiser
    start_a_list(page, served, "Pets")
    click_twice(page, "Save list")
    expect(page.get_by_text("Saved “Pets”")).to_have_count(1)
    page.go_back()
    expect(page.get_by_text("2 items found")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_label("Items", exact=True).fill("cat\ndog\nfox")
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    snap("forms-offline")
    page.context.set_offline(False)
    expect(page.get_by_text("3 items found")).to_be_visible()
    button(page, "Save list").click()
    expect(page.get_by_text("Saved “Pets”")).to_be_visible()
    assert lists_called(served, "Pets") == [["cat", "dog", "fox"], ["cat", "dog"]]


@pytest.mark.parametrize("found_by", ["preview", "save"])
def test_typed_text_outlives_the_sign_in(organiser, served, snap, found_by):
    page = organiser
    start_a_list(page, served, found_by)
    page.context.clear_cookies(name="sessionid" if found_by == "preview" else None)
    if found_by == "preview":
        page.get_by_label("Name").press("Space")
        expect(page.get_by_role("complementary")).to_contain_text("your sign-in has ended")
        snap("forms-signed-out")
        page.get_by_role("link", name="Sign in and come back").click()
    else:
        button(page, "Save list").click()
    expect(page.get_by_text("What you typed is kept")).to_be_visible()
    sign_in(page, served)
    expect(page.get_by_text("It is not saved yet")).to_be_visible()
    expect(page.get_by_label("Items", exact=True)).to_have_value("cat\ndog")
    assert lists_called(served, found_by) == []
    button(page, "Save list").click()
    expect(page.get_by_role("heading", name="Set up a game")).to_be_visible()
    assert lists_called(served, found_by) == [["cat", "dog"]]


def test_links_and_games_keep_a_picture_lists_edits(organiser, served, snap):
    page = organiser
    page.goto(f"{served.url}/lists/new/pictures")
    page.get_by_label("Name").fill("Album")
    page.get_by_label("Add pictures").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo(1)}
    )
    button(page, "Save list").click()
    page.get_by_label("Caption of picture 1").fill("Square")
    page.context.set_offline(True)
    button(page, "Make a link").click()
    expect(page.get_by_text("did not go through")).to_be_visible()
    page.context.set_offline(False)
    button(page, "Make a link").click()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Revoke").click()
    expect(button(page, "Make a link")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Caption of picture 1").fill("Newer")
    other.keyboard.press("Enter")
    expect(other.get_by_text("Saved “Album”")).to_be_visible()
    expect(other.get_by_role("heading", name="Edit picture list")).to_be_visible()
    button(page, "Set up a game").click()
    expect(page.get_by_role("alert")).to_contain_text("changed somewhere else")
    snap("forms-stale")
    button(page, "Set up a game").click()
    expect(page.get_by_role("heading", name="Set up a game")).to_be_visible()
    assert lists_called(served, "Album") == [["Square"]]


def test_a_refusal_shows_once_and_the_logo_outlives_it(organiser, served):
    page = organiser
    words = served.api("lists", {"name": "Nine", "items": list("abcdefghi")})
    page.goto(f"{served.url}/games/new?list={words['id']}")
    page.get_by_label("5×5").check()
    page.get_by_text("Logo and colour").click()
    page.get_by_label("Logo", exact=True).set_input_files(
        {"name": "logo.png", "mimeType": "image/png", "buffer": logo()}
    )
    button(page, "Save game").click()
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("link", name="Edit the list")).to_be_visible()
    expect(page.get_by_text("needs 24 different items")).to_have_count(1)
    page.get_by_label("3×3").check()
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
    expect(page.get_by_text("needs 24 different items")).to_have_count(0)
    button(page, "Save game").click()
    button(page, "Order 30 cards").click()
    cards_ready(page)
    order = page.url
    page.go_back()
    button(page, "Order 30 cards").click()
    expect(page).to_have_url(order)
    page.go_back()
    page.get_by_role("link", name="Edit game").click()
    expect(page.get_by_role("img", name="The present logo")).to_be_visible()
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
