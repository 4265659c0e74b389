"""Turns something that has happened into a delivery for each of the account's webhooks."""

import json
from datetime import datetime

from django.utils.module_loading import import_string

from games.jobs import dispatch
from games.models import Delivery, Order, Webhook
from games.webhooks import retries

# A body's `data` is the API's own answer. Its schema goes by name, since the API lies above this.
_SCHEMAS = {
    "order.ready": "games.orders.api.OrderOut",
    "order.failed": "games.orders.api.OrderOut",
    "prize.awarded": "games.live.api.results.AwardOut",
    Delivery.TEST: "games.webhooks.api.WebhookOut",
}


def is_anyone_listening(workspace: int) -> bool:
    return Webhook.objects.filter(workspace=workspace, enabled=True).exists()


def report(type: str, order: Order, now: datetime, about: object = None) -> None:
    """Call this in the transaction that makes the change, after its other locks are taken.

    The body describes `about`, or else the order. The deliveries are deleted with the order.
    """
    listening = Webhook.objects.filter(workspace=order.workspace_id, enabled=True).order_by("pk")
    # Without the lock, a webhook that was deleted just now would fail the order's commit.
    if webhooks := list(listening.select_for_update(no_key=True)):
        body = body_of(type, about or order, now)
        for webhook in webhooks:
            queue(webhook, type, body, now, order)


def queue(
    webhook: Webhook, type: str, body: str, now: datetime, order: Order | None = None
) -> Delivery:
    delivery = webhook.deliveries.create(
        order=order,
        type=type,
        body=body,
        state=Delivery.State.QUEUED,
        created_at=now,
        claimable_at=now if type == Delivery.TEST else retries.first_attempt_at(webhook, now),
    )
    dispatch.announce(Delivery)
    return delivery


def body_of(type: str, about: object, now: datetime) -> str:
    from ninja.responses import NinjaJSONEncoder

    data = import_string(_SCHEMAS[type]).from_orm(about).model_dump()
    return json.dumps({"type": type, "timestamp": now, "data": data}, cls=NinjaJSONEncoder)
