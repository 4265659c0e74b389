"""The record of the mail that orders owe their owners."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import F
from django.utils.translation import gettext as _

from games.models import Mail, Order
from games.orders import dispatch, quotas
from games.refusal import Refusal

_LEASE = timedelta(seconds=30)
_LONGEST_WAIT_SECONDS = 300
# About three days, at the longest wait.
_MAX_DELAYS = 864


def queue(order: Order, now: datetime) -> None:
    mail = order.mails.create(about=order.status, state=Mail.State.QUEUED, claimable_at=now)
    dispatch.announce(Mail, [mail.pk], now)


def resend(order_id: UUID, now: datetime) -> None:
    """Queues a new mail, or cuts short the wait of one that is delayed."""
    with Order.locked(order_id) as order:
        if order.status not in (Order.Status.READY, Order.Status.FAILED):
            raise Refusal("status", _("Only an order that is ready or failed has a mail to send."))
        owed = order.mails.filter(about=order.status, state__in=Mail.ACTIVE).first()
        if owed and (owed.state == Mail.State.RUNNING or owed.claimable_at <= now):
            return
        most = settings.BINGO_RESENDS_AN_HOUR
        quotas.spend(f"resends:{order.owner_id}", most, quotas.HOUR, _("mails an hour"), now)
        if not owed:
            queue(order, now)
        elif Mail.objects.filter(pk=owed.pk, state=Mail.State.QUEUED).update(claimable_at=now):
            dispatch.announce(Mail, [owed.pk], now)


def claim(mail_id: int, now: datetime) -> Mail | None:
    mail = Mail.claimable(now).select_related("order__owner").filter(pk=mail_id).first()
    if mail is None:
        return None
    unchanged = Mail.claimable(now).filter(pk=mail_id, attempt=mail.attempt)
    mail.attempt += 1
    won = unchanged.update(
        state=Mail.State.RUNNING, attempt=mail.attempt, claimable_at=now + _LEASE, announced_at=None
    )
    return mail if won else None


def renew(mail: Mail, progress: float, now: datetime) -> bool:
    return bool(mail.if_still_held().update(claimable_at=now + _LEASE))


def record_unanswered(mail: Mail, error: str, now: datetime) -> None:
    """Every such attempt may have put a copy in the mailbox, so they are not kept up."""
    mail.if_still_held().update(strikes=mail.strikes + 1)
    if mail.strikes + 1 >= Mail.MAX_STRIKES:
        abandon(mail, error)
    else:
        try_later(mail, error, now)


def record_sent(mail: Mail, now: datetime) -> None:
    # Whoever holds the lease by now, the mail is out and must not go again.
    Mail.objects.filter(pk=mail.pk).update(state=Mail.State.DONE, sent_at=now, error="")


def try_later(mail: Mail, error: str, now: datetime) -> None:
    if mail.delays >= _MAX_DELAYS:
        abandon(mail, error)
        return
    wait = timedelta(seconds=min(2**mail.delays, _LONGEST_WAIT_SECONDS))
    mail.if_still_held().update(
        state=Mail.State.QUEUED, claimable_at=now + wait, delays=F("delays") + 1, error=error
    )


def abandon(mail: Mail, error: str) -> None:
    mail.if_still_held().update(state=Mail.State.ABANDONED, error=error)
