import pytest

from games.live.live_game import LiveGame
from games.models import Event
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.orders import order_game
from tests.live.hall import Hall


@pytest.fixture
def live(game):
    """Two rounds of ten cards."""
    order = order_game(game, 10, 2, seed="xyzzy-seed")
    broker.deliver_all()
    return LiveGame(Event.objects.get(orders=order))


@pytest.fixture
def calls(live):
    return [[live.rules.labels[value - 1] for value in row] for row in live.manifest.calls]


@pytest.fixture
def hall(owner, game):
    return Hall(Api(owner), game)
