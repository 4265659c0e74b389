"""Send the mail that an order owes its owner."""

import logging
import smtplib

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone

from games.models import Mail
from games.orders import mailing
from games.orders.links import Link, absolute
from workers.outages import patiently

logger = logging.getLogger(__name__)


def send(mail_id: int) -> None:
    mail = mailing.claim(mail_id, timezone.now())
    if mail is None:
        return
    if mail.order.status != mail.about:
        mailing.abandon(mail, "The order moved on before this mail could go.")
        return
    try:
        _compose(mail).send()
    except Exception as error:
        logger.warning("order=%s mail not sent: %r", mail.order_id, error)
        if _is_final(error):
            mailing.abandon(mail, repr(error))
        else:
            mailing.try_later(mail, repr(error), timezone.now())
    else:
        patiently(lambda: mailing.record_sent(mail, timezone.now()))
        logger.info("order=%s mail sent", mail.order_id)


def _compose(mail: Mail) -> EmailMultiAlternatives:
    order, template = mail.order, f"games/mail/{mail.about}"
    context = {
        "order": order,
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
