"""Keeps guests from being mailed links that they cannot open."""

from django.conf import settings
from django.utils.translation import gettext as _

from games.core.reach import Reach, reach_of
from games.core.refusal import Conflict
from games.guests import server
from games.web.links import room_reach


def obstacle() -> str:
    """Says why guests at home could not open their links, unless they could or no mail leaves."""
    if server.only_saves() or (reach := room_reach()) == Reach.ANYONE:
        return ""
    if reach == Reach.COMPUTER:
        return _(
            "The links in this mail open only on the computer that runs this site, so guests "
            "cannot use them. Print their cards, or ask whoever runs the site to let phones "
            "reach it or to make it public."
        )
    return _(
        "The links in this mail open only on this site’s own network, so guests at home cannot "
        "use them. Print their cards, or ask whoever runs the site to make it public."
    )


def note_on_links() -> str:
    return {
        Reach.COMPUTER: _("These links open only on the computer that runs the site."),
        Reach.NETWORK: _("These links open only on this site’s own network, such as its wifi."),
    }.get(room_reach(), "")


def require_reachable() -> None:
    if reason := obstacle():
        raise Conflict("unreachable_links", reason)


def is_a_trial() -> bool:
    """A site on one computer, with a mail server beside it, is how programs are tried out."""
    mail_host = settings.BINGO_GUEST_SERVER.get("host") or settings.EMAIL_HOST
    return room_reach() == Reach.COMPUTER and reach_of(mail_host) != Reach.ANYONE
