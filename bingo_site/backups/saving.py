"""Writes the whole site to one file, while it runs."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from bingo_site.backups import (
    archive,
    databases,
    disk,
    failures,
    files,
    last_backup,
    layout,
    snapshot,
)
from bingo_site.backups.inventory import Inventory, inventory_of
from bingo_site.command_errors import BadInput
from games.files import pauses, storage
from games.models import Installation

_ATTEMPTS = 5
_SITE = "This site's database"


@dataclass(frozen=True)
class Saved:
    files: int
    # The rows name these, but storage had lost them before the backup began.
    lost: set[str]


def back_up(target: Path) -> Saved:
    """Deleting pauses meanwhile, but an older version ignores that, and a pause can lapse.

    So a file that is missing counts as lost only if a later snapshot still names it.
    """
    advice = "No backup was written, and any earlier one is as it was. Mend that, and try again."
    with failures.reported(f"back up to {target}", advice):
        _require_a_site()
        site = _identity()
        _require_replaceable(target, site)
        with pauses.deleting_paused("backup"):
            saved = _write_until_whole(target, site)
    last_backup.record(timezone.now())
    return saved


def _write_until_whole(target: Path, site: str) -> Saved:
    missing: set[str] = set()
    for _ in range(_ATTEMPTS):
        with disk.working_folder(target.parent) as work:
            database, draft = work / layout.DATABASE, work / "backup"
            snapshot.write(database)
            with inventory_of(database, work, _SITE) as inventory:
                inventory.look_in_storage()
                missing_before, missing = missing, inventory.missing()
                if not missing <= missing_before:
                    continue
                if missing and not any(inventory.found()):
                    raise BadInput(
                        "None of this site's files are in storage, so no backup was written. "
                        "Give this command the site's BINGO_S3_BUCKET or BINGO_DATA_DIR."
                    )
                try:
                    count = _write(draft, database, inventory)
                except storage.FileLost:
                    continue
            disk.flush(draft)
            _require_replaceable(target, site)
            disk.rename(draft, target)
            return Saved(count, missing)
    raise BadInput(
        "Files kept being deleted while they were copied, so no backup was written. "
        "Stop the site, and run this again."
    )


def _write(draft: Path, database: Path, inventory: Inventory) -> int:
    count = 0
    with archive.writing(draft, inventory.prefix) as backup:
        backup.add_path(layout.DATABASE, database)
        backup.add_text(layout.SECRET_KEY, f"{settings.SECRET_KEY}\n")
        # Other programs can leave files among ours, under names that a restore would refuse.
        for mail in files.saved_mail():
            if archive.can_hold(name := f"{layout.MAIL}/{mail.name}"):
                with suppress(FileNotFoundError):
                    backup.add_path(name, mail)
        for key in filter(inventory.belongs, inventory.found()):
            if not archive.can_hold(name := f"{layout.FILES}/{key}"):
                continue
            try:
                with storage.streamed(key) as (file, size):
                    backup.add(name, file, size)
                count += 1
            except storage.FileLost:
                if inventory.is_needed(key):
                    raise
    return count


def _identity() -> str:
    """A site chooses its key prefix when it is first asked for it."""
    return databases.key_prefix(DEFAULT_DB_ALIAS) or str(Installation.current())


def _require_a_site() -> None:
    if not databases.migrations_of(DEFAULT_DB_ALIAS, _SITE).applied_migrations:
        place = databases.own_file() or "the database of DATABASE_URL"
        raise BadInput(
            f"There is no site in {place}. Run this as the user that runs the site, "
            "with the same BINGO_DATA_DIR or DATABASE_URL."
        )


def _require_replaceable(target: Path, site: str) -> None:
    if not target.parent.is_dir():
        raise BadInput(f"There is no folder {target.parent}. Make it, or choose another place.")
    if target.is_dir():
        raise BadInput(f"{target} is a folder. Name a file, such as {target / 'bingo.backup'}.")
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if not (target.is_file() and (label := archive.label_of(target))):
        raise BadInput(f"{target} is there already, and is not a backup. Choose another name.")
    # Whoever types `backup` for `restore` on a new machine must not lose their only copy.
    if label.get("site") != site:
        raise BadInput(f"{target} is the backup of another site. Choose another name.")
