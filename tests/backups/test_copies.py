import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from click.testing import CliRunner
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from bingo_site import startup
from bingo_site.accounts.models import User
from bingo_site.backups import copies, disk, going_back, last_backup
from bingo_site.backups.daily import Keeper
from bingo_site.cli.backups import go_back
from bingo_site.command_errors import BadInput
from games.files import pictures
from games.models import Order, PictureUse, WordList
from tests.backups.sites import assert_done, assert_refused, printed, rows_in
from tests.harness import broker
from tests.harness.commands import bingo
from tests.harness.library import saved_list
from tests.harness.orders import delete_order, retry

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


@pytest.fixture
def copy(order):
    Keeper().tick(timezone.now())
    return copies.kept()[0]


@pytest.fixture
def leave_free(monkeypatch):
    usage = shutil.disk_usage(".")
    return lambda free: monkeypatch.setattr(
        shutil, "disk_usage", lambda place: usage._replace(free=free)
    )


def reasons():
    return [copy.reason for copy in copies.kept()]


def holding(words, folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return [path for path in files if words.encode() in path.read_bytes()]


def undo_a_migration():
    connection.cursor().executescript(
        "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
    )


def test_a_site_with_no_account_has_nothing_to_keep(sites):
    Keeper().tick(timezone.now())
    assert_refused(bingo("go-back"), "There are no copies")


def test_there_is_one_a_day_and_a_few_are_kept(order):
    keeper, began = Keeper(), timezone.now()
    for half_days in range(15):
        keeper.tick(began + half_days * DAY / 2)
    assert [copy.made_at - began for copy in copies.kept()] == [n * DAY for n in (7, 6, 5, 4, 3)]


def test_a_deleted_account_leaves_every_kind_of_copy_within_seven_days(sites, order, leave_free):
    gone, began = User.objects.for_email("gone@example.org"), timezone.now()
    for reason in copies.Reason:
        copy = copies.save(reason, began, "")
    shutil.copytree(copy.folder, killed := copies.folder() / "bingo-working-killed.part")
    os.utime(killed, (1, 1))
    # Debian's SQLite wipes what is deleted, and others do not.
    connection.cursor().execute("PRAGMA secure_delete=OFF")
    gone.delete()
    Keeper().tick(began + 7 * DAY - HOUR)
    assert len(holding(gone.email, copies.folder())) == 3
    leave_free(0)
    Keeper().tick(began + 7 * DAY - timedelta(seconds=10))
    assert (holding(gone.email, copies.folder()), reasons()) == ([], ["daily"])


def test_a_nearly_full_disk_gets_no_copy_and_deleting_frees_room(
    sites, order, copy, leave_free, caplog
):
    def links():
        return {path.suffix: path.stat().st_nlink for path in (sites.folder / "files").rglob("*.*")}

    assert links() == {".pdf": 2, ".npz": 2, ".jpg": 2}
    keeper = Keeper()
    leave_free(copies.SPARE_BYTES - 1)
    keeper.tick(copy.made_at + DAY)
    assert (list(copies.folder().iterdir()), "too full" in caplog.text) == ([copy.folder], True)
    assert links() == {".pdf": 1, ".npz": 2, ".jpg": 2}
    leave_free(2 * copies.SPARE_BYTES)
    keeper.tick(copy.made_at + DAY + HOUR)
    assert reasons() == ["daily"] * 2


def test_a_migration_waits_for_its_copy_and_failures_do_not_pile_them_up(
    sites, order, leave_free, monkeypatch
):
    startup.migrate()
    undo_a_migration()
    before = sites.state()[0]
    leave_free(1_000)
    with pytest.raises(BadInput, match="too full"):
        startup.migrate()
    assert (sites.state()[0], reasons()) == (before, [])
    leave_free(10**9)
    with monkeypatch.context() as failing:
        failing.setattr(MigrationExecutor, "apply_migration", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            startup.migrate()
    startup.migrate()
    assert reasons() == ["before-upgrade"]
    assert rows_in(copies.kept()[0].database) == before != sites.state()[0]


def test_going_back_and_undoing_it(sites, game, order, copy):
    then = sites.state()
    delete_order(order)
    PictureUse.objects.all().delete()
    pictures.remove_unused(timezone.now() + DAY)
    newer = printed(game)
    (sites.folder / "mail" / f"20270101-1.{newer.event_id.hex}.eml").write_text("To: Ann")
    words = saved_list(User.objects.get(), "Newer", ["a", "b"])
    last_backup.record(copy.made_at)
    now = sites.state()

    asked = CliRunner().invoke(go_back, input="1\nn\n")
    assert (asked.exit_code, " 1  " in asked.output, sites.state()) == (1, True, now)
    assert CliRunner().invoke(go_back, input="1\ny\n").exit_code == 0
    assert sites.state()[:2] == then[:2]
    assert not holding("To: Ann", sites.folder / "mail")
    assert last_backup.finished_at() == copy.made_at
    (highest,) = (
        connection.cursor()
        .execute("SELECT seq FROM sqlite_sequence WHERE name = 'games_step'")
        .fetchone()
    )
    assert highest == max(row[0] for row in now[0]["games_step"])
    assert not WordList.objects.filter(pk=words.pk).exists()

    assert reasons() == ["before-going-back", "daily"]
    assert_done(bingo("go-back", 1, "--yes"))
    assert sites.state() == now


def test_with_a_bucket_only_the_pdfs_need_printing_again(bucket, order):
    """A disk that has no hard links takes the same path."""
    cards, began = bucket.files[order.steps.get(kind="cards").key], timezone.now()
    for days in (1, 0):
        Keeper().tick(began - days * DAY)
    kept = [(p.suffix, p.stat().st_nlink) for p in copies.folder().glob("*/files/**/*.*")]
    assert sorted(kept) == [(".jpg", 2)] * 2 + [(".npz", 2)] * 2
    delete_order(order)

    assert_done(bingo("go-back", 1, "--yes"))
    retry(order := Order.objects.get())
    broker.deliver_all()
    assert bucket.files[order.steps.get(kind="cards").key] == cards


@pytest.mark.parametrize("place", [(disk, "rename"), (going_back, "_remove_newer_files")])
def test_going_back_breaks_off(sites, game, order, copy, monkeypatch, place):
    then, real = sites.state(), getattr(*place)
    delete_order(order)
    printed(game)

    def stop(*arguments):
        if arguments[-1] == sites.folder / "bingo.sqlite3" or len(arguments) == 1:
            raise KeyboardInterrupt
        real(*arguments)

    with monkeypatch.context() as stopping:
        stopping.setattr(*place, stop)
        assert bingo("go-back", 1, "--yes").returncode == 1
    assert {step.key for step in Order.objects.get().steps.all()} < sites.stored().keys()
    assert_done(bingo("go-back", 2, "--yes"))
    assert sites.state()[:2] == then[:2]


def test_a_damaged_database_is_told_to_go_back_and_is_kept(sites, copy):
    then = sites.state()
    connection.close()
    (sites.folder / "bingo.sqlite3").write_text("Not a database. " * 100)
    assert_refused(bingo("token", "organiser@example.org"), "bingo go-back")
    assert_done(bingo("go-back", 1, "--yes"))
    assert sites.state() == then
    assert copies.kept()[0].database.read_text().startswith("Not a database")
    assert_refused(bingo("go-back", 1, "--yes"), "is damaged")
    assert sites.state() == then


def test_not_while_the_site_runs_nor_to_a_copy_that_is_not_there(sites, copy):
    assert_refused(bingo("go-back", 2, "--yes"), "no copy 2")
    with closing(sqlite3.connect(sites.folder / "bingo.sqlite3")) as server:
        server.execute("PRAGMA schema_version")
        assert "(daily)" in assert_done(bingo("go-back", "--list"))
        assert_refused(bingo("go-back", 1, "--yes"), "The site is running")
    assert reasons() == ["daily"]
