import pytest

from tests.guests.steps import GUESTS, ok, ready
from tests.orders.test_mail import inbox

__all__ = ["inbox"]


@pytest.fixture
def event(api, game):
    """Its path in the API. It has two rounds, and no guests or cards yet."""
    body = {"name": "Staff party", "rounds": [{"game_id": str(game.pk)}] * 2}
    return f"events/{ok(api.post('events', body), 201)['id']}"


@pytest.fixture
def first(api, event):
    """The order of five books, for four guests."""
    ok(api.post(f"{event}/players", {"players": GUESTS}), 201)
    return ready(api, api.post(f"{event}/orders", {"cards": 5, "per_book": 1, "per_page": 2}))
