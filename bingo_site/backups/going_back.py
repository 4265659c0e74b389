"""Takes a stopped SQLite site back to one of its kept copies.

The database is swapped in one step. Files are added before that and removed after it, so the site
is whole wherever this is killed.
"""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from bingo_site.backups import copies, databases, disk, failures, files, layout, stopped
from bingo_site.backups.inventory import Inventory, inventory_of
from games.files import storage

# A guest's saved mail is named after its event.
_EVENT_OF_MAIL = re.compile(r".*\.([0-9a-f]{32})\.eml")


def go_back(copy: copies.Copy) -> None:
    """The copy is not migrated here, so that the version which made it can run it again."""
    file = databases.own_file()
    assert file is not None
    advice = "The site is whole. Mend that, and run this again."
    with failures.reported("go back", advice), disk.working_folder(copy.folder.parent) as work:
        chosen = shutil.copyfile(copy.database, work / layout.DATABASE)
        databases.require_sound(chosen, copy.folder)
        with inventory_of(copy.database, work, copy.folder) as inventory:
            with stopped.kept_stopped(file) as current:
                write = partial(_save_current, current, file)
                copies.save(copies.Reason.GOING_BACK, timezone.now(), inventory.prefix, write)
                _put_files_back(copy, inventory)
                _carry_over(current, chosen)
                disk.flush(chosen)
            # Closing has emptied the log, unless the database is damaged.
            for ending in ("-wal", "-shm"):
                Path(f"{file}{ending}").unlink(missing_ok=True)
            disk.rename(chosen, file)
            _remove_newer_files(inventory)


def _save_current(current: sqlite3.Connection, file: Path, target: Path) -> None:
    try:
        current.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        if not databases.is_damage(error):
            raise
        # Someone may still get rows out of it.
        shutil.copyfile(file, target)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{file}-wal", f"{target}-wal")


def _put_files_back(copy: copies.Copy, inventory: Inventory) -> None:
    for key in filter(inventory.belongs, disk.names_under(copy.folder / layout.FILES)):
        with (copy.folder / layout.FILES / key).open("rb") as file:
            files.put(key, file)
    files.put_saved_mail(copy.folder / layout.MAIL)


def _carry_over(current: sqlite3.Connection, chosen: Path) -> None:
    """Ids that were given since stay used. The cache knows when the last backup was made."""
    try:
        counters = current.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
        cached = current.execute(f"SELECT * FROM {_cache_table()}").fetchall()
    except sqlite3.Error:
        # The database is damaged or gone, which is a good reason to go back.
        counters, cached = [], []
    with closing(sqlite3.connect(chosen)) as database, database:
        for table, last in counters:
            (own,) = database.execute(
                "SELECT max(seq) FROM sqlite_sequence WHERE name = ?", [table]
            ).fetchone()
            database.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            database.execute(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", [table, max(last, own or 0)]
            )
        database.execute(f"DELETE FROM {_cache_table()}")
        database.executemany(f"INSERT INTO {_cache_table()} VALUES (?, ?, ?)", cached)


def _remove_newer_files(inventory: Inventory) -> None:
    """No row would ever erase them. The copy that was just saved has them, for an undo."""
    inventory.look_in_storage()
    for key in inventory.found():
        if not inventory.belongs(key):
            storage.delete(key)
    for mail in files.saved_mail():
        if (event := _EVENT_OF_MAIL.fullmatch(mail.name)) and not inventory.has_event(event[1]):
            mail.unlink()


def _cache_table() -> str:
    return str(settings.CACHES["default"]["LOCATION"])
