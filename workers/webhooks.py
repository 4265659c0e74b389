"""Sends the deliveries that are owed to webhooks."""

import logging
from functools import partial

from django.utils import timezone

from games.models import Delivery
from games.webhooks import deliveries
from workers.lease_keeper import LeaseKeeper, stopping
from workers.outages import retry_while_database_is_down
from workers.slots import Slots

logger = logging.getLogger(__name__)

_slots = Slots(Delivery.slots())


def deliver_waiting() -> None:
    with _slots.one() as is_mine:
        while is_mine and not stopping.is_set():
            if (delivery := deliveries.claim_next(timezone.now())) is None:
                return
            # The lease is kept until the outcome is recorded, or the message would go again.
            with LeaseKeeper(delivery):
                _deliver(delivery)


def _deliver(delivery: Delivery) -> None:
    # Most sites have no webhook, and need not wait for the HTTP libraries to load.
    from workers import webhook_request

    outcome = webhook_request.send(delivery)
    # The address stays out of the log, since it may hold a secret.
    logger.info("webhook=%s %s: %s", delivery.webhook_id, delivery, outcome.error or "delivered")
    retry_while_database_is_down(partial(deliveries.record, delivery, outcome, timezone.now()))
