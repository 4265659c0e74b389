"""Reads the data folder that is being left, and never writes to it."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connections
from django.db.migrations.loader import MigrationLoader

from bingo_site.command_errors import BadInput

_DATABASE = "bingo.sqlite3"
# After a crash, the latest commits are in the write-ahead log alone.
_DATABASE_FILES = (_DATABASE, f"{_DATABASE}-wal")
# A site that is being served writes its worker's pulse every two seconds.
_QUIET_SECONDS = 5
_ALIAS = "old"


class OldFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading():
            if _DATABASE not in (entry.name for entry in path.iterdir()):
                raise BadInput(
                    f"{path} holds no {_DATABASE}. Name the data folder of `bingo serve`."
                )
            self._written_at = self._last_write()

    def require_other_than_target(self) -> None:
        database = settings.DATABASES["default"]
        places = {
            "DATABASE_URL": "sqlite" in str(database["ENGINE"]) and database["NAME"],
            "BINGO_S3_BUCKET or BINGO_DATA_DIR": settings.STORAGES["default"]["OPTIONS"].get(
                "location"
            ),
        }
        for setting, place in places.items():
            if place and Path(str(place)).resolve().is_relative_to(self.path):
                raise BadInput(
                    f"The new site would itself keep data in {self.path}. "
                    f"Set {setting} to a new place."
                )

    def require_stopped(self) -> None:
        """Refuses a folder whose database is being written, which shows across machines too."""
        still_to_watch = _QUIET_SECONDS - max(0, time.time() - self._written_at)
        deadline = time.monotonic() + still_to_watch
        while self._last_write() == self._written_at:
            if time.monotonic() >= deadline:
                return
            time.sleep(0.1)
        raise BadInput(f"{self.path} is still in use. Stop `bingo serve`, and run this again.")

    def files(self) -> dict[str, Path]:
        """Returns the path of every stored file, by its key."""
        root = self.path / "files"

        def fail(error: OSError) -> None:
            raise error

        with self._reading():
            # A site that kept its files in a bucket has no such folder.
            folders = os.walk(root, onerror=fail, followlinks=True) if root.exists() else []
            paths = [Path(folder, name) for folder, _, names in folders for name in names]
            for path in paths:
                path.open("rb").close()
        return {path.relative_to(root).as_posix(): path for path in sorted(paths)}

    @contextmanager
    def database(self) -> Iterator[str]:
        """Yields the alias of a copy of the database, migrated to this version."""
        with tempfile.TemporaryDirectory(prefix="bingo-move-") as scratch:
            try:
                for name in _DATABASE_FILES:
                    with suppress(FileNotFoundError):
                        shutil.copyfile(self.path / name, Path(scratch, name))
            except OSError as error:
                raise BadInput(
                    f"Cannot make a working copy of the old database ({error}). "
                    "Run this as the folder's owner, with room in TMPDIR."
                ) from None
            copy = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(scratch, _DATABASE)}
            connections.settings[_ALIAS] = connections.configure_settings({"default": copy})[
                "default"
            ]
            try:
                self._migrate_copy()
                yield _ALIAS
            finally:
                connections[_ALIAS].close()

    def _migrate_copy(self) -> None:
        try:
            loader = MigrationLoader(connections[_ALIAS])
        except DatabaseError as error:
            raise BadInput(
                f"{self.path / _DATABASE} is damaged ({error}). Use a backup of the folder."
            ) from None
        applied = set(loader.applied_migrations)
        squashed = {old for each in loader.disk_migrations.values() for old in each.replaces}
        if unknown := applied - set(loader.disk_migrations) - squashed:
            raise BadInput(
                f"{self.path} is from a newer Bingo Press: it has the migration "
                f"{'.'.join(min(unknown))}. Install that version here, and run this again."
            )
        call_command("migrate", database=_ALIAS, verbosity=0, interactive=False)

    def _last_write(self) -> float:
        times = [0.0]
        for name in _DATABASE_FILES:
            with suppress(FileNotFoundError):
                times.append((self.path / name).stat().st_mtime)
        return max(times)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(
                f"Cannot read {error.filename} ({error.strerror}). "
                "Name the data folder of `bingo serve`, and run this as its owner."
            ) from None
