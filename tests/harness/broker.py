"""Plays the worker's part inside the test, so that a test can stop between two messages."""

from contextlib import suppress
from queue import Empty

from django.utils import timezone

from bingo_site.celery import app
from games.jobs import dispatch, leases


def take_messages():
    """Each waiting message, as a function that runs its task."""
    tasks = []
    with app.connection_for_read() as connection:
        for name in app.amqp.queues:
            with (
                connection.SimpleQueue(app.amqp.queues[name], no_ack=True) as queue,
                suppress(Empty),
            ):
                while message := queue.get_nowait():
                    task, kwargs = app.tasks[message.headers["task"]], message.payload[1]
                    tasks.append(lambda task=task, kwargs=kwargs: task.run(**kwargs))
    return tasks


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
