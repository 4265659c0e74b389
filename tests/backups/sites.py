"""Lets this process be one embedded site after another, each in a data folder of its own."""

import hashlib
import os
import secrets
import sqlite3
from contextlib import closing

from django.db import connection

from games.models import Step
from tests.harness import broker
from tests.harness.orders import order_game


class Sites:
    def __init__(self, root, settings, monkeypatch):
        self._root, self._settings, self._monkeypatch = root, settings, monkeypatch
        connection.cursor().execute("VACUUM INTO %s", [str(root / "empty.sqlite3")])

    def enter(self, name):
        """It is empty the first time."""
        folder, settings = self._root / name, self._settings
        if not folder.exists():
            (folder / "files").mkdir(parents=True)
            (folder / "bingo.sqlite3").write_bytes((self._root / "empty.sqlite3").read_bytes())
            (folder / "secret-key").write_text(secrets.token_urlsafe(50) + "\n")
        connection.close()
        self._monkeypatch.setitem(connection.settings_dict, "NAME", folder / "bingo.sqlite3")
        self._monkeypatch.setenv("BINGO_DATA_DIR", str(folder))
        files = {**settings.STORAGES["default"], "OPTIONS": {"location": folder / "files"}}
        settings.STORAGES = {**settings.STORAGES, "default": files}
        settings.BINGO_SAVED_MAIL = settings.BINGO_MAIL_FOLDER = folder / "mail"
        settings.EMAIL_BACKEND = "bingo_site.mail.FolderBackend"
        key = os.environ.get("BINGO_SECRET_KEY")
        settings.SECRET_KEY = key or (folder / "secret-key").read_text().strip()
        self.folder = folder
        return folder

    def stored(self, part="files"):
        files = [path for path in (self.folder / part).rglob("*") if path.is_file()]
        return {str(path.relative_to(self.folder / part)): path.read_bytes() for path in files}

    def state(self):
        return rows_in(self.folder / "bingo.sqlite3"), self.stored(), self.stored("mail")

    def assert_has_every_file(self):
        digests = {key: hashlib.sha256(data).hexdigest() for key, data in self.stored().items()}
        named = dict(Step.objects.exclude(key="").values_list("key", "sha256"))
        assert named
        assert {key: digest for key, digest in digests.items() if "/orders/" in key} == named


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: sorted(database.execute(f'SELECT * FROM "{table}"'), key=repr)
            for (table,) in tables
            if table not in ("bingo_cache", "sqlite_sequence")
        }


def printed(game):
    order = order_game(game, 3)
    broker.deliver_all()
    order.refresh_from_db()
    return order


def long_stopped(folder):
    """This spares the wait for a write."""
    for file in folder.iterdir():
        os.utime(file, (1, 1))
    return folder


def contents(folder):
    return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in folder.rglob("*")}


def assert_refused(result, words):
    assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr
    assert words in result.stderr


def assert_done(result):
    assert (result.returncode, "Warning" in result.stderr) == (0, False), result.stderr
    return result.stdout
