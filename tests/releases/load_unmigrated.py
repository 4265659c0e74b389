"""Fills DATABASE_URL from a release's SQLite file, in that release's own tables."""

import sys

from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from bingo_site import startup


def load(file):
    old = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings["old"] = connections.configure_settings({"default": old})["default"]
    latest = dict(sorted(MigrationLoader(connections["old"]).applied_migrations))
    executor = MigrationExecutor(connection)
    # The release stopped part of the way through what is now squashed.
    executor.loader = MigrationLoader(connection, replace_migrations=False)
    models = executor.migrate(list(latest.items())).apps.get_models(True)
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            for row in model.objects.using("old"):
                # A raw save keeps the stored time of creation.
                row.save_base(raw=True, force_insert=True, using="default")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


if __name__ == "__main__":
    startup.load_django()
    load(sys.argv[1])
