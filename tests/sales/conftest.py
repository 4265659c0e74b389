import pytest

from tests.guests.steps import ok
from tests.sales.steps import Night


@pytest.fixture
def night(api, client):
    """It is neither planned nor ordered yet."""
    return Night(api, client, "", ok(api.post("games", {"game": "30", "name": "Quick"}), 201)["id"])


@pytest.fixture
def fair(night):
    """It has 12 books of two rounds, at £2.50 each."""
    return night.plan().order(cards=12, per_book=1)
