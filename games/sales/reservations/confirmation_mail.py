"""Writes the mail with a reservation's link. Nothing that was typed into the form is in it."""

import re
from datetime import datetime
from email.utils import formataddr

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games.guests import letters, unsubscribing
from games.guests.stationery import stationery_of
from games.models import Reservation
from games.sales.reservations import reserving
from games.web.illustrated_mail import IllustratedMail
from games.web.links import absolute


def is_wanted(reservation: Reservation, now: datetime) -> bool:
    """A mail can wait for days while its server is down."""
    is_alive = reserving.behind(reservation.token, now).filter(cancelled_at=None).exists()
    workspace = reservation.event.workspace
    is_refused = unsubscribing.unsubscribed_among(workspace.pk, [reservation.email])
    return is_alive and workspace.keeper.is_active and not is_refused


def compose(reservation: Reservation, message_id: str) -> IllustratedMail:
    event = reservation.event
    unsubscribe_url = unsubscribing.url_for(event.workspace_id, reservation.email)
    with translation.override(event.locale):
        stationery = stationery_of(event)
        ids = {name: f"{name}.{event.pk.hex}@bingo-press" for name in stationery.pictures}
        subject = (
            _("Your reservation for %(event)s")
            if reservation.confirmed_at
            else _("Confirm your reservation for %(event)s")
        ) % {"event": event.name}
        context = vars(stationery) | {
            "event": event,
            "subject": subject,
            "is_confirmed": bool(reservation.confirmed_at),
            "price": "" if event.price is None else event.money.brief(event.price),
            "button_url": absolute(reservation.get_absolute_url()),
            "unsubscribe_url": unsubscribe_url,
            "sources": {name: f"cid:{each}" for name, each in ids.items()},
        }
        html = render_to_string("sales/reservations/mail.html", context)
        return IllustratedMail(
            subject=letters.as_typed(subject),
            body=render_to_string("sales/reservations/mail.txt", context),
            html=re.sub(r"\n\s+", "\n", html).strip(),
            pictures={ids[name]: picture for name, picture in stationery.pictures.items()},
            from_email=formataddr((letters.through_the_site(event.name), letters.site_address())),
            to=[reservation.email],
            headers={
                "Auto-Submitted": "auto-generated",
                "Message-ID": message_id,
                "List-Unsubscribe": f"<{unsubscribe_url}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            },
        )
