"""Opens the SQLite files that backups hold, whichever version wrote them."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from bingo_site.command_errors import BadInput
from games.models import Installation

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def own_file() -> Path | None:
    """Returns this site's database, unless that is PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


@contextmanager
def opened(file: Path) -> Iterator[str]:
    """Yields an alias for a working copy, which need not survive a power cut."""
    alias = f"copy-{secrets.token_hex(4)}"
    options = {"init_command": "PRAGMA synchronous=OFF"}
    copy = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    # Other threads may be going through the old dictionary.
    connections.settings = connections.settings | {
        alias: connections.configure_settings({"default": copy})["default"]
    }
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        connections.settings = {k: v for k, v in connections.settings.items() if k != alias}


def require_sound(file: Path, name: object) -> None:
    try:
        with closing(sqlite3.connect(file)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            tables = {table for (table,) in database.execute("SELECT name FROM sqlite_master")}
            if "django_migrations" not in tables:
                verdict = "it has no tables of ours"
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        verdict = error
    if verdict != "ok":
        why = " ".join(str(verdict).split())
        raise BadInput(f"The database in {name} is damaged ({why}). Use another backup.")


def is_damage(error: BaseException) -> bool:
    # The low byte of a code is its kind.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def migrations_of(alias: str, name: object) -> MigrationLoader:
    """Refuses a database that a newer version has migrated."""
    loader = MigrationLoader(connections[alias])
    squashed = {old for each in loader.disk_migrations.values() for old in each.replaces}
    if unknown := set(loader.applied_migrations) - set(loader.disk_migrations) - squashed:
        raise BadInput(
            f"{name} is from a newer Bingo Press: it has the migration "
            f"{'.'.join(min(unknown))}. Install that version here, and run this again."
        )
    return loader


def is_behind(alias: str, name: object) -> bool:
    loader = migrations_of(alias, name)
    return not set(loader.graph.nodes) <= set(loader.applied_migrations)


def bring_up_to_date(alias: str, name: object) -> None:
    if is_behind(alias, name):
        call_command("migrate", database=alias, verbosity=0, interactive=False)


def has_accounts(alias: str = DEFAULT_DB_ALIAS) -> bool:
    """It also answers for a database of an older version, or with no tables."""
    users = get_user_model()
    return _has_table(users, alias) and users.objects.using(alias).exists()


def key_prefix(alias: str) -> str:
    """It is empty for a site that has never stored a file."""
    if not _has_table(Installation, alias):
        return ""
    prefix = Installation.objects.using(alias).values_list("key_prefix", flat=True).first()
    return prefix.hex if prefix else ""


def _has_table(model: type[Model], alias: str) -> bool:
    return model._meta.db_table in connections[alias].introspection.table_names()
