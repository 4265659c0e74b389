"""Decides when a webhook is tried again, as Standard Webhooks recommends."""

import random
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db.models import F, Max

from games.jobs import leases
from games.models import Delivery, Webhook

LONGEST_ASKED_WAIT = timedelta(days=1)

_OVERLOADED = {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT}
# One message alone may bring such an answer, so the others do not share all of its wait.
_LONGEST_UNASKED_PAUSE = timedelta(minutes=1)
# These spread out what failed together. A wait that was asked for is never cut short.
_OWN_JITTER, _ASKED_JITTER = (0.8, 1.0), (1.0, 1.1)


def postpone(delivery: Delivery, status: int | None, asked_wait: timedelta, now: datetime) -> None:
    """Queues it again, and holds back the webhook's other messages if the answer calls for that."""
    doubled = min(2**delivery.delays, Delivery.LONGEST_WAIT.total_seconds())
    wait = max(
        timedelta(seconds=doubled * random.uniform(*_OWN_JITTER)),
        min(asked_wait * random.uniform(*_ASKED_JITTER), LONGEST_ASKED_WAIT),
    )
    # A long wait counts as several, so that Retry-After cannot keep a message for months.
    delays = max(1, wait // Delivery.LONGEST_WAIT)
    leases.requeue(delivery, now + wait, delays=F("delays") + delays)
    if asked_wait or status in _OVERLOADED:
        until = now + (asked_wait or min(wait, _LONGEST_UNASKED_PAUSE))
        waiting = delivery.webhook.deliveries.filter(state=Delivery.State.QUEUED)
        waiting.filter(claimable_at__lt=until).exclude(type=Delivery.TEST).update(
            claimable_at=until
        )


def first_attempt_at(webhook: Webhook, now: datetime) -> datetime:
    """A new message waits with any that was turned away by the receiver's rate limit."""
    if webhook.failing_since is None:
        return now
    turned_away = webhook.deliveries.filter(
        state=Delivery.State.QUEUED, http_status=HTTPStatus.TOO_MANY_REQUESTS, claimable_at__gt=now
    )
    return turned_away.aggregate(latest=Max("claimable_at"))["latest"] or now
