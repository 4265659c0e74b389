"""Records the mail that orders owe those who placed them."""

from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from games import quotas
from games.core.refusal import Conflict
from games.jobs import dispatch, leases
from games.models import Mail, Order

_MOST_UNANSWERED = 2


def queue(order: Order, now: datetime) -> None:
    order.mails.create(about=order.status, state=Mail.State.QUEUED, claimable_at=now)
    dispatch.announce(Mail)


def current_mail(order: Order) -> Mail | None:
    """Returns the latest mail, if it is about the status that the order has now."""
    mails = [] if order.in_flight else list(order.mails.all())
    return mails[-1] if mails and mails[-1].about == order.status else None


def resend(order_id: UUID, now: datetime) -> None:
    """Queues a new mail, or cuts short the wait of one that is delayed."""
    with Order.locked(order_id) as order:
        if order.status not in (Order.Status.READY, Order.Status.FAILED):
            raise Conflict(
                "no_mail", _("Only an order that is ready or failed has a mail to send.")
            )
        owed = order.mails.filter(about=order.status, state__in=Mail.ACTIVE).first()
        if owed and (owed.state == Mail.State.RUNNING or owed.claimable_at <= now):
            return
        spend_resend(order.workspace_id, now)
        if not owed:
            queue(order, now)
        elif Mail.objects.filter(pk=owed.pk, state=Mail.State.QUEUED).update(claimable_at=now):
            dispatch.announce(Mail)


def spend_resend(workspace_id: int, now: datetime) -> None:
    """Counts a mail that an organiser has asked to be sent to themselves or a colleague."""
    most = settings.BINGO_RESENDS_AN_HOUR
    quotas.spend(quotas.key_of("resends", workspace_id), most, quotas.HOUR, _("mails an hour"), now)


def claim_next(now: datetime) -> Mail | None:
    return leases.claim(Mail.claimable(now).order_by("claimable_at", "pk"), now)


def record_sent(mail: Mail, now: datetime) -> None:
    # Whoever holds the lease by now, the mail is out and must not go again.
    Mail.objects.filter(pk=mail.pk).update(
        state=Mail.State.DONE, sent_at=now, error="", only_saved=bool(settings.BINGO_MAIL_FOLDER)
    )


def record_failure(mail: Mail, error: str, now: datetime, *, unanswered: bool) -> None:
    """An unanswered attempt may have put a copy in the mailbox, so those are not kept up."""
    count = mail.unanswered + unanswered
    if count >= _MOST_UNANSWERED or mail.delays >= Mail.MAX_DELAYS:
        leases.abandon(mail, error=error, unanswered=count)
    else:
        leases.postpone(mail, now, error=error, unanswered=count)
