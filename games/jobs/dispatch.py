"""Wakes workers. A message says only that there is work, and the worker chooses which.

Tasks go by name, so that `games` does not import `workers`.
"""

import logging
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from kombu import Connection
from kombu.pools import producers

from games.models import Delivery, Invitation, Job, Mail, PhotoJob, Step

RUN_STEP, SEND_MAIL = "bingo.run_step", "bingo.send_mail"
SEND_INVITATIONS = "bingo.send_invitations"
FORECAST, SWEEP = "bingo.forecast", "bingo.sweep"
DELIVER_WEBHOOKS, PREPARE_PHOTOS = "bingo.deliver_webhooks", "bingo.prepare_photos"
ORDERS_QUEUE, MAIL_QUEUE, SWEEP_QUEUE = "orders", "mail", "sweep"
QUEUES = {
    RUN_STEP: ORDERS_QUEUE,
    FORECAST: ORDERS_QUEUE,
    PREPARE_PHOTOS: ORDERS_QUEUE,
    SEND_MAIL: MAIL_QUEUE,
    SEND_INVITATIONS: MAIL_QUEUE,
    DELIVER_WEBHOOKS: MAIL_QUEUE,
    SWEEP: SWEEP_QUEUE,
}
TASKS: dict[type[Job], str] = {
    Step: RUN_STEP,
    PhotoJob: PREPARE_PHOTOS,
    Mail: SEND_MAIL,
    Invitation: SEND_INVITATIONS,
    Delivery: DELIVER_WEBHOOKS,
}

_WAIT_FOR_A_CONNECTION_SECONDS = 0.4

logger = logging.getLogger(__name__)


def prepare() -> None:
    """Loads what sending needs, so that the first orders do not wait for it. It sends nothing."""
    current_app.amqp.router.route({}, RUN_STEP)
    current_app.AsyncResult("")
    _connection().release()


def announce(model: type[Job], jobs: int = 1) -> None:
    """Sends a message for each job that has been queued, once the transaction has committed."""
    if jobs:
        transaction.on_commit(lambda: publish(TASKS[model], [{}] * min(jobs, model.MOST_MESSAGES)))


def announce_backlog(model: type[Job], now: datetime) -> None:
    """Makes up for lost messages, lapsed leases and retries whose time has come."""
    if jobs := len(model.claimable(now).values_list("pk").order_by()[: model.MOST_MESSAGES]):
        replenish(TASKS[model], jobs)


def replenish(task: str, messages: int) -> None:
    """Sends only as many messages as the task's queue lacks, so that it never fills up."""
    try:
        missing = messages - waiting_in(QUEUES[task])
    except Exception as error:
        logger.warning("The broker cannot be reached (%s), so work waits.", error)
    else:
        publish(task, [{}] * missing)


def waiting_in(queue: str) -> int:
    with _connection() as broker:
        declared: Any = current_app.amqp.queues[queue](broker).queue_declare()
        return int(declared.message_count)


def check_broker() -> None:
    waiting_in(ORDERS_QUEUE)


def publish(task: str, messages: Sequence[dict[str, object]]) -> None:
    try:
        pool = producers[_connection()]
        with pool.acquire(block=True, timeout=_WAIT_FOR_A_CONNECTION_SECONDS) as producer:
            for kwargs in messages:
                current_app.send_task(task, kwargs=kwargs, producer=producer, retry=False)
    except Exception as error:
        # Each transport has errors of its own, and none may fail the request: the row is saved.
        logger.warning("The broker took no message (%s); it will be sent again.", error)


def _connection() -> Connection:
    return current_app.connection_for_write(transport_options=settings.BINGO_PUBLISH_OPTIONS)
