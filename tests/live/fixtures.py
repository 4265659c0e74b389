import shutil
from copy import deepcopy
from types import SimpleNamespace

import pytest

from bingo_site.accounts.models import User
from games.live import shared_games
from games.live.live_game import LiveGame
from games.models import Event
from tests.harness import ICEBREAKER, broker, database
from tests.harness.api import Api
from tests.harness.library import organiser, saved_list, welcome_night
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


@pytest.fixture(scope="module")
def _first_hall():
    return SimpleNamespace(hall=None)


@pytest.fixture
def hall(site, tmp_path, _first_hall):
    """Seating 40 phones is slow, so a file's later tests get a copy of its first test's hall."""
    assert not User.objects.exists(), "Name `hall` first, since it brings the owner's account."
    first, files = _first_hall, tmp_path / "files"
    if first.hall:
        database.put_back(first.rows)
        shutil.copytree(first.files, files, dirs_exist_ok=True)
        # Each copy counts the same event's versions afresh.
        shared_games._LATEST.clear()
    else:
        owner = organiser()
        made = Hall(Api(owner), welcome_night(saved_list(owner, "Icebreaker", ICEBREAKER)))
        first.rows, first.files = database.all_rows(), shutil.copytree(files, tmp_path / "hall")
        first.hall = made
    return deepcopy(first.hall, {id(first.hall.api): first.hall.api})
