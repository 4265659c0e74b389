"""On a new site of SQLite and a folder, since none of this needs a server."""

import os
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.harness.migrated import put_database_in
from tests.harness.processes import bingo, free_ports
from tests.stack.test_moving import assert_refused


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = put_database_in(tmp_path_factory.mktemp("template"))
    bingo("token", "me@localhost", BINGO_DATA_DIR=folder)
    return folder


@pytest.fixture
def old(template, tmp_path):
    return shutil.copytree(template, tmp_path / "old")


def move(folder, **settings):
    for file in folder.glob("*"):
        # Long stopped, which spares the wait for a write.
        os.utime(file, (1, 1))
    return bingo("move", folder, **new_site(folder) | settings)


def new_site(folder):
    (unused,) = free_ports(1)
    return {
        "BINGO_SECRET_KEY": "secret",
        "BINGO_BASE_URL": "http://localhost",
        "BINGO_DATA_DIR": folder.parent / "new",
        "DATABASE_URL": f"sqlite:///{folder.parent}/new.sqlite3",
        "REDIS_URL": f"redis://127.0.0.1:{unused}",
        "EMAIL_URL": f"smtp://127.0.0.1:{unused}",
    }


def test_without_the_new_sites_settings(old):
    assert_refused(move(old, DATABASE_URL=""), "needs DATABASE_URL")


def test_a_folder_that_is_missing_or_another(tmp_path):
    assert_refused(move(tmp_path / "missing"), "No such file")
    assert_refused(move(tmp_path), "holds no bingo.sqlite3")


def test_the_new_site_itself(old):
    assert_refused(move(old, DATABASE_URL=f"sqlite:///{old}/bingo.sqlite3"), "Set DATABASE_URL")
    assert_refused(move(old, BINGO_DATA_DIR=old), "Set BINGO_S3_BUCKET or BINGO_DATA_DIR")


def test_a_damaged_database(old):
    (old / "bingo.sqlite3").write_text("Not a database. " * 100)
    assert_refused(move(old), "is damaged")


def test_a_newer_version(old):
    with closing(sqlite3.connect(old / "bingo.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '9999', '2030-01-01')"
        )
    assert_refused(move(old), "from a newer")


def test_a_second_move_after_following_the_advice_of_the_first(old):
    rename = shlex.split(move(old).stdout.splitlines()[-1])[1:]
    assert bingo(*rename, **new_site(old)).returncode == 0
    assert_refused(move(old), "already has accounts")
    assert bingo("token", "you@example.org", "--list", **new_site(old)).stdout.count("\n") == 1
