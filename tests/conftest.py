import random
import signal
from types import SimpleNamespace

import hypothesis
import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import translation

from bingo_site import startup
from bingo_site.accounts.models import User
from games.core.cards import seeds
from games.models import Game, Workspace
from tests.harness import ICEBREAKER, ROOT, broker
from tests.harness.library import saved_list
from tests.harness.orders import order_game

# A feature's fixtures also serve the tests of the features that rest on it.
pytest_plugins = [
    "tests.harness.api",
    *(f"tests.{n}.fixtures" for n in ("orders", "events", "live")),
]

# A run in the background ignores Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# The longest go first, so that none is left running alone at the end. The fault tests mostly wait,
# so they are kept apart: side by side they would leave the cores idle.
_FIRST = [
    "faults/test_outages.py",
    "web/test_api_on_a_server.py",
    "browser",
    "faults",
    "releases",
    "stack",
    "cli",
    "core/printing",
]


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What loads here lives for the whole run, so searching it for garbage only wastes time."""
    with startup.garbage_collection_skipped():
        return (yield)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    places = {ROOT / "tests" / name: place for place, name in enumerate(_FIRST)}
    items.sort(key=lambda item: places.get(item.path, places.get(item.path.parent, len(places))))


@pytest.fixture(autouse=True)
def _in_the_usual_language():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture
def _same_deals_every_run(monkeypatch):
    """Otherwise a test could fail now and then because some card happened to win."""
    draws = random.Random(0)
    repeatable = SimpleNamespace(token_hex=lambda size: draws.randbytes(size).hex())
    monkeypatch.setattr(seeds, "secrets", repeatable)


@pytest.fixture
def site(transactional_db, settings, tmp_path, _same_deals_every_run):
    """An empty site in this process, with real commits, a real broker and files on disk."""
    files = {**settings.STORAGES["default"], "OPTIONS": {"location": tmp_path / "files"}}
    settings.STORAGES = {**settings.STORAGES, "default": files}
    (tmp_path / "files").mkdir()
    startup.create_broker()
    broker.lose_messages()
    cache.clear()


@pytest.fixture
def stored_files(site, tmp_path):
    return lambda: sorted(path for path in (tmp_path / "files").rglob("*") if path.is_file())


@pytest.fixture
def owner(site):
    """Its workspace has another id than it has, so that code which confuses them fails."""
    account = User.objects.for_email("organiser@example.org")
    Workspace.objects.filter(account=account).update(id=account.pk + 1_000)
    return User.objects.get(pk=account.pk)


@pytest.fixture
def web(owner):
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def words(owner):
    return saved_list(owner, "Icebreaker", ICEBREAKER)


@pytest.fixture
def game(owner, words):
    return Game.objects.create(workspace=owner.workspace, name="Welcome night", word_list=words)


@pytest.fixture
def order(game):
    return order_game(game, 12)


@pytest.fixture
def ready_order(order):
    broker.deliver_all()
    order.refresh_from_db()
    return order
