"""On a slow line a page shows before its scripts arrive. What is done meanwhile still counts."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.steps import first_of, hold, party
from tests.harness import ICEBREAKER
from tests.harness.pictures import logo


@contextmanager
def before_the_scripts(page, url, then="continue_"):
    """Deferred scripts run in order, and the first of them is kept waiting."""
    pattern = "**/web/site.js*" if "/h/" in url else "**/htmx*.js*"
    held = hold(page, pattern)
    page.goto(url, wait_until="commit")
    script = first_of(page, held)
    page.wait_for_function("() => document.readyState === 'interactive'", polling=50)
    yield
    getattr(script, then)()
    page.unroute(pattern)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_chosen_file_is_read(organiser, served):
    page, table = organiser, b"Spanish,Meaning\nel perro,dog\nel gato,cat\n"
    with before_the_scripts(page, f"{served.url}/lists/new"):
        page.get_by_label("Or choose a file").set_input_files(
            {"name": "Animales.csv", "mimeType": "text/csv", "buffer": table}
        )
    expect(page.get_by_label("Column 2")).to_be_visible()


def test_typed_words_are_counted_and_an_opened_tool_is_filled(organiser, served):
    page = organiser
    with before_the_scripts(page, f"{served.url}/lists/new"):
        page.get_by_label("Items", exact=True).fill("cat\ndog")
        page.get_by_text("Pick pictures").click()
    expect(page.get_by_text("2 items found")).to_be_visible()
    expect(button(page, "Gorilla")).to_be_visible()


def test_a_chosen_logo_is_uploaded(organiser, served):
    page = organiser
    with before_the_scripts(page, f"{served.url}/games/new"):
        page.get_by_text("Logo and colour").click()
        page.get_by_label("Logo", exact=True).set_input_files(
            {"name": "logo.png", "mimeType": "image/png", "buffer": logo()}
        )
    expect(page.get_by_role("img", name="The present logo")).to_be_visible()


def test_a_button_that_is_pressed_twice_still_asks_first_and_only_once(organiser, served):
    page, questions = organiser, []
    words = served.api("lists", {"name": "Shared", "items": ["cat"]})
    page.goto(f"{served.url}/lists/{words['id']}")
    button(page, "Make a link").click()
    button(page, "Revoke").wait_for()
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    with before_the_scripts(page, page.url):
        button(page, "Revoke").dblclick()
    page.wait_for_load_state()
    page.reload()
    assert questions == ["This link will stop working for everyone who has it."]
    expect(button(page, "Revoke")).to_be_visible()


@pytest.mark.parametrize("fate", ["continue_", "abort"])
def test_a_form_is_sent_whether_or_not_a_script_ever_arrives(organiser, served, fate):
    page = organiser
    with before_the_scripts(page, f"{served.url}/lists/new", then=fate):
        page.get_by_label("Items", exact=True).fill("cat\ndog")
        page.get_by_label("Name", exact=True).fill(fate)
        page.keyboard.press("Enter")
    expect(page.get_by_text(f"Saved “{fate}”")).to_be_visible()


def test_a_form_is_sent_after_the_loading_was_stopped(organiser, served):
    page = organiser
    with before_the_scripts(page, f"{served.url}/lists/new", then="abort"):
        page.get_by_label("Items", exact=True).fill("cat\ndog")
        page.get_by_label("Name", exact=True).fill("Stopped")
        page.evaluate("window.stop()")
        button(page, "Save list").click()
        expect(page.get_by_text("Saved “Stopped”")).to_be_visible()


def test_the_callers_settings_open(served, page):
    _at, event, _rounds = party(served, served.game(ICEBREAKER[:25]))
    with before_the_scripts(page, event["host_url"]):
        page.locator("#open-settings").click()
    expect(page.get_by_role("button", name="Enter calls by hand")).to_be_visible()


def test_a_download_does_not_cost_the_page_its_scripts(organiser, served):
    page, (at, _event, _rounds) = organiser, party(served, served.game(ICEBREAKER[:25]))
    with page.expect_download() as started, before_the_scripts(page, f"{served.url}/{at}"):
        page.get_by_role("link", name="Download party-cards.pdf").click()
    assert started.value.suggested_filename == "party-cards.pdf"
    assert page.evaluate("'htmx' in window")
