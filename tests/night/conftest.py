import pytest
from django.utils import timezone

from games.cards.rounds import banners_for
from games.night.stage import Stage
from games.orders.placing import order_game
from tests.harness import broker


@pytest.fixture
def stage(game):
    """Two rounds of ten cards."""
    order = order_game(game, game.plan(10, banners_for(2)), now=timezone.now(), seed="night")
    broker.deliver_all()
    return Stage.of(order)


@pytest.fixture
def calls(stage):
    return [[stage.rules.labels[value - 1] for value in row] for row in stage.manifest.calls]
