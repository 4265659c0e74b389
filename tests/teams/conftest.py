import pytest

from tests.guests.steps import GUESTS, ok, ready
from tests.harness import ICEBREAKER
from tests.teams.people import Person


@pytest.fixture
def ann(owner):
    return Person(owner.email)


@pytest.fixture
def team(ann):
    return ann.make_team()


def dealt_event(api, name="Fair"):
    """Returns the first order of an event with guests, made from a list and a game of its own."""
    words = ok(api.post("lists", {"name": "Words", "items": ICEBREAKER}), 201)
    game = ok(api.post("games", {"name": "Game", "list_id": words["id"]}), 201)
    event = ok(api.post("events", {"name": name, "rounds": [{"game_id": game["id"]}]}), 201)
    ok(api.post(f"events/{event['id']}/players", {"players": GUESTS}), 201)
    return ready(api, api.post(f"events/{event['id']}/orders", {"cards": 5}))
