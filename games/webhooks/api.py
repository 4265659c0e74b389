import json
from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router, Schema, Status
from ninja.pagination import paginate
from pydantic import Field, StrictBool, model_validator

from games.models import Delivery, Webhook
from games.models.roles import Action
from games.models.webhook import MAX_URL_LENGTH, DeliveryStatus
from games.web import access
from games.web.api.paging import Paging
from games.web.api.schemas import Body, answers, example, without_read_only
from games.web.rules import needs
from games.webhooks import endpoints

router = Router(tags=["Webhooks"])


class WebhookIn(Body):
    model_config = example(url="https://example.org/bingo")

    url: str = Field("", max_length=MAX_URL_LENGTH)
    """A new webhook needs one: a public address that starts with https://."""
    enabled: StrictBool = True

    @model_validator(mode="before")
    @classmethod
    def _drop_what_was_read(cls, body: Any) -> Any:
        return without_read_only(body, NewWebhookOut.model_fields.keys() - cls.model_fields.keys())


class WebhookOut(Schema):
    id: UUID
    url: str
    enabled: bool
    disabled_reason: str | None = Field(description="Why the site switched it off.")
    failing_since: datetime | None = Field(description="Every attempt since then has failed.")
    created_at: datetime

    @staticmethod
    def resolve_disabled_reason(webhook: Webhook) -> str | None:
        return webhook.disabled_reason or None


class NewWebhookOut(WebhookOut):
    secret: str = Field(description="It verifies signatures, and is shown only this once.")


class DeliveryOut(Schema):
    id: UUID = Field(description="The `webhook-id` header of every attempt.")
    type: str = Field(examples=["order.ready"])
    order_id: UUID | None
    status: DeliveryStatus
    attempts: int = Field(validation_alias="attempt")
    http_status: int | None = Field(description="Of the latest attempt, if it was answered.")
    error: str | None
    created_at: datetime
    tried_at: datetime | None
    next_attempt_at: datetime | None
    body: dict[str, Any]

    @staticmethod
    def resolve_error(delivery: Delivery) -> str | None:
        return delivery.error or None

    @staticmethod
    def resolve_body(delivery: Delivery) -> Any:
        return json.loads(delivery.body)


@router.get("webhooks", response=answers({200: list[WebhookOut]}))
@needs(Action.MANAGE)
@paginate(Paging)
def list_webhooks(request: HttpRequest) -> Any:
    return Webhook.of(access.workspace_id(request))


@router.post("webhooks", response=answers({201: NewWebhookOut}, 409))
@needs(Action.MANAGE)
def create_webhook(request: HttpRequest, payload: WebhookIn) -> Status[Webhook]:
    """The address is told whenever an order is ready or has failed, as in Standard Webhooks."""
    return Status(
        201,
        endpoints.add(
            access.workspace_id(request), payload.url, enabled=payload.enabled, by=request.user.pk
        ),
    )


@router.get("webhooks/{uuid:id}", response=answers({200: WebhookOut}))
@needs(Action.MANAGE)
def read_webhook(request: HttpRequest, id: UUID) -> Webhook:
    return access.find(request, Webhook, id)


@router.put(
    "webhooks/{uuid:id}", response=answers({200: WebhookOut}, 409), operation_id="put_webhook"
)
@router.patch("webhooks/{uuid:id}", response=answers({200: WebhookOut}, 409))
@needs(Action.MANAGE)
def update_webhook(request: HttpRequest, id: UUID, payload: WebhookIn) -> Webhook:
    """Changes the fields that are sent, and keeps the others and the secret."""
    webhook = read_webhook(request, id)
    return endpoints.change(webhook, timezone.now(), **payload.changes(), by=request.user.pk)


@router.delete("webhooks/{uuid:id}", response=answers({204: None}, 409))
@needs(Action.MANAGE)
def delete_webhook(request: HttpRequest, id: UUID) -> Status[None]:
    """Its deliveries go too."""
    endpoints.delete(read_webhook(request, id))
    return Status(204, None)


@router.post("webhooks/{uuid:id}/test", response=answers({202: DeliveryOut}, 409, 429))
@needs(Action.MANAGE)
def send_test(request: HttpRequest, id: UUID) -> Status[Delivery]:
    """Queues a message of the type `webhook.test`, which is tried once."""
    return Status(202, endpoints.send_test(read_webhook(request, id), timezone.now()))


@router.get("webhooks/{uuid:id}/deliveries", response=answers({200: list[DeliveryOut]}))
@needs(Action.MANAGE)
@paginate(Paging)
def list_deliveries(request: HttpRequest, id: UUID) -> Any:
    """The newest come first."""
    return read_webhook(request, id).deliveries.all()


@router.post(
    "webhooks/{uuid:id}/deliveries/{uuid:delivery_id}/redeliver",
    response=answers({202: DeliveryOut}, 409, 429),
)
@needs(Action.MANAGE)
def redeliver(request: HttpRequest, id: UUID, delivery_id: UUID) -> Status[Delivery]:
    """Sends the same body again, under the same `webhook-id`."""
    log = read_webhook(request, id).deliveries
    endpoints.redeliver(get_object_or_404(log, pk=delivery_id), timezone.now())
    return Status(202, get_object_or_404(log, pk=delivery_id))
