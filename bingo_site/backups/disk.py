"""Works on files so that a kill or a power cut leaves nothing half done under a proper name."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX, _SUFFIX = "bingo-working-", ".part"
_ABANDONED_AFTER_SECONDS = 24 * 60 * 60


@contextmanager
def working_folder(within: Path) -> Iterator[Path]:
    """Yields a folder that only this user can read, and removes it afterwards."""
    remove_abandoned(within)
    with tempfile.TemporaryDirectory(_SUFFIX, _PREFIX, within) as folder:
        yield Path(folder)


def remove_abandoned(within: Path) -> None:
    """A process that is killed leaves its working folder, with people's names in it."""
    for folder in within.glob(f"{_PREFIX}*{_SUFFIX}"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(folder)


def flush(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def rename(old: Path, new: Path) -> None:
    """Gives the new name to what has been flushed, and waits until the disk has that too."""
    old.replace(new)
    if sys.platform != "win32":
        # Some network drives cannot flush a folder.
        with suppress(OSError):
            descriptor = os.open(new.parent, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def names_under(folder: Path) -> Iterator[str]:
    """Yields the path of each file from there. Unlike `os.walk`, it holds no list of them."""
    # A folder may be absent, or be deleted as it is read.
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield from (f"{entry.name}/{name}" for name in names_under(Path(entry)))
            else:
                yield entry.name
