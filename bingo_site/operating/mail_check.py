"""Signs in to each mail server and names the sender, and sends nothing."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing
from email.utils import parseaddr

from django.conf import settings
from django.utils.translation import gettext as _

from bingo_site.operating.findings import Finding, fine, note, wrong
from games.core.guest_lists.domains import with_ascii_domain
from games.core.reach import Reach
from workers import smtp

_PATIENCE_SECONDS = 5


def findings() -> Iterator[Finding]:
    sender = settings.DEFAULT_FROM_EMAIL
    if not settings.BINGO_MAIL_FOLDER:
        yield _tried(_("Mail"), {}, sender, "EMAIL_URL", "BINGO_FROM_EMAIL")
    elif settings.BINGO_REACH == Reach.ANYONE:
        advice = _("There is no mail server, so nobody else can get a sign-in code. Set EMAIL_URL.")
        yield wrong(_("Mail"), advice)
    else:
        text = _(
            "There is no mail server, so mail is saved in %(folder)s. Set EMAIL_URL to send it."
        )
        yield note(_("Mail"), text % {"folder": settings.BINGO_MAIL_FOLDER})
    if own := settings.BINGO_GUEST_SERVER:
        sender = settings.BINGO_GUEST_FROM_EMAIL or sender
        names = "BINGO_GUEST_EMAIL_URL", "BINGO_GUEST_FROM_EMAIL"
        yield _tried(_("Guests’ mail"), own, sender, *names)


def _tried(
    part: str, server: dict[str, object], sender: str, url_name: str, sender_name: str
) -> Finding:
    address = with_ascii_domain(parseaddr(sender)[1])
    backend = smtp.SmtpBackend(timeout=_PATIENCE_SECONDS, **server)
    facts = {"host": backend.host, "sender": address, "url": url_name, "from": sender_name}
    try:
        with closing(backend):
            backend.open()
            assert backend.connection is not None
            backend.connection.ehlo_or_helo_if_needed()
            code, reply = backend.connection.mail(address)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, reply, address)
    except OSError as error:
        return wrong(part, _advice_on(error) % facts, smtp.reason_for(error))
    return fine(part, _("%(host)s takes mail from %(sender)s.") % facts)


def _advice_on(error: OSError) -> str:
    # 530 asks for a password or for TLS, whichever command it answers.
    is_asked = getattr(error, "smtp_code", 0) == 530
    takes_none = isinstance(error, smtplib.SMTPNotSupportedError) and "AUTH" in str(error)
    if isinstance(error, smtplib.SMTPAuthenticationError) or is_asked or takes_none:
        return _("%(host)s did not let the site in. Check the user and the password in %(url)s.")
    if isinstance(error, smtplib.SMTPSenderRefused):
        return _("%(host)s takes no mail from %(sender)s. Set %(from)s to an address of yours.")
    if isinstance(error, ssl.SSLError | smtplib.SMTPNotSupportedError):
        return _(
            "No safe connection to %(host)s could be made. In %(url)s, smtp+tls:// goes with "
            "port 587, and smtp+ssl:// with 465."
        )
    return _(
        "%(host)s does not answer. Check the host and the port in %(url)s, and that this "
        "machine’s provider does not block that port."
    )
