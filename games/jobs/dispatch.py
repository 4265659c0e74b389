"""Wake a worker. Tasks go by name, so that `games` does not import `workers`."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from kombu import Connection

from games.models import Job, Mail, Step

# Messages outlast an upgrade, so a released name and its arguments must always be understood.
RUN_STEP, SEND_MAIL, FORECAST = "bingo.run_step", "bingo.send_mail", "bingo.forecast"
_TASKS: dict[type[Job], str] = {Step: RUN_STEP, Mail: SEND_MAIL}

# A job left unclaimed this long may have lost its message. A second message does no harm.
_PRESUMED_LOST_AFTER = timedelta(seconds=20)
_MOST_A_SWEEP = 500

logger = logging.getLogger(__name__)


def announce(model: type[Job], ids: Sequence[int], now: datetime) -> None:
    """Send a message for each job, once the surrounding transaction has committed."""
    if ids:
        model._default_manager.filter(pk__in=ids).update(announced_at=now)
        transaction.on_commit(lambda: publish(_TASKS[model], [{"job_id": id_} for id_ in ids]))


def announce_overdue(now: datetime) -> None:
    """Covers lost messages, lapsed leases and retries whose time has come."""
    unannounced = Q(announced_at=None) | Q(announced_at__lte=now - _PRESUMED_LOST_AFTER)
    for model in _TASKS:
        overdue = model.claimable(now).filter(unannounced).order_by("claimable_at")
        announce(model, list(overdue.values_list("pk", flat=True)[:_MOST_A_SWEEP]), now)


def check_broker() -> None:
    with _connection() as line:
        current_app.amqp.queues[current_app.conf.task_default_queue](line).declare()


def _connection() -> Connection:
    """A fresh one each time: a pooled one would be stale after the broker restarts."""
    return current_app.connection_for_write(transport_options=settings.BINGO_PUBLISH_OPTIONS)


def publish(task: str, messages: Sequence[dict[str, object]]) -> None:
    try:
        with _connection() as line:
            for kwargs in messages:
                current_app.send_task(task, kwargs=kwargs, connection=line, retry=False)
    except Exception as error:
        # Each transport has errors of its own, and none may fail the request: the row is saved.
        logger.warning("The broker took no message (%s); it will be sent again.", error)
