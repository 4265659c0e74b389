"""Reads a data folder that is being left, or a copy of one, and never writes to it."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings

from bingo_site.backups import disk, layout
from bingo_site.command_errors import BadInput

# After a crash, the latest commits are in the write-ahead log alone.
_DATABASE_FILES = (layout.DATABASE, f"{layout.DATABASE}-wal")
# A site that is being served writes its worker's pulse every few seconds.
_QUIET_SECONDS = 5


class OldFolder:
    """Opening one checks that every file in it can be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading():
            if layout.DATABASE not in (entry.name for entry in path.iterdir()):
                raise BadInput(
                    f"{path} holds no {layout.DATABASE}. Name the data folder of `bingo serve`."
                )
            self._written_at = self._last_write()
        self._require_other_than_target()
        self.require_unchanged()
        self.file_count = sum(1 for _ in self.files())

    def unpack_in(self, work: Path) -> Path:
        """Puts the database there. Returns the folder that has the mail and the secret key."""
        for name in _DATABASE_FILES:
            with suppress(FileNotFoundError):
                shutil.copyfile(self.path / name, work / name)
        return self.path

    def files(self) -> Iterator[tuple[str, IO[bytes]]]:
        """A site that kept its files in a bucket has none here."""
        with self._reading():
            for key in disk.names_under(self.path / layout.FILES):
                with (self.path / layout.FILES / key).open("rb") as file:
                    yield key, file

    def require_unchanged(self) -> None:
        """Refuses a folder whose database is being written, which shows across machines too."""
        still_to_watch = _QUIET_SECONDS - max(0, time.time() - self._written_at)
        deadline = time.monotonic() + still_to_watch
        while self._last_write() == self._written_at:
            if time.monotonic() >= deadline:
                return
            time.sleep(0.1)
        raise BadInput(f"{self.path} is still in use. Stop `bingo serve`, and run this again.")

    def _require_other_than_target(self) -> None:
        database = settings.DATABASES["default"]
        places = {
            "DATABASE_URL or BINGO_DATA_DIR": "sqlite" in str(database["ENGINE"])
            and database["NAME"],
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
