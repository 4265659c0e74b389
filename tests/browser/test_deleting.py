from playwright.sync_api import expect

from tests.harness.phones import event_with_guests


def test_an_order_goes_its_results_stay_and_then_the_event_goes(served, organiser, snap):
    page, (at, _links, _wins_on) = organiser, event_with_guests(served, 3)
    served.finished(served.api(f"{at}/reshuffle", {}))
    while not served.api(f"{at}/claim?card=1")["won"]:
        served.api(f"{at}/night/call", {})
    served.api(f"{at}/awards", {"cards": [1]})

    page.goto(f"{served.url}/orders/{served.api(at)['order_id']}")
    first_order = page.locator(f"#order-{served.api(at)['order_id']}")
    first_order.get_by_text("Links and mail").click()
    first_order.get_by_role("link", name="Delete this order").click()
    kept = ["3 guests", "1 winner", "1 new draw", "calls made so far"]
    expect(page.locator("#stays li")).to_contain_text(kept)
    served.api(f"{at}/players", {"players": [{"name": "Guest 4"}]})
    served.api(f"{at}/in-play", {"numbers": "1-2"}, method="PUT")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was deleted")
    snap("delete-order")
    page.get_by_role("button", name="Delete").dblclick()
    expect(page.get_by_text("Deleted the order “Party”")).to_be_visible()
    snap("event-without-cards")
    page.get_by_role("link", name="All the results").click()
    expect(page.get_by_text("Guest 1 (card 1)")).to_be_visible()
    snap("results-withdrawn")

    page.get_by_role("link", name="Remove all names and addresses").click()
    expect(page.locator("#goes li")).to_have_text(["4 guests", "The name of 1 winner"])
    snap("erase-names")
    page.get_by_role("link", name="Keep them").click()
    page.get_by_role("link", name="Delete").click()
    snap("delete-event")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Deleted “Party”")).to_be_visible()
    assert served.api("events")["items"] == []
