import pytest

from tests.corrections.steps import FRUIT, Party


@pytest.fixture
def party(api, client):
    """One round of fruit, with a typo in the list and one in a prize. It has no cards yet."""
    words = api.post("lists", {"name": "Fruit", "items": FRUIT}).json()["id"]
    game = api.post("games", {"list_id": words, "grid": 3, "title": "Fruit"}).json()["id"]
    return Party(api, client, words, game)


@pytest.fixture
def dealt(party):
    party.plan().order(cards=12)
    return party
