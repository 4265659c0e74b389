"""Limits on what an account may ask for. Rows under a lock make them hold across processes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.models import Allowance, Order
from games.refusal import Refusal

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class OverLimit(Refusal):
    def __init__(self, message: str, wait: timedelta) -> None:
        super().__init__("limit", message)
        self.seconds = math.ceil(wait.total_seconds())


@contextmanager
def account_locked(owner_id: object) -> Iterator[None]:
    """A transaction in which the account's other requests wait. Take it before an order's lock."""
    with transaction.atomic():
        get_user_model().objects.select_for_update(no_key=True).filter(pk=str(owner_id)).first()
        yield


def admit(order: Order, now: datetime) -> None:
    """Count an order that is about to be queued. The caller holds the account's lock."""
    most = settings.BINGO_ORDERS_IN_FLIGHT
    if Order.objects.filter(owner=order.owner_id, status__in=Order.IN_FLIGHT).count() >= most:
        message = _("You have %(most)d orders under way. Try again when one has finished.")
        raise OverLimit(message % {"most": most}, timedelta(seconds=10))
    if order.total > (most := settings.BINGO_CARDS_A_DAY):
        message = _("This site makes up to %(most)s cards a day for an account. Order fewer.")
        raise Refusal("cards", message % {"most": f"{most:,}"})
    spend(f"cards:{order.owner_id}", most, DAY, _("cards a day"), now, order.total)
    most = settings.BINGO_ORDERS_A_MINUTE
    spend(f"orders:{order.owner_id}", most, MINUTE, _("orders a minute"), now)


def spend(
    key: str, most: int, period: timedelta, what: str, now: datetime, amount: int = 1
) -> None:
    with transaction.atomic():
        rows = Allowance.objects.select_for_update()
        allowance = rows.get_or_create(key=key, defaults={"renews_at": now})[0]
        if allowance.renews_at <= now or not allowance.used:
            allowance.used, allowance.renews_at = 0, now + period
        if allowance.used + amount > most:
            # Rounded up, so that trying again at the time given works.
            wait = timeuntil(allowance.renews_at + timedelta(seconds=59), now, depth=2)
            message = _("That would pass the limit of %(most)s %(what)s. Try again in %(wait)s.")
            facts = {"most": f"{most:,}", "what": what, "wait": wait.replace("\xa0", " ")}
            raise OverLimit(message % facts, allowance.renews_at - now)
        allowance.used += amount
        allowance.save()
