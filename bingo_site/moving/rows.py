"""Copies the rows of every model into this site's database, ids and all."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management.color import no_style
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Model

from bingo_site.command_errors import BadInput

_ROWS_A_BATCH = 200


def require_no_accounts() -> None:
    if get_user_model().objects.exists():
        raise BadInput(
            "The new database already has accounts, and two sites cannot be merged. "
            "Unless the move is already done, point DATABASE_URL at an empty database."
        )


@contextmanager
def replaced_from(source: str) -> Iterator[dict[type[Model], int]]:
    """Replaces all rows with those of `source`, yields each model's count, and then commits.

    What the new site made for itself goes: its key prefix, content types and permissions.
    Foreign keys are checked at the commit, so the order of the tables does not matter.
    """
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    with _report_database_errors("the rows"), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # The new site may be running, and someone may be signing up.
            cursor.execute(f"LOCK TABLE {', '.join(map(_table, models))} IN EXCLUSIVE MODE")
        require_no_accounts()
        counts = {}
        for model in models:
            with _report_database_errors(f"the table {model._meta.db_table}"):
                cursor.execute(f"DELETE FROM {_table(model)}")
                counts[model] = _copy(model, source)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        yield counts


def _copy(model: type[Model], source: str) -> int:
    """Copies a model's rows, and returns their count.

    It uses plain SQL, since saving would restamp `auto_now` fields and fixtures cut microseconds.
    """
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {_table(model)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    table = model._base_manager.order_by("pk").values_list("pk", *(f.attname for f in fields))
    rows, count = table.using(source).iterator(_ROWS_A_BATCH), 0
    while batch := {row[0]: row[1:] for row in islice(rows, _ROWS_A_BATCH)}:
        prepared = [
            [f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)]
            for row in batch.values()
        ]
        with connection.cursor() as cursor:
            cursor.executemany(insert, prepared)
        if {row[0]: row[1:] for row in table.filter(pk__in=batch)} != batch:
            raise DatabaseError("its rows read back differently")
        count += len(batch)
    return count


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


@contextmanager
def _report_database_errors(what: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        why = str(error).partition("\n")[0]
        raise BadInput(
            f"Cannot copy {what} ({why}). No rows were moved. Mend that, and run this again."
        ) from None
