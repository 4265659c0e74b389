import pytest

from games.models import Game
from tests.events.pages import planned, round_of


@pytest.fixture
def ninety(owner):
    return Game.objects.create(workspace=owner.workspace, name="Ninety", kind="90")


@pytest.fixture
def gala(web, game, ninety):
    """An event of two different rounds, whose cards are not ordered yet."""
    rounds = [round_of(game, "corners: A spa day", label="Openers"), round_of(ninety, "line")]
    return planned(web, rounds, date="2030-05-04")
