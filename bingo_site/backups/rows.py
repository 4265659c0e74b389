"""Copies rows from one database to another, ids and all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.apps import apps
from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db import Error as DatabaseError
from django.db.models import Model

from bingo_site import data_folder
from bingo_site.backups import databases, failures, ids
from bingo_site.command_errors import BadInput

# One row can hold a whole list.
_ROWS_A_BATCH = 50
_ADVICE = "No rows were copied. Mend that, and run this again."


def models_of(registry: Apps) -> list[type[Model]]:
    models = registry.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def lock(models: Sequence[type[Model]], mode: str) -> None:
    """On SQLite a transaction has the whole database already."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(_table, models))} IN {mode} MODE")


def require_no_accounts() -> None:
    if databases.has_accounts():
        file = databases.own_file()
        remedy = (
            f"rename {file.parent} while the site is stopped, or set BINGO_DATA_DIR to a new folder"
            if file and file.parent == data_folder.location()
            else "point DATABASE_URL at an empty database"
        )
        raise BadInput(
            "This site already has accounts, and two sites cannot be merged. "
            f"Unless this is done already, {remedy}."
        )


@contextmanager
def replaced_from(source: str) -> Iterator[dict[type[Model], int]]:
    """Replaces all rows with those of `source`, yields each model's count, and then commits.

    What the new site made for itself goes: its key prefix, content types and permissions.
    Foreign keys are checked at the commit, so the order of the tables does not matter.
    """
    models = models_of(apps)
    with failures.reported("copy the rows", _ADVICE), transaction.atomic():
        # The new site may be running, and someone may be signing up.
        lock(models, "EXCLUSIVE")
        require_no_accounts()
        counts = {}
        for model in models:
            with failures.reported(f"copy the table {model._meta.db_table}", _ADVICE):
                with connection.cursor() as cursor:
                    cursor.execute(f"DELETE FROM {_table(model)}")
                counts[model] = copy(model, source, DEFAULT_DB_ALIAS)
        yield counts


def copy(model: type[Model], source: str, target: str) -> int:
    """Copies a model's rows, reads them back, and returns their count.

    It uses plain SQL, since saving would restamp `auto_now` fields and fixtures cut microseconds.
    """
    database = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {_table(model)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    table = model._base_manager.order_by("pk").values_list("pk", *(f.attname for f in fields))
    # It asks page by page, since PostgreSQL would send a whole table at once.
    rest, count = table.using(source), 0
    while batch := {row[0]: row[1:] for row in rest[:_ROWS_A_BATCH]}:
        prepared = [
            [f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)]
            for row in batch.values()
        ]
        with database.cursor() as cursor:
            cursor.executemany(insert, prepared)
        if {row[0]: row[1:] for row in table.using(target).filter(pk__in=batch)} != batch:
            raise DatabaseError("its rows read back differently")
        rest, count = table.using(source).filter(pk__gt=next(reversed(batch))), count + len(batch)
    ids.carry_on(model, source, target)
    return count


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
