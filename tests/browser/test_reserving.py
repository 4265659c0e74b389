from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, unfold
from tests.harness.processes import wait_for
from tests.harness.sites import DATA, fetch, links_in
from tests.sales.test_poster import codes_on


@pytest.fixture
def trial(served):
    """Only a site that keeps to one computer takes reservations without being public."""
    (served.folder / DATA / "network-address").unlink()
    yield served
    served.let_phones_in()


def test_from_the_poster_to_the_door(trial, organiser, new_page, snap):
    game = trial.api("games", {"game": "30", "name": "Quick", "theme": "pub"})
    prize = {"pattern": "full-house", "amount": "500", "within": 20}
    plan = {"name": "St Mary’s Bingo Night", "date": "2099-05-04", "price": "2.50"}
    rounds = [{"game_id": game["id"], "prizes": [prize]}]
    event = trial.api("events", plan | {"currency": "GBP", "rounds": rounds})
    at = f"events/{event['id']}"
    trial.finished(trial.api(f"{at}/orders", {"cards": 12}), every=0.1)
    organiser.goto(f"/{at}")
    unfold(organiser, "Let people reserve books")
    organiser.get_by_label("The hall’s size").fill("12")
    organiser.get_by_label("Time and place").fill("Doors at 7, in the Village Hall")
    organiser.get_by_role("button", name="Open reservations").click()
    expect(organiser.get_by_text("0 of 12 books reserved")).to_be_visible()

    signed = {"Authorization": f"Bearer {trial.token}"}
    (url,) = codes_on(fetch(f"{trial.url}/api/v1/{at}/poster", headers=signed).read())
    phone = new_page(**PHONE)
    phone.goto(url)
    phone.get_by_label("3", exact=True).check()
    phone.get_by_label("Your name").fill("Ann Lee")
    phone.get_by_label("Your email address").fill(address := f"{event['id']}@example.org")
    snap("reserve", phone)
    phone.get_by_role("button", name="Send me the link").click()
    expect(phone.get_by_text("One more step")).to_be_visible()
    (mail,) = wait_for(lambda: [m for m in trial.mails() if m["To"] == address], "the mail")
    phone.goto(links_in(mail)[0])
    phone.get_by_role("button", name="Confirm my reservation").click()
    expect(phone.get_by_text("Your books are reserved")).to_be_visible()
    snap("reserved", phone)

    phone.goto(urlsplit(event["door_url"]).path)
    phone.get_by_label("Who is selling?").fill("Vic")
    phone.keyboard.press("Enter")
    phone.get_by_label("Name", exact=True).fill("ann")
    phone.get_by_role("button", name="reserved 3 books").click()
    phone.get_by_role("button", name="Cash").click()
    wait_for(lambda: trial.api(f"{at}/sales")["count"], "the sale")
    organiser.get_by_role("link", name="List of reservations").click()
    expect(organiser.get_by_role("listitem")).to_contain_text("Collected")
    snap("reservations")
