"""Sends over SMTP, and tells what a failure means."""

import re
import smtplib
from collections.abc import Sequence
from contextlib import suppress
from email.utils import make_msgid, parseaddr
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address

from games.core.guest_lists.domains import in_ascii, with_ascii_domain
from workers import mail_bytes

_SLOWEST_ANSWER_SECONDS = 30
_START_MAIL_INPUT = 354
_LONGEST_REASON, _LONGEST_REPLY = 300, 2_000

_STATUS_CODE = re.compile(r"[245]\.\d{1,3}\.\d{1,3}")
# These are from RFC 3463 and RFC 7505. The others under 5.1 may concern the sender's address.
_BAD_ADDRESS_CODES = {"5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10"}
# These are about the mailbox, or its address. Postfix answers 4.1.2 to a mistyped domain.
_RECIPIENT_CODE = re.compile(r"[45]\.(2\.\d+|1\.[1-4])\b")
# Exim and others give no such code, and answer 550 to relaying as to an unknown user.
_BAD_ADDRESS_WORDS = re.compile(
    r"no such (user|mailbox|recipient)|unknown (user|recipient)|user unknown|unroute?able address"
    r"|invalid (address|recipient)|mailbox (not found|name not allowed)",
    re.IGNORECASE,
)
# Some providers refuse with a 5xx code when it is the sender who has sent too much.
_SLOW_DOWN_WORDS = re.compile(
    r"\brate\b|throttl|too many|(sending|daily) (limit|quota)|relay", re.I
)
# A reply often repeats an address, its mailbox or its domain, and any word can stand in those.
_REPEATED_NAME = re.compile(r"""<[^<>]*>|"[^\s"]*"|'[^\s']*'|[^\s<>@]*@[\w.-]+|[\w-]+(\.[\w-]+)+""")


class MessageUnanswered(smtplib.SMTPServerDisconnected):
    """The whole message went out and no answer came, so the server may have taken it."""


class _Smtp(smtplib.SMTP):
    _last_code = 0

    def getreply(self) -> tuple[int, bytes]:
        try:
            self._last_code, text = super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            if self._last_code == _START_MAIL_INPUT:
                raise MessageUnanswered(*error.args) from error
            raise
        return self._last_code, text


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class SmtpBackend(EmailBackend):
    """Goes by the site's name. Django uses the machine's, which in a container is a bare id."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.host = in_ascii(self.host)

    @property
    def connection_class(self) -> Any:
        def connect(host: str, port: int, **options: Any) -> smtplib.SMTP:
            options["local_hostname"] = site_domain()
            return (_SmtpOverTls if self.use_ssl else _Smtp)(host, port, **options)

        return connect

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            put_domains_in_ascii(message)
            message.extra_headers.setdefault("Message-ID", make_msgid(domain=site_domain()))
        return super().send_messages(email_messages)

    def _send(self, mail: EmailMessage) -> bool:
        """Django sends 8 bits undeclared, and to servers that do not offer to carry them."""
        if not mail.recipients():
            return False
        assert self.connection is not None
        self.connection.ehlo_or_helo_if_needed()
        data = mail_bytes.as_bytes(mail, allows_8_bits=self.connection.has_extn("8BITMIME"))
        sender, *recipients = (
            sanitize_address(("", parseaddr(mailbox)[1]), "utf-8")
            for mailbox in [mail.from_email, *mail.recipients()]
        )
        options = [] if data.isascii() else ["BODY=8BITMIME"]
        self.connection.sendmail(sender, recipients, data, options)
        return True


def new_connection() -> BaseEmailBackend:
    return get_connection(timeout=_SLOWEST_ANSWER_SECONDS)


def new_guest_connection() -> BaseEmailBackend:
    if own := settings.BINGO_GUEST_SERVER:
        return SmtpBackend(timeout=_SLOWEST_ANSWER_SECONDS, **own)
    return new_connection()


def put_domains_in_ascii(message: EmailMessage) -> None:
    """Django would do it by IDNA 2003, and so send some mail to another domain."""
    message.from_email = with_ascii_domain(message.from_email)
    message.reply_to = [with_ascii_domain(mailbox) for mailbox in message.reply_to]
    for recipients in (message.to, message.cc, message.bcc):
        recipients[:] = map(_recipient_in_ascii, recipients)


def _recipient_in_ascii(mailbox: str) -> str:
    try:
        return with_ascii_domain(mailbox)
    except UnicodeError as error:
        # A server would answer so, and every sender knows what to do with that.
        refusal = 553, b"5.1.2 The domain of this address is not valid"
        raise smtplib.SMTPRecipientsRefused({mailbox: refusal}) from error


def site_domain() -> str:
    """Returns the site's host as RFC 5321 writes it: in ASCII, and in brackets if it is numeric."""
    host = urlsplit(settings.BINGO_BASE_URL).hostname or ""
    with suppress(ValueError):
        return f"[IPv6:{host}]" if ip_address(host).version == 6 else f"[{host}]"
    return in_ascii(host)


def is_address_fault(error: Exception) -> bool:
    """Any other refusal is about the site or the moment, and an operator or time can mend it."""
    code, status, words = _parts_of_reply(error)
    if code < 500 or "sender" in words or not _is_refusal_of_a_mail(error):
        return False
    if status:
        return status in _BAD_ADDRESS_CODES
    of_recipient = isinstance(error, smtplib.SMTPRecipientsRefused)
    return of_recipient and bool(_BAD_ADDRESS_WORDS.search(words))


def concerns_one_mail(error: Exception) -> bool:
    """Tells a refusal of this recipient or message from one that says that the site should wait."""
    code, status, words = _parts_of_reply(error)
    if is_address_fault(error):
        return True
    if not _is_refusal_of_a_mail(error):
        return False
    is_about_recipient = bool(_RECIPIENT_CODE.match(status)) and "sender" not in words
    return not _SLOW_DOWN_WORDS.search(words) and (is_about_recipient or code >= 500)


def is_in_doubt(error: Exception) -> bool:
    """Such a refusal is for good, and may be of this mail, of all like it or of the account."""
    is_permanent = _reply_in(error)[0] >= 500
    return is_permanent and _is_refusal_of_a_mail(error) and not is_address_fault(error)


def kind_of(error: Exception) -> str:
    """Refusals are alike in their moment and their codes. Their words hold ids and addresses."""
    code, status, _words = _parts_of_reply(error)
    return f"{type(error).__name__} {code} {status}"


def reason_for(error: Exception) -> str:
    """Returns the server's own words where it gave any, on one line."""
    code, text = _reply_in(error)
    reason = f"{code} {text}" if code else getattr(error, "strerror", None) or str(error)
    return " ".join(reason.replace("\0", "").split())[:_LONGEST_REASON] or type(error).__name__


def _is_refusal_of_a_mail(error: Exception) -> bool:
    return isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)


def _parts_of_reply(error: Exception) -> tuple[int, str, str]:
    """Returns its code, any status such as 5.1.1, and the server's own words in lower case."""
    code, text = _reply_in(error)
    status = _STATUS_CODE.match(text)
    return code, status[0] if status else "", _REPEATED_NAME.sub(" ", text[:_LONGEST_REPLY]).lower()


def _reply_in(error: Exception) -> tuple[int, str]:
    reply: tuple[int, bytes | str] = (0, "")
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        reply = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        reply = error.smtp_code, error.smtp_error
    code, text = reply
    return code, text.decode(errors="replace") if isinstance(text, bytes) else text
