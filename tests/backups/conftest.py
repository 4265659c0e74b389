import pytest
from django.db import connection
from django.utils import timezone

from bingo_site import startup
from bingo_site.bucket import bucket_region, bucket_storage
from games.files import pictures
from games.models import PictureUse
from tests.backups.sites import Sites, assert_done, printed
from tests.harness import ICEBREAKER
from tests.harness.commands import bingo
from tests.harness.fake_bucket import fake_bucket
from tests.harness.library import organiser, saved_list, welcome_night
from tests.harness.pictures import photo


@pytest.fixture
def sites(site, settings, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        # Django is loaded, and loading it again would take over this run's logging.
        patch.setattr(startup, "load_django", lambda: None)
        sites = Sites(tmp_path, settings, patch)
        sites.enter("old")
        yield sites
        connection.close()


@pytest.fixture
def bucket(sites, settings, monkeypatch):
    """Name it before the fixtures that store files. `tests/stack` has a real one."""
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "app")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    with fake_bucket() as server:
        options = bucket_storage("bingo", server.url)
        settings.STORAGES = {**settings.STORAGES, "default": options, "downloads": options}
        bucket_region.cache_clear()
        yield server


@pytest.fixture
def game(sites):
    game = welcome_night(saved_list(organiser(), "Icebreaker", ICEBREAKER))
    PictureUse.objects.create(picture_id=pictures.store([photo(1)], timezone.now())[0], game=game)
    return game


@pytest.fixture
def order(game):
    return printed(game)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "drive").mkdir()
    return tmp_path / "drive" / "site.backup"


@pytest.fixture
def backup(order, file):
    assert_done(bingo("backup", file))
    return file
