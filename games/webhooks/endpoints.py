"""Makes an owner's changes to webhooks. Lock the workspace first, and the webhook last."""

import base64
import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from games import quotas
from games.core.refusal import Conflict
from games.jobs import dispatch
from games.models import Delivery, Webhook
from games.models.owned import MAX_NAME_LENGTH, JustDeleted
from games.models.workspace import share_of, workspace_locked
from games.webhooks import addresses, notices

MAX_WEBHOOKS = 10
BY_HAND_AN_HOUR = 300

State = Delivery.State


@contextmanager
def locked(webhook: Webhook) -> Iterator[Webhook]:
    """Opens a transaction, and yields the webhook as it is now."""
    with workspace_locked(webhook.workspace_id):
        if (found := Webhook.objects.select_for_update().filter(pk=webhook.pk).first()) is None:
            raise JustDeleted
        yield found


def secret_from(seed: str) -> str:
    return f"whsec_{base64.b64encode(hashlib.sha256(seed.encode()).digest()).decode()}"


def add(
    workspace_id: int, url: str, *, enabled: bool = True, secret: str = "", by: int | None = None
) -> Webhook:
    secret = secret or secret_from(secrets.token_hex())
    webhook = Webhook(workspace_id=workspace_id, enabled=enabled, secret=secret)
    _point_at(webhook, url, by)
    with workspace_locked(workspace_id):
        if (
            Webhook.objects.filter(workspace__in=share_of(workspace_id).workspaces).count()
            >= MAX_WEBHOOKS
        ):
            message = _("An account can have up to %(most)s webhooks. Delete one first.")
            raise Conflict("over_quota", message % {"most": MAX_WEBHOOKS})
        webhook.save(force_insert=True)
    return webhook


def change(
    webhook: Webhook,
    now: datetime,
    *,
    url: str | None = None,
    enabled: bool | None = None,
    by: int | None = None,
) -> Webhook:
    """What is still owed goes to a new address at once."""
    with locked(webhook) as webhook:
        if url is not None and url != webhook.url:
            _point_at(webhook, url, by)
            waiting = webhook.deliveries.filter(state=State.QUEUED)
            dispatch.announce(Delivery, waiting.update(claimable_at=now, delays=0))
        if enabled and not webhook.enabled:
            webhook.enabled, webhook.disabled_reason, webhook.failing_since = True, "", None
            webhook.set_by_id = webhook.set_by_id or by
            # A mail that has not gone yet would no longer be true.
            webhook.mails.all().delete()
        elif enabled is False and webhook.enabled:
            switch_off(webhook)
        webhook.save()
    return webhook


def switch_off(webhook: Webhook, reason: str = "") -> None:
    """Gives up what is owed, which stays in the log. The caller holds the lock, and saves."""
    webhook.enabled, webhook.disabled_reason = False, reason
    owed = webhook.deliveries.filter(state__in=Delivery.ACTIVE)
    owed.filter(error="").update(error=_("The webhook was switched off before this arrived."))
    owed.update(state=State.ABANDONED)


def delete(webhook: Webhook) -> None:
    with suppress(JustDeleted), locked(webhook) as webhook:
        webhook.delete()


def send_test(webhook: Webhook, now: datetime) -> Delivery:
    """A test is tried once. It also goes to a webhook that is off, to see if that is mended."""
    with locked(webhook) as webhook:
        if owed := webhook.deliveries.filter(type=Delivery.TEST, state__in=Delivery.ACTIVE).first():
            return owed
        _spend(webhook, now)
        body = notices.body_of(Delivery.TEST, webhook, now)
        return notices.queue(webhook, Delivery.TEST, body, now)


def redeliver(delivery: Delivery, now: datetime) -> None:
    """Sends the same message again, or cuts short the wait of one that is delayed."""
    with locked(delivery.webhook) as webhook:
        row = webhook.deliveries.filter(pk=delivery.pk)
        if (found := row.first()) is None:
            raise JustDeleted
        if not webhook.enabled and found.type != Delivery.TEST:
            raise Conflict("switched_off", _("This webhook is switched off. Switch it on first."))
        if found.state == State.RUNNING or (found.state == State.QUEUED and not found.error):
            return
        _spend(webhook, now)
        row.update(state=State.QUEUED, claimable_at=now, delays=0, error="", http_status=None)
        dispatch.announce(Delivery)


def _point_at(webhook: Webhook, url: str, by: int | None) -> None:
    webhook.set_by_id = by
    webhook.url, webhook.failing_since = addresses.checked(url), None
    webhook.name = (urlsplit(webhook.url).hostname or "")[:MAX_NAME_LENGTH]


def _spend(webhook: Webhook, now: datetime) -> None:
    what = _("tests and redeliveries an hour")
    quotas.spend(
        quotas.key_of("deliveries", webhook.workspace_id), BY_HAND_AN_HOUR, quotas.HOUR, what, now
    )
