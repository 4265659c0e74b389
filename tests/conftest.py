import gc
import random
import signal
from types import SimpleNamespace

import hypothesis
import pytest
from django.test import Client
from django.utils import translation
from sqlalchemy import Engine, event

from bingo_site import startup
from games.core.cards import seeds
from tests.harness import ICEBREAKER, ROOT, broker
from tests.harness.library import organiser, saved_list, welcome_night
from tests.harness.needs import needs_process
from tests.harness.orders import order_game

# A feature's fixtures also serve the tests of the features that rest on it.
pytest_plugins = [
    "tests.harness.api",
    "tests.harness.database",
    "tests.harness.roomy_stack",
    *(f"tests.{n}.fixtures" for n in ("orders", "events", "live")),
]

# A run in the background ignores Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

# At the usual threshold, searching for garbage takes a twentieth of the run.
gc.set_threshold(100_000)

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


def pytest_itemcollected(item):
    if needs_process(item):
        item.add_marker("needs_process")
    if "run_state_machine_as_test" in item.function.__code__.co_names:
        item.add_marker("exhaustive")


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


@pytest.fixture(scope="session")
def _broker():
    """No test cuts the power, so a message need not wait for the disk."""
    event.listen(Engine, "connect", lambda sqlite, _: sqlite.execute("PRAGMA synchronous=OFF"))
    startup.create_broker()


@pytest.fixture
def site(transactional_db, _broker, settings, tmp_path, _same_deals_every_run):
    """An empty site in this process, with real commits, a real broker and files on disk."""
    files = {**settings.STORAGES["default"], "OPTIONS": {"location": tmp_path / "files"}}
    settings.STORAGES = {**settings.STORAGES, "default": files}
    (tmp_path / "files").mkdir()
    broker.lose_messages()


@pytest.fixture
def stored_files(site, tmp_path):
    return lambda: sorted(path for path in (tmp_path / "files").rglob("*") if path.is_file())


@pytest.fixture
def owner(site):
    return organiser()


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
    return welcome_night(words)


@pytest.fixture
def order(game):
    return order_game(game, 12)


@pytest.fixture
def ready_order(order):
    broker.deliver_all()
    order.refresh_from_db()
    return order
