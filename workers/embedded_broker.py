"""Creates and tidies Celery's SQLite broker, which stands in for Redis on a single machine."""

import sqlite3
from contextlib import closing
from pathlib import Path

from celery import Celery


def create(app: Celery, file: Path) -> None:
    """Makes the tables and queues, which processes starting together would race to do."""
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    with app.connection_for_write() as connection:
        for queue in app.amqp.queues.values():
            queue(connection.default_channel).declare()


def forget_delivered(file: Path) -> None:
    """The transport only hides the messages that it has delivered."""
    with closing(sqlite3.connect(file, timeout=10)) as database, database:
        database.execute("DELETE FROM kombu_message WHERE NOT visible")
