"""Keeps the database of the in-process tests cheap to make, to empty and to fill again."""

import hashlib
import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from django.db import connection, transaction

from tests.harness import ROOT

# Only migrating fills these.
_FIXED_TABLES = {"django_migrations", "django_content_type", "auth_permission"}
_SCHEMA_SOURCES = (
    "games/migrations/*.py",
    "bingo_site/**/migrations/*.py",
    "bingo_site/settings.py",
    "requirements.lock",
)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker, pytestconfig, tmp_path_factory):
    """Migrating takes seconds, so pytest's cache keeps the result until a migration changes."""
    store = getattr(pytestconfig, "cache", None)
    folder = store.mkdir("migrated") if store else tmp_path_factory.mktemp("migrated")
    kept = folder / f"{_schema_digest()}.sqlite3"
    if kept.exists():
        shutil.copyfile(kept, connection.settings_dict["TEST"]["NAME"])
    with django_db_blocker.unblock():
        file = connection.creation.create_test_db(verbosity=0, keepdb=True, serialize=False)
        connection.close()
    if not kept.exists():
        # Another worker must never find half a file.
        Path(shutil.copyfile(file, folder / f"{os.getpid()}.part")).replace(kept)


@pytest.fixture
def transactional_db(django_db_setup, django_db_blocker):
    """Django's own flush would make every permission and content type again after each test."""
    with django_db_blocker.unblock():
        yield
        put_back({})


def all_rows():
    with connection.cursor() as cursor:
        return {table: cursor.execute(f'SELECT * FROM "{table}"').fetchall() for table in _tables()}


def put_back(rows):
    """Leaves the database with just these rows. Ids go on counting, as they do after a flush."""
    with transaction.atomic():
        for table in _tables():
            connection.connection.execute(f'DELETE FROM "{table}"')
        for table, own in rows.items():
            if own:
                insert = f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(own[0]))})'
                connection.connection.executemany(insert, own)


@cache
def _tables():
    return set(connection.introspection.table_names()) - _FIXED_TABLES


def _schema_digest():
    files = sorted(file for pattern in _SCHEMA_SOURCES for file in ROOT.glob(pattern))
    return hashlib.sha256(b"".join(f.name.encode() + f.read_bytes() for f in files)).hexdigest()
