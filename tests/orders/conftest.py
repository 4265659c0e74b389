import pytest
from django.utils import timezone

from games.cards.rounds import banners_for
from games.models import Game
from games.orders import placing
from tests.harness import numbered_items
from tests.harness.library import saved_list
from tests.orders.printed import finished


@pytest.fixture
def first_of(owner):
    def place(items, cards, rounds=1, prizes=("line",), kind="words", **options):
        words = saved_list(owner, "Words", numbered_items(items))
        game = Game.objects.create(
            workspace=owner.workspace, name="Game", word_list=words, prizes=prizes, kind=kind
        )
        plan = game.plan(cards, banners_for(rounds), **options)
        return finished(placing.order_game(game, plan, now=timezone.now()))

    return place
