"""Getting a process ready to use Django."""

import os
from contextlib import ExitStack

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line
from django.db import OperationalError, connection

from bingo_site.environment import BadSetting

# Any number will do, so long as every process uses the same.
_MIGRATION_LOCK = 0xB1260


def load_django() -> None:
    _choose_settings()
    django.setup()


def manage(argv: list[str]) -> None:
    _choose_settings()
    execute_from_command_line(argv)


def migrate() -> None:
    """Safe when several web processes start at once."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        why = str(error).partition("\n")[0]
        raise BadSetting("DATABASE_URL", f"a database that can be reached ({why})") from None
    with ExitStack() as held:
        held.callback(connection.close)
        if connection.vendor == "postgresql":
            held.enter_context(connection.cursor()).execute(
                "SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK]
            )
        call_command("migrate", verbosity=0, interactive=False)


def create_broker() -> None:
    from bingo_site.celery import app
    from workers import embedded_broker

    if settings.BINGO_BROKER_FILE:
        embedded_broker.create(app, settings.BINGO_BROKER_FILE)


def _choose_settings() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "bingo_site.settings"
