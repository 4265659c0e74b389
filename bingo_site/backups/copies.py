"""Keeps a few recent copies of a SQLite site beside its database.

A stored file never changes, so a copy holds it as a hard link. That takes no room until the site
deletes the file.
"""

import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from bingo_site.backups import databases, disk, failures, files, layout, snapshot
from games.files import pauses, storage

KEPT_FOR = timedelta(days=7)
MOST_OF_A_KIND = 5
# A daily copy leaves the site this much. The others are needed at once, and leave less.
SPARE_BYTES = 200 * 10**6
_LEAST_SPARE_BYTES = 5 * 10**6
_STAMP = "%Y-%m-%d-%H%M%S-%f"


class Reason(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    GOING_BACK = "before-going-back"


_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}}-\d{{6}})-({'|'.join(Reason)})")


@dataclass(frozen=True)
class Copy:
    made_at: datetime
    reason: Reason
    # This counts the bytes of its database.
    size: int
    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / layout.DATABASE


def folder() -> Path | None:
    """Returns None on PostgreSQL, where no copies are kept."""
    file = databases.own_file()
    return file and file.with_name(f"{file.stem}-copies")


def kept() -> list[Copy]:
    """Returns them newest first. It reads one folder, and no database."""
    found = []
    for path in sorted(root.glob("*"), reverse=True) if (root := folder()) else []:
        if name := _NAME.fullmatch(path.name):
            made_at = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
            # Another process may be removing it.
            with suppress(FileNotFoundError):
                size = (path / layout.DATABASE).stat().st_size
                found.append(Copy(made_at, Reason(name[2]), size, path))
    return found


def save_before_migrating(using: str, plan: list[object], **signal: object) -> None:
    """It hears of every migration, so `bingo manage migrate` is covered too."""
    if not (using == DEFAULT_DB_ALIAS and plan and folder() and databases.has_accounts()):
        return
    advice = "Nothing was changed. Mend that, and start again."
    with failures.reported("save a copy of the database before upgrading it", advice):
        # A migration that fails at every start must not push out the copy from before the first.
        applied = _migrations_of(DEFAULT_DB_ALIAS)
        repeats = [c for c in kept() if c.reason == Reason.UPGRADE and _is_at(c, applied)]
        with pauses.deleting_paused("copy"):
            save(Reason.UPGRADE, timezone.now(), databases.key_prefix(DEFAULT_DB_ALIAS))
        for copy in repeats:
            _remove(copy.folder)


def save(
    reason: Reason,
    now: datetime,
    prefix: str,
    write_database: Callable[[Path], None] = snapshot.write,
) -> Copy:
    """The caller sees to it that no file is deleted meanwhile."""
    root = folder()
    assert root is not None
    root.mkdir(0o700, exist_ok=True)
    spare = SPARE_BYTES if reason == Reason.DAILY else _LEAST_SPARE_BYTES
    database = str(connection.settings_dict["NAME"])
    parts = [path for path in (Path(database), Path(f"{database}-wal")) if path.exists()]
    _require_room(root, sum(path.stat().st_size for path in parts) + spare)
    earlier = [copy.folder / layout.FILES for copy in kept()[:1]]
    final = root / f"{now.astimezone(UTC):{_STAMP}}-{reason}"
    with disk.working_folder(root) as work:
        (draft := work / "copy").mkdir(0o700)
        write_database(draft / layout.DATABASE)
        disk.flush(draft / layout.DATABASE)
        linkable = [stored] if (stored := files.folder()) else []
        for key in files.keys_under(prefix):
            _keep_file(key, draft / layout.FILES / key, [*linkable, *earlier], spare)
        for mail in files.saved_mail():
            if not _link(mail, target := draft / layout.MAIL / mail.name):
                _require_room(root, spare)
                with suppress(FileNotFoundError):
                    shutil.copyfile(mail, target)
        disk.rename(draft, final)
    return Copy(now, reason, (final / layout.DATABASE).stat().st_size, final)


def remove_old(now: datetime) -> None:
    if not (root := folder()):
        return
    staying = set()
    for reason in Reason:
        # One from the far future was made under a wrong clock, and would never grow old.
        young = [c for c in kept() if c.reason == reason and abs(now - c.made_at) < KEPT_FOR]
        staying |= {copy.folder for copy in young[:MOST_OF_A_KIND]}
    going = {copy.folder for copy in kept()} - staying
    for path in root.glob("*"):
        is_half_removed = _NAME.fullmatch(path.name) and not (path / layout.DATABASE).exists()
        if path in going or is_half_removed:
            _remove(path)
    disk.remove_abandoned(root)


def give_up_printed_files(copy: Copy) -> None:
    """Deleting an order then frees its room at once."""
    for key in disk.names_under(copy.folder / layout.FILES):
        if files.can_be_printed_again(key):
            (copy.folder / layout.FILES / key).unlink(missing_ok=True)


def _keep_file(key: str, target: Path, linkable: list[Path], spare: int) -> None:
    """What is in a bucket, or on a disk with no hard links, is copied only if it must be."""
    if any(_link(each / key, target) for each in linkable) or files.can_be_printed_again(key):
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with suppress(storage.FileLost), storage.streamed(key) as (file, size):
        _require_room(target.parent, size + spare)
        with target.open("wb") as copy:
            shutil.copyfileobj(file, copy)


def _link(source: Path, target: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        os.link(source, target)
        return True
    return False


def _require_room(place: Path, wanted: int) -> None:
    if shutil.disk_usage(place).free < wanted:
        raise OSError(f"the disk is too full: it needs {wanted / 1e6:,.0f} MB free in {folder()}")


def _remove(path: Path) -> None:
    # Without its database it no longer counts as a copy, however much else is left.
    (path / layout.DATABASE).unlink(missing_ok=True)
    shutil.rmtree(path, ignore_errors=True)


def _is_at(copy: Copy, migrations: set[tuple[str, str]]) -> bool:
    with suppress(*failures.FAILURES), databases.opened(copy.database) as alias:
        return _migrations_of(alias) == migrations
    return False


def _migrations_of(alias: str) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connections[alias]).applied_migrations())
