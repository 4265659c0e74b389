"""Fills an empty site from a backup or a data folder.

The rows go last and in one transaction, so a site that has any of them has everything.
"""

import io
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
from django.conf import settings
from django.db.models import Model

from bingo_site import data_folder, environment
from bingo_site.backups import databases, disk, failures, files, layout, rows, stopped
from bingo_site.backups.archive import Archive
from bingo_site.backups.inventory import inventory_of
from bingo_site.backups.old_folder import OldFolder
from games.files import former_keys
from games.guests import saved_mail

Source = Archive | OldFolder

# A public site takes no shorter key.
_SHORTEST_KEY = 50
_ADVICE = "No rows were copied. Check the new site's storage, and run this again."


@dataclass(frozen=True)
class Restored:
    rows: dict[type[Model], int]
    bytes: int
    # The rows name these, but neither the source nor this site's storage has them.
    lost: set[str]
    has_another_key: bool


def restore(source: Source, migrate: Callable[[], None]) -> Restored:
    """`migrate` makes this site's tables. It is called only once the source has been checked."""
    temporary = Path(tempfile.gettempdir())
    advice = f"No rows were copied. Run this as its owner, with room in {temporary} or in TMPDIR."
    with failures.reported("read this site's database", "Check DATABASE_URL or BINGO_DATA_DIR."):
        rows.require_no_accounts()
    with failures.reported(f"unpack {source.path}", advice), disk.working_folder(temporary) as work:
        unpacked, database = source.unpack_in(work), work / layout.DATABASE
        databases.require_sound(database, source.path)
        with databases.opened(database) as alias:
            databases.bring_up_to_date(alias, source.path)
            # The mail folder may stay behind, so what it tells must go into the rows.
            saved_mail.recognise(unpacked / layout.MAIL, alias)
            secret = _secret_key_in(unpacked)
            with failures.reported("make this site's tables", "Mend that, and run this again."):
                migrate()
            if secret != settings.SECRET_KEY and _can_adopt(secret):
                stopped.require_stopped()
            # Files go first, since workers take up an order as soon as they see its row.
            size = _store_files(source)
            with failures.reported("store the files", _ADVICE):
                files.put_saved_mail(unpacked / layout.MAIL)
                has_another_key = _keep_secret_key(secret, alias)
                with inventory_of(database, work, source.path) as inventory:
                    inventory.look_in_storage()
                    lost = inventory.missing()
            with rows.replaced_from(alias) as counts:
                source.require_unchanged()
    return Restored(counts, size, lost, has_another_key)


def _store_files(source: Source) -> int:
    with failures.reported("store the files", _ADVICE):
        files.prepare_storage()
    size = 0
    with click.progressbar(
        source.files(), source.file_count, label="Copying files", file=sys.stderr
    ) as each:
        for key, file in each:
            with failures.reported(f"store {key}", _ADVICE):
                size += files.put(key, file)
    return size


def _secret_key_in(folder: Path) -> str:
    """A folder has none if BINGO_SECRET_KEY was set."""
    with suppress(FileNotFoundError):
        return (folder / layout.SECRET_KEY).read_text("utf-8").partition("\n")[0]
    return ""


def _can_adopt(secret: str) -> bool:
    is_ours_to_choose = not environment.text("BINGO_SECRET_KEY")
    return is_ours_to_choose and len(secret) >= _SHORTEST_KEY and secret.isascii()


def _keep_secret_key(secret: str, alias: str) -> bool:
    """Returns whether this site goes on with another key."""
    if secret in ("", settings.SECRET_KEY):
        return False
    if _can_adopt(secret):
        file = data_folder.path_to(layout.SECRET_KEY)
        draft = file.with_suffix(".part")
        draft.touch(0o600)
        draft.write_text(f"{secret}\n")
        disk.flush(draft)
        disk.rename(draft, file)
        return False
    # A site with no prefix has no cards, so it has mailed no guest.
    if prefix := databases.key_prefix(alias):
        files.put(former_keys.storage_key(prefix, secret), io.BytesIO(secret.encode()))
    return True
