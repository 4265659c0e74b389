import resource
import shutil
import sqlite3
import stat
from contextlib import closing, contextmanager, nullcontext

import pytest
from django.db import connection
from django.utils import timezone

from bingo_site.backups import last_backup, saving
from bingo_site.backups.archive import Archive
from games.files import discards, pauses
from games.models import Order
from tests.backups.sites import assert_done, assert_refused, printed
from tests.harness.commands import bingo
from tests.harness.library import organiser
from tests.harness.orders import delete_order
from tests.server.test_full_disk import full_while


def once_before(monkeypatch, module, name, change):
    real, changes = getattr(module, name), [change]

    def changed_first(*arguments):
        while changes:
            changes.pop()()
        return real(*arguments)

    monkeypatch.setattr(module, name, changed_first)


@contextmanager
def no_file_larger_than(size):
    """The kernel refuses the write, as on a full disk. Python ignores the signal."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_it_is_private_and_its_time_is_remembered(order, file):
    began = timezone.now()
    assert last_backup.finished_at() is None
    assert "4 files" in assert_done(bingo("backup", file))
    assert (list(file.parent.iterdir()), stat.S_IMODE(file.stat().st_mode)) == ([file], 0o600)
    assert began < last_backup.finished_at() < timezone.now()


@pytest.mark.parametrize("moment", ["inventory_of", "_write"])
@pytest.mark.parametrize("is_pause_heeded", [True, False])
def test_orders_come_and_go_after_the_snapshot(
    sites, game, order, file, monkeypatch, moment, is_pause_heeded
):
    """An older version that is still running does not heed the pause."""
    first, later = order.pk, []
    if not is_pause_heeded:
        monkeypatch.setattr(pauses, "deleting_paused", lambda purpose: nullcontext())
    once_before(
        monkeypatch, saving, moment, lambda: (later.append(printed(game)), delete_order(order))
    )
    assert_done(bingo("backup", file))
    discards.retry_discards()
    sites.assert_has_every_file()

    sites.enter("new")
    assert_done(bingo("restore", file))
    assert Order.objects.get().pk == (first if is_pause_heeded else later[0].pk)
    sites.assert_has_every_file()


def test_a_file_that_was_lost_earlier_is_named_and_the_rest_is_saved(sites, order, file):
    lost = order.steps.get(kind="manifest").key
    (sites.folder / "files" / lost).unlink()
    saved = bingo("backup", file)
    assert (saved.returncode, lost in saved.stderr, Archive(file).file_count) == (0, True, 3)
    sites.enter("new")
    assert lost in bingo("restore", file).stderr


def test_another_programs_file_does_not_spoil_it(sites, order, file):
    manifest = sites.folder / "files" / order.steps.get(kind="manifest").key
    manifest.with_name(f"{manifest.name}:Zone.Identifier").touch()
    assert_done(bingo("backup", file))
    assert Archive(file).file_count == 4


def test_with_the_wrong_storage_the_earlier_backup_stays(sites, backup):
    earlier = backup.read_bytes()
    shutil.rmtree(sites.folder / "files")
    assert_refused(bingo("backup", backup), "None of this site's files")
    assert backup.read_bytes() == earlier


def test_a_shared_bucket_gives_only_this_sites_files_and_none_cut_short(bucket, order, file):
    bucket.files["another-site/pictures/a.jpg"], bucket.download_fault = b"theirs", "cut"
    assert_refused(bingo("backup", file), "No backup was written")
    assert not list(file.parent.iterdir())
    bucket.download_fault = None
    assert_done(bingo("backup", file))
    del bucket.files["another-site/pictures/a.jpg"]
    assert {key: each.read() for key, each in Archive(file).files()} == bucket.files


def test_a_full_disk_leaves_the_earlier_backup_and_nothing_else(backup):
    earlier, finished = backup.read_bytes(), last_backup.finished_at()
    connection.close()
    with no_file_larger_than(len(earlier) - 20_000):
        result = bingo("backup", backup)
    assert_refused(result, "the disk is full")
    assert (list(backup.parent.iterdir()), backup.read_bytes()) == ([backup], earlier)
    assert (last_backup.finished_at(), pauses.is_deleting_paused()) == (finished, False)


def test_a_site_whose_own_disk_is_full_is_saved_to_another(order, file):
    with full_while(lambda: True):
        assert_done(bingo("backup", file))
    assert Archive(file).file_count == 4


def test_it_replaces_only_a_backup_of_the_same_site(sites, game, backup):
    printed(game)
    assert "7 files" in assert_done(bingo("backup", backup))
    (letter := backup.with_name("letter.txt")).write_text("Dear all")
    assert_refused(bingo("backup", letter), "is not a backup")
    assert_refused(bingo("backup", sites.folder / "bingo.sqlite3"), "is not a backup")
    assert_refused(bingo("backup", backup.parent), "is a folder")
    assert_refused(bingo("backup", backup.parent / "no" / "site.backup"), "no folder")
    sites.enter("new")
    organiser()
    assert_refused(bingo("backup", backup), "another site")
    assert (letter.read_text(), Archive(backup).file_count) == ("Dear all", 7)


def test_where_there_is_no_site(sites, file):
    connection.close()
    (sites.folder / "bingo.sqlite3").unlink()
    assert_refused(bingo("backup", file), "There is no site")
    with closing(sqlite3.connect(sites.folder / "bingo.sqlite3")) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == []
