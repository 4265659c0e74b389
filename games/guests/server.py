"""Says where guests' mail goes, and limits the connections that it holds there."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Q
from django.utils import timezone

from games.jobs.leases import LEASE
from games.models import Allowance, Invitation

# Some providers allow an account three connections at once, and a sign-in code needs one.
_SHARED_CONNECTIONS = 2
_RENEWED_EVERY = timedelta(seconds=1)


def only_saves() -> bool:
    """Tells whether guests' mail becomes files, and reaches nobody."""
    return bool(settings.BINGO_MAIL_FOLDER) and not settings.BINGO_GUEST_SERVER


def is_shared() -> bool:
    """Tells whether sign-in codes and orders' mail go through the same account."""
    if settings.BINGO_MAIL_FOLDER:
        return False
    own = settings.BINGO_GUEST_SERVER
    usual = settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_HOST_USER or ""
    return not own or (own["host"], own["port"], own["username"]) == usual


@dataclass
class Permit:
    """It allows one connection. Like a lease, it lapses if its worker dies."""

    until: datetime
    # This names its row. On a server of their own, guests' connections are not counted.
    key: str = ""

    def renew(self, now: datetime) -> bool:
        """Returns False if it lapsed, and another worker has taken it."""
        return now + LEASE - self.until < _RENEWED_EVERY or self.end_at(now + LEASE)

    def end_at(self, until: datetime) -> bool:
        mine = Allowance.objects.filter(key=self.key, renews_at=self.until)
        if is_mine := not self.key or bool(mine.update(renews_at=until)):
            self.until = until
        return is_mine


@contextmanager
def permit() -> Iterator[Permit | None]:
    """Yields None if guests' mail, from all workers, has its share of a shared server."""
    taken = _take(timezone.now()) if is_shared() else Permit(timezone.now())
    try:
        yield taken
    finally:
        if taken:
            with suppress(DatabaseError):
                taken.end_at(timezone.now())


def _take(now: datetime) -> Permit | None:
    # A slow server can outlast a permit, but not the lease of the mail that it holds up.
    if Invitation.objects.filter(state=Invitation.State.RUNNING).count() >= _SHARED_CONNECTIONS:
        return None
    for number in range(_SHARED_CONNECTIONS):
        key, until = f"guest-connection:{number}", now + LEASE
        is_new = Allowance.objects.get_or_create(key=key, defaults={"renews_at": until})[1]
        # One that lasts far longer than any was given for is from before a clock was set back.
        lapsed = Q(renews_at__lte=now) | Q(renews_at__gt=now + 6 * LEASE)
        if is_new or Allowance.objects.filter(lapsed, key=key).update(renews_at=until):
            return Permit(until, key)
    return None
