"""Writes a guest's mail. It is plain text from the site, and can pass for nothing else."""

from collections.abc import Mapping
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games.core.guest_lists.domains import with_ascii_domain
from games.guests import unsubscribing
from games.models import Letter, Player
from games.web.links import absolute


def compose(letter: Letter, guest: Player | None, is_replacement: bool = False) -> EmailMessage:
    """Without a guest it is a sample for the organiser, which opens nobody's card."""
    with translation.override(letter.event.locale):
        return _composed(letter, guest, is_replacement)


def _composed(letter: Letter, guest: Player | None, is_replacement: bool) -> EmailMessage:
    event, organiser = letter.event, letter.event.workspace.account
    to, sender = guest.email if guest else organiser.email, letter.sender or organiser.email
    unsubscribe_url = unsubscribing.url_for(event.workspace_id, to if guest else "")
    context = {
        "event": event,
        "guest": guest,
        "is_replacement": is_replacement,
        "message": letter.message,
        "sender": sender,
        "organiser": organiser.email,
        "card_url": absolute(guest.get_absolute_url()) if guest else "",
        "unsubscribe_url": unsubscribe_url,
    }
    # Mail programs and filters distrust an address in the place of a name.
    shown = _("%(name)s, through Bingo Press") % {"name": sender.replace("@", " at ")}
    site_address = with_ascii_domain(parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
    subject = (
        _("Your new bingo card for %(event)s")
        if is_replacement
        else _("Your bingo card for %(event)s")
    )
    return EmailMessage(
        subject=_as_typed(subject % {"event": event.name}),
        body=_plain_text("guests/mail/invitation.txt", context),
        from_email=formataddr((_as_typed(shown), site_address)),
        to=[to],
        reply_to=[organiser.email],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _plain_text(template: str, context: Mapping[str, object]) -> str:
    """Django marks whatever it renders as safe HTML, so a page would not escape this text."""
    return str.__str__(render_to_string(template, context))


def _as_typed(text: str) -> str:
    """In a header, what follows "=?" is decoded, and could hide an address or a line break."""
    return text.replace("=?", "= ?")
