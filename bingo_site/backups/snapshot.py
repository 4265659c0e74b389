"""Writes this site's database, as it is at one instant, to a SQLite file. It migrates nothing."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder

from bingo_site.backups import databases, rows


def write(target: Path) -> None:
    if file := databases.own_file():
        # Writers go on meanwhile. Free pages, where erased names can linger, are left out.
        with closing(sqlite3.connect(file, timeout=20)) as database:
            database.execute("VACUUM INTO ?", [str(target)])
    else:
        with databases.opened(target) as alias:
            _convert(alias)


def _convert(target: str) -> None:
    """The tables are those of the migrations that the site has had, which may not be today's."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        loader = databases.migrations_of(DEFAULT_DB_ALIAS, "This site's database")
        applied = [node for node in loader.graph.nodes if node in loader.applied_migrations]
        models = rows.models_of(loader.project_state(applied).apps)
        # Only a migration waits for this lock.
        rows.lock(models, "ACCESS SHARE")
        with connections[target].schema_editor() as editor:
            for model in models:
                # Each model makes the tables of its own many-to-many fields.
                if not model._meta.auto_created:
                    editor.create_model(model)
        call_command("createcachetable", database=target, verbosity=0)
        recorder = MigrationRecorder(connections[target])
        recorder.ensure_schema()
        with transaction.atomic(target):
            for app, name in loader.applied_migrations:
                recorder.record_applied(app, name)
            for model in models:
                rows.copy(model, DEFAULT_DB_ALIAS, target)
