"""Send the mail that an order owes its owner."""

import logging
from contextlib import suppress
from functools import partial

from django.core.mail import EmailMultiAlternatives, get_connection
from django.template.loader import render_to_string
from django.utils import timezone

from games.models import Mail
from games.orders import mailing, manifests
from games.orders.links import Link, absolute
from workers import smtp
from workers.lease_keeper import LeaseKeeper
from workers.outages import patiently

_SLOWEST_ANSWER_SECONDS = 30

logger = logging.getLogger(__name__)


def send(mail_id: int) -> None:
    mail = mailing.claim(mail_id, timezone.now())
    if mail is None:
        return
    if mail.order.status != mail.about:
        mailing.abandon(mail, "The order moved on before this mail could go.")
        return
    connection = get_connection(timeout=_SLOWEST_ANSWER_SECONDS)
    try:
        with LeaseKeeper(mail, mailing.renew):
            # Opened here, so that a failure to say goodbye does not count as a failure to send.
            connection.open()
            connection.send_messages([_compose(mail)])
    except Exception as error:
        logger.warning("order=%s mail not sent: %r", mail.order_id, error)
        patiently(partial(_record_failure, mail, error))
    else:
        patiently(lambda: mailing.record_sent(mail, timezone.now()))
        logger.info("order=%s mail sent", mail.order_id)
    finally:
        with suppress(OSError):
            connection.close()


def _record_failure(mail: Mail, error: Exception) -> None:
    if smtp.is_address_fault(error):
        mailing.abandon(mail, smtp.reason_for(error))
    elif isinstance(error, smtp.MessageUnanswered):
        mailing.record_unanswered(mail, smtp.reason_for(error), timezone.now())
    else:
        mailing.try_later(mail, smtp.reason_for(error), timezone.now())


def _compose(mail: Mail) -> EmailMultiAlternatives:
    order, template = mail.order, f"games/mail/{mail.about}"
    context = {
        "order": order,
        "findings": manifests.findings(order),
        "order_url": absolute(order.get_absolute_url()),
        "download_url": Link(order).url,
        "share_url": Link(order, cards_only=True).url,
    }
    message = EmailMultiAlternatives(
        subject=" ".join(render_to_string(f"{template}_subject.txt", context).split()),
        body=render_to_string(f"{template}.txt", context),
        to=[order.owner.email],
        headers={
            "Auto-Submitted": "auto-generated",
            # The same on every attempt, so that a mailbox can drop a second copy.
            "Message-ID": f"<{mail.pk}.{order.pk.hex}@{smtp.site_domain()}>",
        },
    )
    message.attach_alternative(render_to_string(f"{template}.html", context), "text/html")
    return message
