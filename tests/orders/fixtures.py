import pytest

from games.models import Game
from tests.harness import numbered_items
from tests.harness.library import saved_list
from tests.harness.orders import order_game
from tests.orders.printed import finished


@pytest.fixture
def first_of(owner):
    def place(items, cards, rounds=1, prizes=("line",), kind="words", **options):
        words = saved_list(owner, "Words", numbered_items(items))
        game = Game.objects.create(
            workspace=owner.workspace, name="Game", word_list=words, prizes=prizes, kind=kind
        )
        return finished(order_game(game, cards, rounds, **options))

    return place
