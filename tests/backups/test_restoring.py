import errno
import io
import shlex
import signal
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.core.files.storage import FileSystemStorage
from django.db import connection

from bingo_site.accounts.models import User
from bingo_site.backups import archive
from games.guests import unsubscribing
from games.models import Order, Unsubscription, Workspace
from tests.backups.sites import assert_done, assert_refused, contents, long_stopped
from tests.harness import broker, processes
from tests.harness.commands import bingo
from tests.harness.library import organiser
from tests.harness.orders import order_game

KILLED_AMONG_THE_ROWS = """
import os, signal
from bingo_site import startup
startup.load_django()
from bingo_site.backups import rows
from bingo_site.cli import main

def copy(model, *databases, real=rows.copy):
    if model.__name__ == "Step":
        os.kill(os.getpid(), signal.SIGKILL)
    return real(model, *databases)

rows.copy = copy
main()
"""


@pytest.fixture
def full_settings(monkeypatch):
    """`bingo move` only looks to see that they are set."""
    for name in ("BINGO_SECRET_KEY", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        monkeypatch.setenv(name, "another")


def test_rows_files_mail_and_sessions_come_back_and_orders_finish(sites, game, order, file, client):
    client.force_login(User.objects.get())
    waiting, gone = order_game(game, 3), User.objects.for_email("gone@example.org")
    last_id = gone.workspace.pk
    gone.delete()
    assert_done(bingo("backup", file))
    before = sites.state()
    assert before[2]

    sites.enter("new")
    assert "2  orders" in assert_done(bingo("restore", file))
    sites.enter("new")
    assert sites.state() == before
    assert client.get("/lists/").status_code == 200
    assert User.objects.for_email("next@example.org").workspace.pk > last_id
    broker.lose_messages()
    broker.recover()
    broker.deliver_all()
    assert Order.objects.get(pk=waiting.pk).status == "ready"


def test_links_to_unsubscribe_outlive_two_changes_of_key(sites, backup, client, monkeypatch):
    link = urlsplit(unsubscribing.url_for(Workspace.objects.get().pk, "ann@example.org")).path
    for name in ("second", "third"):
        monkeypatch.setenv("BINGO_SECRET_KEY", name)
        sites.enter(name)
        assert "sign in again" in assert_done(bingo("restore", backup))
        assert_done(bingo("backup", backup))
    assert client.post(link[:-2] + "xx").status_code == 404
    assert client.post(link).status_code == 200
    assert Unsubscription.objects.count() == 1


def test_a_cut_or_a_flipped_byte_anywhere_changes_nothing(sites, backup):
    whole, untouched = backup.read_bytes(), contents(sites.enter("new"))
    places = [0, 100, 520, 1100, *range(2000, len(whole), len(whole) // 12), len(whole) - 70]
    for place in [*places, len(whole) - 1]:
        flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        for damaged in (whole[:place], flipped):
            backup.write_bytes(damaged)
            assert_refused(bingo("restore", backup), "damaged")
    assert_refused(bingo("restore", backup.with_name("missing")), "No such file")
    assert contents(sites.folder) == untouched


@pytest.mark.parametrize("name", ["../out", "files/../../out", "/out", "files/C:\\out", "mail/.."])
def test_a_name_that_leads_out_of_its_folder(sites, file, name):
    with archive.writing(file, "") as writer:
        writer.add(name, io.BytesIO(b"x"), 1)
    assert_refused(bingo("restore", file), "which no backup does")


def test_a_newer_format(sites, file, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(archive, "FORMAT", archive.FORMAT + 1)
        assert_done(bingo("backup", file))
    assert_refused(bingo("restore", file), "from a newer")


def test_a_site_that_has_accounts_or_is_running(sites, backup):
    folder = sites.enter("new")
    with closing(sqlite3.connect(folder / "bingo.sqlite3")) as server:
        server.executescript("PRAGMA journal_mode=WAL; PRAGMA schema_version")
        assert_refused(bingo("restore", backup), "The site is running")
    organiser()
    before = sites.state()
    assert_refused(bingo("restore", backup), "already has accounts")
    assert sites.state() == before


def test_after_a_full_disk_and_a_kill_the_site_is_empty_and_can_be_filled(
    sites, backup, monkeypatch
):
    before = sites.state()
    folder = sites.enter("new")
    empty = sites.state()[0]

    def run_out(self, name, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(FileSystemStorage, "_save", run_out)
        assert_refused(bingo("restore", backup), "the disk is full")
    assert sites.state()[0] == empty

    connection.close()
    command = [sys.executable, "-c", KILLED_AMONG_THE_ROWS]
    killed = processes.bingo(
        "restore", backup, command=command, BINGO_DATA_DIR=folder, TMPDIR=backup.parent
    )
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert sites.state()[0] == empty
    # A kill among the files would have left half of one.
    (folder / "files" / min(sites.stored())).write_bytes(b"%PDF")

    assert_done(bingo("restore", backup))
    assert sites.state() == before


def test_a_move_needs_the_new_sites_settings(sites):
    assert_refused(bingo("move", sites.folder), "needs BINGO_SECRET_KEY")


def test_folders_that_cannot_be_moved(sites, full_settings, settings, tmp_path):
    old = sites.folder
    assert_refused(bingo("move", tmp_path / "missing"), "No such file")
    assert_refused(bingo("move", tmp_path), "holds no bingo.sqlite3")
    assert_refused(bingo("move", old), "Set DATABASE_URL")
    sites.enter("new")
    settings.STORAGES["default"]["OPTIONS"]["location"] = old / "files"
    assert_refused(bingo("move", old), "Set BINGO_S3_BUCKET or BINGO_DATA_DIR")
    sites.enter("new")

    with closing(sqlite3.connect(old / "bingo.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '9999', '2030-01-01')"
        )
    assert_refused(bingo("move", long_stopped(old)), "from a newer")
    whole = (old / "bingo.sqlite3").read_bytes()
    for damaged in (b"", b"Not a database. " * 100, whole[: len(whole) // 2]):
        (old / "bingo.sqlite3").write_bytes(damaged)
        assert_refused(bingo("move", long_stopped(old)), "is damaged")


def test_a_second_move_after_following_the_advice_of_the_first(sites, full_settings, settings):
    old = sites.folder
    User.objects.for_email("me@localhost")
    sites.enter("new")
    settings.BINGO_MAIL_FOLDER = None
    advice = assert_done(bingo("move", long_stopped(old))).splitlines()[-1]
    assert_done(bingo(*shlex.split(advice)[1:]))
    assert_refused(bingo("move", old), "already has accounts")
    assert User.objects.get().email == "you@example.org"
