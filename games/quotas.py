"""Limits what an account may ask for. Rows under a lock make the limits hold across processes."""

import math
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.core.language import grouped
from games.core.refusal import Refusal
from games.models import Allowance
from games.models.workspace import share_of

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class OverLimit(Refusal):
    code = "over_limit"
    http_status = 429

    def __init__(self, message: str, wait: timedelta) -> None:
        super().__init__(None, message)
        self.seconds = math.ceil(wait.total_seconds())


def key_of(limit: str, workspace_id: int) -> str:
    """An account and the teams that it sponsors have one of each limit."""
    return share_of(workspace_id).allowance(limit)


def spend(
    key: str, most: int, period: timedelta, what: str, now: datetime, amount: int = 1
) -> None:
    # Most calls find room in a period that has begun, and one statement is enough for them.
    with_room = Allowance.objects.filter(key=key, renews_at__gt=now, used__range=(1, most - amount))
    if with_room.update(used=F("used") + amount):
        return
    with transaction.atomic():
        rows = Allowance.objects.select_for_update()
        allowance = rows.get_or_create(key=key, defaults={"renews_at": now})[0]
        if allowance.renews_at <= now or not allowance.used:
            allowance.used, allowance.renews_at = 0, now + period
        if allowance.used + amount > most:
            wait = wait_in_words(allowance.renews_at, now)
            message = _("That would pass the limit of %(most)s %(what)s. Try again in %(wait)s.")
            facts = {"most": grouped(most), "what": what, "wait": wait}
            raise OverLimit(message % facts, allowance.renews_at - now)
        allowance.used += amount
        allowance.save()


def wait_for_room(key: str, most: int, now: datetime) -> timedelta | None:
    """Says how long a limit stays used up, and spends none of it."""
    used_up = Allowance.objects.filter(key=key, renews_at__gt=now, used__gte=most).first()
    return used_up.renews_at - now if used_up else None


def use_of(key: str, now: datetime) -> tuple[int, datetime | None]:
    """Returns how much is spent, and when that is forgotten."""
    running = Allowance.objects.filter(key=key, renews_at__gt=now, used__gt=0)
    return running.values_list("used", "renews_at").first() or (0, None)


@transaction.atomic
def forget_lapsed(now: datetime) -> None:
    """A request can hold several rows, so waiting for one of them could deadlock."""
    lapsed = Allowance.objects.filter(renews_at__lt=now - DAY).select_for_update(skip_locked=True)
    Allowance.objects.filter(pk__in=lapsed.values("pk")).delete()


def wait_in_words(until: datetime, now: datetime) -> str:
    """It is rounded up, so that trying again at the time given works."""
    return timeuntil(until + timedelta(seconds=59), now, depth=2).replace("\xa0", " ")
