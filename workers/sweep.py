"""The periodic round that recovers lost work and clears away what has expired."""

from datetime import datetime

from django.conf import settings

from games.orders import dispatch, lifecycle
from workers import embedded_broker


def run(now: datetime) -> None:
    dispatch.announce_overdue(now)
    lifecycle.expire_overdue(now)
    if settings.BINGO_BROKER_FILE:
        embedded_broker.forget_delivered(settings.BINGO_BROKER_FILE)
