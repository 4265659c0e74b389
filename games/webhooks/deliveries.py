"""Decides which delivery goes next, and what an attempt's outcome leads to."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.jobs import dispatch, leases
from games.models import Delivery, Mail, Webhook
from games.models.workspace import workspace_locked
from games.webhooks import endpoints, retries

KEPT_FOR = timedelta(days=30)
_PATIENCE = timedelta(days=3)


@dataclass(frozen=True)
class Outcome:
    http_status: int | None = None
    # This is blank if the message was taken.
    error: str = ""
    # The answer's Retry-After asked for this.
    asked_wait: timedelta = timedelta()


def claim_next(now: datetime) -> Delivery | None:
    """Webhooks take turns, and those that work go before those that fail."""
    while workspace_id := _in_turn(now).values_list("webhook__workspace", flat=True).first():
        # Under the workspace's lock, two workers cannot both find that a webhook is free.
        with suppress(Conflict), workspace_locked(workspace_id):
            if delivery := leases.claim(_in_turn(now).filter(webhook__workspace=workspace_id), now):
                # This also loads the webhook, while nobody can delete it.
                Webhook.objects.filter(pk=delivery.webhook.pk).update(tried_at=now)
                return delivery
    return None


def _in_turn(now: datetime) -> QuerySet[Delivery]:
    queue = Delivery.claimable(now).alias(is_failing=Q(webhook__failing_since__isnull=False))
    return queue.order_by(
        "is_failing", F("webhook__tried_at").asc(nulls_first=True), "claimable_at", "created_at"
    )


def record(delivery: Delivery, outcome: Outcome, now: datetime) -> None:
    """Nothing is left to record if the webhook or its account has been deleted."""
    facts = {"http_status": outcome.http_status, "error": outcome.error, "tried_at": now}
    with suppress(Conflict), endpoints.locked(delivery.webhook) as webhook:
        if not outcome.error:
            # Whoever holds the lease by now, the message has arrived.
            webhook.deliveries.filter(pk=delivery.pk).update(state=Delivery.State.DONE, **facts)
            webhook.failing_since = None
        elif webhook.url != delivery.webhook.url:
            leases.requeue(delivery, now, delays=0)
        elif delivery.type == Delivery.TEST:
            leases.abandon(delivery, **facts)
        elif delivery.if_still_held().update(**facts):
            _retry_or_give_up(delivery, webhook, outcome, now)
        webhook.save()


def _retry_or_give_up(
    delivery: Delivery, webhook: Webhook, outcome: Outcome, now: datetime
) -> None:
    since = webhook.failing_since = webhook.failing_since or now
    if outcome.http_status == HTTPStatus.GONE:
        _switch_off(webhook, _("It answered 410 Gone, which asks for no more messages."), now)
    elif now - max(since, delivery.created_at) >= _PATIENCE:
        _switch_off(webhook, f"{_('Every attempt failed for three days.')} {outcome.error}", now)
    elif delivery.delays < Delivery.MAX_DELAYS:
        retries.postpone(delivery, outcome.http_status, outcome.asked_wait, now)
    else:
        leases.abandon(delivery)


def _switch_off(webhook: Webhook, reason: str, now: datetime) -> None:
    endpoints.switch_off(webhook, reason)
    webhook.mails.create(state=Mail.State.QUEUED, claimable_at=now)
    dispatch.announce(Mail)


def forget_old(now: datetime) -> None:
    old = Delivery.objects.filter(created_at__lt=now - KEPT_FOR)
    old.exclude(state__in=Delivery.ACTIVE).delete()
