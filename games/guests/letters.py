"""Writes a guest's mail. It comes from the site, and the organiser's words in it stay text."""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.core.guest_lists.domains import with_ascii_domain
from games.guests import calendar_file, unsubscribing
from games.guests.stationery import stationery_of
from games.models import Letter, Player
from games.web.illustrated_mail import IllustratedMail
from games.web.links import absolute, for_the_room


@dataclass(frozen=True)
class Preview:
    sender: str
    subject: str
    text: str
    html: str
    attachment: str


def compose(letter: Letter, guest: Player | None, is_replacement: bool = False) -> IllustratedMail:
    """Without a guest it is a sample for the organiser, which opens nobody's card."""
    with translation.override(letter.event.locale):
        return _composed(letter, guest, is_replacement)


def preview(letter: Letter) -> Preview:
    """Gives the sample as a page can show it: with its pictures inside, and links that are dead."""
    with translation.override(letter.event.locale):
        mail = _composed(letter, None, is_replacement=False, is_preview=True)
        sender = _shown_sender(letter)
    attachment = calendar_file.NAME if letter.event.date else ""
    return Preview(sender, str(mail.subject), str(mail.body), mail.html, attachment)


def _composed(
    letter: Letter, guest: Player | None, is_replacement: bool, is_preview: bool = False
) -> IllustratedMail:
    event, organiser = letter.event, letter.organiser
    to, stationery = guest.email if guest else organiser.email, stationery_of(event)
    reply_to = _reply_address(letter)
    unsubscribe_url = unsubscribing.url_for(event.workspace_id, to if guest else "")
    card_url = for_the_room(guest.get_absolute_url()) if guest else ""
    subject = (
        _("Your new bingo card for %(event)s")
        if is_replacement
        else _("Your bingo card for %(event)s")
    ) % {"event": event.name}
    # RFC 2392 wants an id that no other picture in the world has.
    ids = {name: f"{name}.{event.pk.hex}@bingo-press" for name in stationery.pictures}
    sources = {
        name: f"data:image/{picture.subtype};base64,{b64encode(picture.data).decode()}"
        if is_preview
        else f"cid:{ids[name]}"
        for name, picture in stationery.pictures.items()
    }
    context = {
        "event": event,
        "subject": subject,
        "name": guest.name if guest else _("(the guest’s name)"),
        "is_replacement": is_replacement,
        "is_preview": is_preview,
        "message": letter.message,
        "sender": letter.sender or reply_to or "Bingo Press",
        "organiser": reply_to,
        "card_url": card_url,
        "button_url": card_url or absolute(reverse("guests", args=[event.pk])),
        "unsubscribe_url": unsubscribe_url,
        "day": stationery.day,
        "colours": stationery.colours,
        "pictures": stationery.pictures,
        "sources": sources,
    }
    if letter.was_asked_for:
        # A name that a stranger typed could carry anything to any address.
        context |= {"name": "", "sender": ""}
    mail = IllustratedMail(
        subject=as_typed(subject),
        body=_rendered("guests/mail/invitation.txt", context),
        # The template's indentation would be a third of the part.
        html=re.sub(r"\n\s+", "\n", _rendered("guests/mail/invitation.html", context)).strip(),
        pictures={ids[name]: picture for name, picture in stationery.pictures.items()},
        from_email=formataddr((_shown_sender(letter), site_address())),
        to=[to],
        reply_to=[reply_to] if reply_to else [],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    if event.date:
        entry = calendar_file.for_guest(event, event.date, stationery.revision, card_url)
        mail.attach_calendar(calendar_file.NAME, entry)
    return mail


def site_address() -> str:
    mailbox = settings.BINGO_GUEST_FROM_EMAIL or settings.DEFAULT_FROM_EMAIL
    return with_ascii_domain(parseaddr(mailbox)[1])


def _reply_address(letter: Letter) -> str:
    organiser = letter.organiser
    return organiser.email if organiser.can_get_mail and not letter.was_asked_for else ""


def _shown_sender(letter: Letter) -> str:
    return through_the_site(letter.sender or _reply_address(letter) or letter.event.name)


def through_the_site(sender: str) -> str:
    """Mail programs and filters distrust an address in the place of a name."""
    return as_typed(_("%(name)s, through Bingo Press") % {"name": sender.replace("@", " at ")})


def _rendered(template: str, context: Mapping[str, object]) -> str:
    """Django marks whatever it renders as safe HTML, so a page would not escape this text."""
    return str.__str__(render_to_string(template, context))


def as_typed(text: str) -> str:
    """In a header, what follows "=?" is decoded, and could hide an address or a line break."""
    return text.replace("=?", "= ?")
