"""Plays the worker's part inside the test, so that a test can stop between two messages."""

import json
import sqlite3
from base64 import b64decode
from contextlib import closing
from functools import partial

from django.conf import settings
from django.utils import timezone
from kombu.utils.json import loads

from bingo_site.celery import app
from games.jobs import dispatch, leases

_TAKE = """DELETE FROM kombu_message
RETURNING (SELECT name FROM kombu_queue WHERE id = queue_id), id, visible, payload"""


def take_messages():
    """Each waiting message, as a function that runs its task.

    It reads the broker's file itself, since Kombu takes milliseconds to find a queue empty.
    """
    with closing(sqlite3.connect(settings.BINGO_BROKER_FILE, timeout=20)) as broker, broker:
        broker.execute("PRAGMA synchronous=OFF")
        rows = sorted(broker.execute(_TAKE))
    waiting = [json.loads(payload) for _, _, is_waiting, payload in rows if is_waiting]
    return [
        partial(app.tasks[each["headers"]["task"]].run, **loads(b64decode(each["body"]))[1])
        for each in waiting
    ]


def lose_messages():
    take_messages()


def deliver_waiting():
    tasks = take_messages()
    for task in tasks:
        task()
    return len(tasks)


def deliver_all():
    while deliver_waiting():
        pass


def recover():
    """Does what a worker's clock does once it has run steadily for a while."""
    for model in dispatch.TASKS:
        leases.requeue_lapsed(model, timezone.now())
        dispatch.announce_backlog(model, timezone.now())
