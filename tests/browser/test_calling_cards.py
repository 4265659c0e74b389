from playwright.sync_api import expect

from tests.harness.pdfs import page_count


def test_an_organiser_finds_the_calling_cards_beside_the_callers_sheet(organiser, served, snap):
    games = [served.api("games", {"name": game, "game": game})["id"] for game in ("30", "75")]
    rounds = [{"game_id": game} for game in games]
    event = served.api("events", {"name": "Fair", "rounds": rounds, "one_winner": True})
    order = served.api(f"events/{event['id']}/orders", {"cards": 2, "seed": "fair"})
    served.finished(order)
    organiser.goto(f"{served.url}/orders/{order['id']}")
    snap("calling-cards-order")
    organiser.get_by_role("link", name="Open the calling cards").click()
    expect(organiser.get_by_text("From a hat, prizes can tie.")).to_be_visible()
    snap("calling-cards")
    with organiser.expect_download() as started:
        organiser.get_by_role("group", name="Round 1").get_by_text("Flashcards").click()
    assert page_count(started.value.path()) == 15
