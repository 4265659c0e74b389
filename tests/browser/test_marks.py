"""A player's taps are kept, however slowly and in whatever order the network answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, first_of, hold, joined, party
from tests.harness import ICEBREAKER

MARKED = ".face [aria-pressed=true]"


@pytest.fixture
def phone(served, new_page):
    _at, event, _rounds = party(served, served.game(ICEBREAKER[:25]), phones_from=1, phones_to=1)
    return joined(new_page(**PHONE), event["join_url"])


def send_marks_now(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def wait_until_sent(page):
    send_marks_now(page)
    page.wait_for_function("""() => Object.values(localStorage).join().includes('"unsent":{}')""")


def test_a_card_takes_taps_while_other_scripts_are_still_on_their_way(phone):
    held = hold(phone, "**/web/site.js*")
    phone.reload(wait_until="commit")
    phone.wait_for_function("() => document.readyState === 'interactive'", polling=50)
    phone.locator(".face button").first.dispatch_event("click")
    first_of(phone, held).continue_()
    phone.wait_for_load_state()
    assert phone.locator(MARKED).count() == 1


def test_a_mark_that_was_sent_while_the_page_reloaded_still_shows(phone):
    before_the_tap = phone.request.get(phone.url)
    phone.locator(".face button").first.click()
    wait_until_sent(phone)
    phone.route(phone.url, lambda route: route.fulfill(response=before_the_tap))
    phone.reload()
    expect(phone.locator(MARKED)).to_have_count(1)


def test_a_slow_request_cannot_undo_a_later_tap(phone):
    held = hold(phone, "**/marks")
    squares = phone.locator(".face button")
    squares.nth(0).click()
    send_marks_now(phone)
    slow = first_of(phone, held)
    squares.nth(0).click()
    squares.nth(1).click()
    phone.route("**/marks", lambda route: route.continue_())
    send_marks_now(phone)
    phone.wait_for_timeout(300)
    with phone.expect_response(lambda response: response.request == slow.request):
        slow.continue_()
    wait_until_sent(phone)
    phone.reload()
    expect(squares.nth(0)).to_have_attribute("aria-pressed", "false")
    expect(squares.nth(1)).to_have_attribute("aria-pressed", "true")
