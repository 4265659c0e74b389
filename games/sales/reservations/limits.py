"""Keeps the public page from mailing strangers, and one visitor from taking every book."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games import quotas
from games.core.refusal import Conflict
from games.guests import daily_quota
from games.models import Event, Reservation

MOST_BOOKS = 6
FROM_A_NETWORK = {quotas.HOUR: 15, quotas.DAY: 30}
TO_A_MAILBOX = {quotas.DAY: 3, 30 * quotas.DAY: 10}
_LEAST_FOR_AN_EVENT = 100
# In a day, one network or one domain gets this part of the hall, or two whole reservations.
_PARTS_OF_THE_HALL = 5

# Half a town may have its mail at one of these, where each mailbox takes a sign-up of its own.
_PROVIDERS = """
    aol.com att.net bigpond.com bluewin.ch btinternet.com comcast.net free.fr freenet.de gmail.com
    gmx.at gmx.ch gmx.de gmx.net hotmail.co.uk hotmail.com hotmail.de hotmail.es hotmail.fr
    icloud.com laposte.net live.co.uk live.com live.fr me.com msn.com orange.fr outlook.com
    outlook.de outlook.es outlook.fr sfr.fr sky.com t-online.de talktalk.net verizon.net
    virginmedia.com wanadoo.fr web.de yahoo.co.uk yahoo.com yahoo.de yahoo.es yahoo.fr
"""
_LARGE_PROVIDERS = frozenset(_PROVIDERS.split())
# Under a country's code, names such as these are shared by everyone, as in example.co.uk.
_SHARED_LEVELS = {"ac", "co", "com", "edu", "gob", "gov", "ne", "net", "or", "org", "sch"}


def spend_request(event: Event, network: str, now: datetime) -> None:
    """It costs the same whether or not a mail goes, so a refusal says nothing of any address."""
    limits = [
        *((f"reserving:{_digest(network, span)}", n, span) for span, n in FROM_A_NETWORK.items()),
        *((key, most, quotas.DAY) for key, most in _daily_limits(event, now).items()),
    ]
    try:
        for key, most, span in limits:
            quotas.spend(key, most, span, "", now)
    except quotas.OverLimit as over:
        wait = timedelta(seconds=over.seconds)
        message = _(
            "Too many reservations have been asked for just now. Try again in %(wait)s, or ask "
            "the organisers to add yours."
        )
        in_words = quotas.wait_in_words(now + wait, now)
        raise quotas.OverLimit(message % {"wait": in_words}, wait) from None


def pause_of(event: Event, now: datetime) -> str:
    """Says for how long its page takes no request from anyone, if it does not."""
    waits = (quotas.wait_for_room(*each, now) for each in _daily_limits(event, now).items())
    longest = max(filter(None, waits), default=None)
    return quotas.wait_in_words(now + longest, now) if longest else ""


def _daily_limits(event: Event, now: datetime) -> dict[str, int]:
    return {
        f"reserving:{event.pk.hex}": max(_LEAST_FOR_AN_EVENT, 2 * (event.hall_size or 0)),
        # The account has a second quota for these, or a stranger could use up its guests' mail.
        quotas.key_of("reserving", event.workspace_id): daily_quota.of(
            event.workspace_id, now
        ).most,
    }


def spend_mail(mailbox: str, now: datetime) -> bool:
    """Says whether it may have one more. All of the site's events count together."""
    try:
        with transaction.atomic():
            for span, most in TO_A_MAILBOX.items():
                quotas.spend(f"reserving:{_digest(mailbox, span)}", most, span, "", now)
    except quotas.OverLimit:
        return False
    return True


def require_fair_share(event: Event, new: Reservation, now: datetime) -> None:
    """What the organiser has cancelled still counts, or a flood would come straight back."""
    counted = Q(cancelled_at=None) | Q(cancelled_by_organiser=True)
    recent = event.reservations.filter(counted, confirmed_at__gt=now - quotas.DAY)
    rows = list(recent.exclude(network="").values_list("network", "mailbox", "books"))
    domain = private_domain(new.mailbox)
    taken = max(
        sum(books for network, _mailbox, books in rows if network == new.network),
        sum(books for _net, box, books in rows if domain and private_domain(box) == domain),
    )
    if taken + new.books > max(2 * MOST_BOOKS, (event.hall_size or 0) // _PARTS_OF_THE_HALL):
        message = _(
            "Many books have been reserved today from your network, or with addresses like "
            "yours. Reserve again tomorrow, or ask the organisers to add yours."
        )
        raise Conflict("over_share", message)


def private_domain(mailbox: str) -> str:
    """Returns the domain that one person could own, with all beneath it, or else nothing."""
    if (domain := mailbox.rpartition("@")[2]) in _LARGE_PROVIDERS:
        return ""
    labels = domain.split(".")
    is_shared = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SHARED_LEVELS
    return ".".join(labels[-3 if is_shared else -2 :])


def mark_of(event: Event, network: str) -> str:
    """It tells one event's visitors apart, and cannot follow them to another."""
    return _digest(network, event.pk)[:16]


def _digest(text: str, purpose: object) -> str:
    return salted_hmac(__name__, f"{purpose} {text}", algorithm="sha256").hexdigest()[:40]
