"""`test_stored_data.py` moves each release's folder, which is how such a folder is restored."""

import hashlib
import sqlite3
import sys
from contextlib import closing

import psycopg

from tests.backups.sites import assert_done
from tests.harness import ROOT, servers
from tests.harness.migrated import put_database_in
from tests.harness.processes import bingo
from tests.releases.samples import LATEST

MIGRATIONS = "SELECT app, name FROM django_migrations"
KEPT = [
    "SELECT id, seed, status, created_at FROM games_order",
    "SELECT id, name, email, token FROM games_player",
    "SELECT key, sha256 FROM games_step WHERE key != ''",
]


def ask(folder, query):
    with closing(sqlite3.connect(folder / "bingo.sqlite3")) as database:
        return sorted(database.execute(query))


def test_a_site_that_is_yet_to_be_upgraded_is_saved_as_it_is_and_restored_up_to_date(tmp_path):
    old, file = LATEST.copy_data_to(tmp_path / "old"), tmp_path / "site.backup"
    with servers.postgresql() as database:
        settings = {"BINGO_DATA_DIR": old, **database.settings}
        command = [sys.executable, "-m", "tests.releases.load_unmigrated"]
        assert_done(bingo(old / "bingo.sqlite3", command=command, cwd=ROOT, **settings))
        assert_done(bingo("backup", file, **settings))
        with psycopg.connect(settings["DATABASE_URL"]) as saved:
            assert sorted(saved.execute(MIGRATIONS)) == ask(old, MIGRATIONS)

    new = put_database_in(tmp_path / "new")
    assert_done(bingo("restore", file, BINGO_DATA_DIR=new))
    for query in KEPT:
        assert ask(new, query) == ask(old, query) != []
    for key, digest in ask(new, KEPT[-1]):
        assert hashlib.sha256((new / "files" / key).read_bytes()).hexdigest() == digest
