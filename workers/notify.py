"""Send the mail that an order owes its owner."""

import logging
import smtplib
from contextlib import suppress

from django.core.mail import EmailMultiAlternatives, get_connection
from django.template.loader import render_to_string
from django.utils import timezone

from games.models import Mail
from games.orders import mailing, manifests
from games.orders.links import Link, absolute
from workers.outages import patiently

# Within the mail's lease.
_SLOWEST_ANSWER_SECONDS = 30

logger = logging.getLogger(__name__)


def send(mail_id: int) -> None:
    mail = mailing.claim(mail_id, timezone.now())
    if mail is None:
        return
    if mail.order.status != mail.about:
        mailing.abandon(mail, "The order moved on before this mail could go.")
        return
    connection, connected = get_connection(timeout=_SLOWEST_ANSWER_SECONDS), False
    try:
        connection.open()
        connected = True
        connection.send_messages([_compose(mail)])
    except Exception as error:
        logger.warning("order=%s mail not sent: %r", mail.order_id, error)
        # A server that falls silent in mid-message may have taken it, so that is not kept up.
        unsure = connected and isinstance(error, smtplib.SMTPServerDisconnected)
        if _is_final(error) or (unsure and mail.error == repr(error)):
            mailing.abandon(mail, repr(error))
        else:
            mailing.try_later(mail, repr(error), timezone.now())
    else:
        patiently(lambda: mailing.record_sent(mail, timezone.now()))
        logger.info("order=%s mail sent", mail.order_id)
    finally:
        with suppress(OSError):
            connection.close()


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
        headers={"Auto-Submitted": "auto-generated"},
    )
    message.attach_alternative(render_to_string(f"{template}.html", context), "text/html")
    return message


def _is_final(error: Exception) -> bool:
    """A 5xx answer to the address or the message. A bad login is the operator's to mend."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
