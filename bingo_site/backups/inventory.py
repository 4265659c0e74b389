"""Says which stored files belong with a copy of the database. Its lists are on disk."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bingo_site.backups import databases, files
from games.files import storage
from games.models import Event, Order, Picture, Step


class Inventory:
    def __init__(self, lists: sqlite3.Connection, alias: str) -> None:
        self._lists, self._alias = lists, alias
        self.prefix = databases.key_prefix(alias)
        self._pictures = f"{self.prefix}/pictures/"
        lists.execute("CREATE TABLE needed (key PRIMARY KEY) WITHOUT ROWID")
        lists.execute("CREATE TABLE found (key PRIMARY KEY) WITHOUT ROWID")
        steps = Step.objects.using(alias).exclude(key="").values_list("key", flat=True)
        self._add("needed", steps.order_by().iterator())
        # One that nothing uses yet may have its row, and no file.
        for use in Picture._meta.related_objects:
            uses = use.field.model._base_manager.using(alias).exclude(**{use.field.name: None})
            names = uses.order_by().values_list(use.field.name, flat=True).iterator()
            self._add("needed", (self._pictures + name for name in names))

    def is_needed(self, key: str) -> bool:
        return bool(self._lists.execute("SELECT 1 FROM needed WHERE key = ?", [key]).fetchone())

    def belongs(self, key: str) -> bool:
        """Only what is known to be of other rows is left out, so a new kind of file is safe."""
        if self.is_needed(key):
            return True
        if order := storage.order_of(key):
            is_known = Order.objects.using(self._alias).filter(pk=order).exists()
            return is_known and not files.can_be_printed_again(key)
        if key.startswith(self._pictures):
            name = key.removeprefix(self._pictures)
            return Picture.objects.using(self._alias).filter(pk=name).exists()
        return True

    def has_event(self, event_id: str) -> bool:
        return Event.objects.using(self._alias).filter(pk=event_id).exists()

    def look_in_storage(self) -> None:
        self._lists.execute("DELETE FROM found")
        self._add("found", files.keys_under(self.prefix))

    def found(self) -> Iterator[str]:
        return (key for (key,) in self._lists.execute("SELECT key FROM found"))

    def missing(self) -> set[str]:
        absent = "SELECT key FROM needed WHERE key NOT IN (SELECT key FROM found)"
        return {key for (key,) in self._lists.execute(absent)}

    def _add(self, table: str, keys: Iterable[str]) -> None:
        insert = f"INSERT OR IGNORE INTO {table} VALUES (?)"
        self._lists.executemany(insert, ([key] for key in keys))


@contextmanager
def inventory_of(database: Path, work: Path, name: object) -> Iterator[Inventory]:
    """The database stays as it is. If it is of an older version, a copy is migrated."""
    with ExitStack() as stack:
        alias = stack.enter_context(databases.opened(database))
        if databases.is_behind(alias, name):
            copy = shutil.copyfile(database, work / "migrated.sqlite3")
            alias = stack.enter_context(databases.opened(copy))
            databases.bring_up_to_date(alias, name)
        lists = stack.enter_context(closing(sqlite3.connect(work / "inventory.sqlite3")))
        yield Inventory(lists, alias)
