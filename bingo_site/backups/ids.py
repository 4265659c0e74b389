"""Carries over the counters of ids. A link that names a deleted row must never find a new one."""

from django.db import connections
from django.db.models import Max, Model

_SEQUENCE = "pg_get_serial_sequence(quote_ident(%s), %s)"


def carry_on(model: type[Model], source: str, target: str) -> None:
    if not (field := model._meta.auto_field):
        return
    table, column = model._meta.db_table, str(field.column)
    highest = model._base_manager.using(target).aggregate(id=Max("pk"))["id"] or 0
    if not (last := max(highest, _last_given(source, table, column))):
        return
    with connections[target].cursor() as cursor:
        if connections[target].vendor == "postgresql":
            cursor.execute(f"SELECT setval({_SEQUENCE}, %s)", [table, column, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _last_given(alias: str, table: str, column: str) -> int:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "postgresql":
            cursor.execute(f"SELECT pg_sequence_last_value({_SEQUENCE})", [table, column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return int(cursor.fetchone()[0] or 0)
