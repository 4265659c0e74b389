import pytest

from tests.guests.steps import ok
from tests.sealed.steps import SealedNight


@pytest.fixture
def night(api, client):
    """It is neither planned nor ordered yet."""
    game = ok(api.post("games", {"game": "30", "name": "Quick"}), 201)
    return SealedNight(api, client, "", game["id"])


@pytest.fixture
def fair(night):
    """It has 6 books of two sealed rounds, each for a full house."""
    return night.plan().order(cards=6, per_book=1, cover=True, seed="known")
