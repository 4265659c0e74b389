"""Sends the mail that is owed about an order, a webhook, a team or a reservation."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.core.reach import Reach
from games.guests import saved_mail
from games.jobs import leases
from games.models import Mail
from games.orders import lost_files, mailing
from games.orders.links import Link
from games.sales.reservations import confirmation_mail
from games.web.links import absolute, for_the_room, room_reach
from workers import smtp
from workers.lease_keeper import LeaseKeeper
from workers.outages import retry_while_database_is_down

_KINDS = ("order", "webhook", "team_invitation", "reservation")

logger = logging.getLogger(__name__)


def send_next() -> None:
    mail = mailing.claim_next(timezone.now())
    if mail is None:
        return
    if mail.order and mail.order.status != mail.about:
        leases.abandon(mail, error="The order moved on before this mail could go.")
        return
    if mail.team_invitation and mail.team_invitation.expires_at <= timezone.now():
        leases.abandon(mail, error="The invitation ran out before this mail could go.")
        return
    if mail.reservation and not confirmation_mail.is_wanted(mail.reservation, timezone.now()):
        leases.abandon(mail, error="It was no longer wanted when it could go.")
        return
    # The lease is kept until the outcome is recorded, or the mail would go again.
    with LeaseKeeper(mail):
        _send(mail)


def _send(mail: Mail) -> None:
    kind = next(name for name in _KINDS if getattr(mail, f"{name}_id"))
    about = f"{kind}={getattr(mail, f'{kind}_id')}"
    # Strangers choose where a reservation's mail goes, so it keeps off the sign-in codes' server.
    connection = smtp.new_guest_connection() if mail.reservation_id else smtp.new_connection()
    try:
        # It is opened here, so that a failed goodbye does not count as a failure to send.
        connection.open()
        connection.send_messages([_addressed(mail)])
    except Exception as error:
        logger.warning("%s mail not sent: %r", about, error)
        retry_while_database_is_down(partial(_record_failure, mail, error))
    else:
        retry_while_database_is_down(lambda: mailing.record_sent(mail, timezone.now()))
        logger.info("%s mail sent", about)
    finally:
        with suppress(OSError):
            connection.close()


def _record_failure(mail: Mail, error: Exception) -> None:
    reason, unanswered = smtp.reason_for(error), isinstance(error, smtp.MessageUnanswered)
    if smtp.is_address_fault(error):
        leases.abandon(mail, error=reason)
    else:
        mailing.record_failure(mail, reason, timezone.now(), unanswered=unanswered)


def _addressed(mail: Mail) -> EmailMessage:
    if reservation := mail.reservation:
        own_id = f"{mail.pk}.{saved_mail.own_id(reservation.pk, reservation.event_id)}"
        return confirmation_mail.compose(reservation, f"<{own_id}@{smtp.site_domain()}>")
    to, language = _reader(mail)
    with translation.override(language):
        message = _compose(mail)
    message.to = [to]
    return message


def _reader(mail: Mail) -> tuple[str, str]:
    """Returns an address and a language."""
    if invitation := mail.team_invitation:
        known = get_user_model().objects.filter(email=invitation.email).first()
        return invitation.email, (known or invitation.invited_by).reading_language
    if webhook := mail.webhook:
        account = webhook.workspace.reader(webhook.set_by_id)
    else:
        assert mail.order is not None
        account = mail.order.recipient
    return account.email, account.reading_language


def _compose(mail: Mail) -> EmailMultiAlternatives:
    if invitation := mail.team_invitation:
        offer = {"invitation": invitation, "url": absolute(invitation.get_absolute_url())}
        return _message(mail, invitation, "teams/mail/invitation", offer)
    if webhook := mail.webhook:
        page = {"webhook": webhook, "webhook_url": absolute(webhook.get_absolute_url())}
        return _message(mail, webhook, "webhooks/mail/webhook_off", page)
    order = mail.order
    assert order is not None
    context = {
        "order": order,
        "seal": (seal := order.deal.published_seal),
        "proof_url": seal and for_the_room(seal.get_absolute_url()),
        "loss": lost_files.blocking_retry(order) if order.status == order.Status.FAILED else None,
        "order_url": absolute(order.get_absolute_url()),
        "download_url": Link(order).url,
        "share_url": Link(order, cards_only=True).url,
    }
    has_a_sheet = order.is_correction and order.deal.has_sheet
    if order.on_phones and order.status == order.Status.READY and not has_a_sheet:
        can_join = room_reach() != Reach.COMPUTER
        context["join_url"] = for_the_room(order.event.join_path) if can_join else ""
        return _message(mail, order, "orders/mail/ready_on_phones", context)
    return _message(mail, order, f"orders/mail/{mail.about}", context)


def _message(
    mail: Mail, about: Model, template: str, context: dict[str, Any]
) -> EmailMultiAlternatives:
    context |= {"site_reach": settings.BINGO_REACH}
    message = EmailMultiAlternatives(
        subject=" ".join(render_to_string(f"{template}_subject.txt", context).split()),
        body=render_to_string(f"{template}.txt", context),
        headers={
            "Auto-Submitted": "auto-generated",
            # Every attempt has the same id, so that a mailbox can drop a second copy.
            "Message-ID": f"<{saved_mail.own_id(mail.pk, about.pk)}@{smtp.site_domain()}>",
        },
    )
    message.attach_alternative(render_to_string(f"{template}.html", context), "text/html")
    return message
