from playwright.sync_api import expect

from tests.browser.steps import current_call, signed_in, unfold
from tests.harness import ICEBREAKER
from tests.harness.sites import links_in


def test_from_working_alone_to_a_team_and_back(served, accounts, organiser, new_page, snap):
    colleague = next(accounts)
    order = served.finished(served.api("orders", {"game_id": served.game(ICEBREAKER), "cards": 5}))
    organiser.goto(f"/events/{order['event_id']}")
    organiser.get_by_role("link", name="Invite someone to help").click()
    organiser.get_by_label("Their email address").fill(colleague.email)
    organiser.get_by_label("Name of the team").fill("Hill School")
    snap("ask-for-help")
    organiser.get_by_role("button", name="Send the invitation").click()
    expect(organiser.locator(".switcher summary")).to_contain_text("Hill School")

    helper = signed_in(new_page(), colleague)
    helper.goto(links_in(colleague.mail_about("An invitation"))[0])
    snap("invitation", helper)
    helper.get_by_role("button", name="Join the team").click()
    helper.get_by_role("link", name="Game", exact=True).click()
    snap("event-for-a-helper", helper)
    helper.get_by_role("link", name="Open the caller").click()
    helper.get_by_role("button", name="Next call").click()
    expect(current_call(helper)).to_contain_text("Call 1 of")

    organiser.reload()
    unfold(organiser, "History")
    expect(organiser.locator("#history li").first).to_contain_text(colleague.email)
    snap("team-event")
    organiser.locator(".switcher summary").click()
    organiser.get_by_role("link", name="Members").click()
    snap("team")

    # A form keeps to its workspace while another tab goes to the account's own.
    (tab := organiser.context.new_page()).goto("/games/new?game=75")
    organiser.goto("/")
    organiser.locator(".switcher summary").click()
    organiser.get_by_role("button", name="My own space").click()
    expect(organiser.locator(".switcher summary")).to_contain_text("My own space")
    tab.get_by_role("button", name="Save").first.click()
    expect(tab.get_by_role("button", name="Order")).to_be_visible()
    assert served.api("games")["count"] == 0

    tab.locator(".switcher summary").click()
    tab.get_by_role("link", name="Members").click()
    tab.get_by_role("link", name="Remove").click()
    snap("remove-member", tab)
    tab.get_by_role("button", name="Remove").click()
    expect(helper.locator("#revoked")).to_be_visible()
