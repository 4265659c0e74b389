"""Gets a process ready to use Django."""

import gc
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial

import django
from django.conf import settings
from django.core.files.storage import storages
from django.core.management import call_command, execute_from_command_line
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection, connections

from bingo_site.command_errors import BadInput
from bingo_site.environment import BadSetting

# Any number will do, so long as every process uses the same.
_MIGRATION_LOCK = 0xB1260

logger = logging.getLogger(__name__)


def load_django() -> None:
    _choose_settings()
    with garbage_collection_skipped():
        django.setup()


@contextmanager
def garbage_collection_skipped() -> Iterator[None]:
    """What loads here lives as long as the process, so searching it for garbage wastes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def manage(argv: list[str]) -> None:
    _choose_settings()
    # Django loads itself here, after reading --settings. Rarer searches for garbage speed that up.
    gc.set_threshold(100_000)
    execute_from_command_line(argv)


def require_database() -> None:
    try:
        with _faults_explained():
            connection.ensure_connection()
    except OperationalError as error:
        why = str(error).partition("\n")[0]
        raise BadSetting("DATABASE_URL", f"a database that can be reached ({why})") from None


@contextmanager
def _faults_explained() -> Iterator[None]:
    from bingo_site.backups import databases
    from games.files.full_disk import is_disk_full

    try:
        yield
    except DatabaseError as error:
        if is_disk_full(error):
            raise BadInput("The database's disk is full. Make room, and run this again.") from None
        if not databases.is_damage(error.__cause__ or error):
            raise
        raise BadInput(
            f"{databases.own_file()} is damaged ({error}). "
            "Run `bingo go-back` to return to a recent copy, or restore a backup."
        ) from None


def migrate() -> None:
    """Migrates the database, safely even when several web processes start at once."""
    from games.guests import saved_mail

    require_database()
    lock = _migration_lock() if connection.vendor == "postgresql" else nullcontext()
    with closing(connection), lock, _faults_explained():
        call_command("migrate", verbosity=0, interactive=False)
        saved_mail.recognise(settings.BINGO_SAVED_MAIL)


@contextmanager
def _migration_lock() -> Iterator[None]:
    """A transaction holds the lock, since behind PgBouncer a session is not ours to keep.

    It has a connection of its own, so that each migration still commits by itself.
    """
    from bingo_site.postgresql.base import IDLE_TIMEOUT

    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            # Processes that waited inside the database could use up the pool that migrating needs.
            while True:
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
                if cursor.fetchone() == (True,):
                    break
                holder.rollback()
                time.sleep(0.2)
            cursor.execute(f"SET LOCAL {IDLE_TIMEOUT} = 0")
        yield


def warn_of_unreachable_parts() -> None:
    """It only warns, since a wrong address looks just like an outage, which a worker waits out."""
    load_django()
    probes: dict[str, Callable[[], object]] = {"DATABASE_URL": connection.ensure_connection}
    if "downloads" in settings.STORAGES:
        # A client of its own, since pool processes must inherit no open connection.
        bucket = storages.create_storage(settings.STORAGES["default"])
        probes["BINGO_S3_BUCKET, BINGO_S3_ENDPOINT_URL, AWS_REGION and the AWS keys"] = partial(
            bucket.listdir, ""
        )
    for names, probe in probes.items():
        try:
            probe()
        except Exception as error:
            why = str(error).partition("\n")[0]
            logger.warning("Work will wait (%s). Unless this is an outage, check %s.", why, names)
    connection.close()


def keep_daily_copies() -> None:
    from bingo_site.backups import daily

    if connection.vendor == "sqlite":
        daily.start()


def create_broker() -> None:
    from bingo_site.celery import app
    from workers import embedded_broker

    if settings.BINGO_BROKER_FILE:
        embedded_broker.create(app, settings.BINGO_BROKER_FILE)


def _choose_settings() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "bingo_site.settings"
