"""Says whether players can tick just now."""

from contextlib import AbstractContextManager
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.models import Event


def in_its_zone(event: Event) -> AbstractContextManager[None]:
    """An event with no zone of its own has the reader's."""
    return timezone.override(event.time_zone or timezone.get_current_timezone())


def in_words(event: Event, moment: datetime) -> str:
    with in_its_zone(event):
        local = timezone.localtime(moment)
        return f"{date_format(local, 'DATETIME_FORMAT')} {local.tzname()}"


def why_closed(event: Event, now: datetime) -> str:
    if event.play.ended:
        return _("The game is over.")
    if event.opens_at and now < event.opens_at:
        return _("Play opens on %(time)s.") % {"time": in_words(event, event.opens_at)}
    if event.closes_at and now >= event.closes_at:
        return _("Play closed on %(time)s.") % {"time": in_words(event, event.closes_at)}
    return ""


def is_over(event: Event, now: datetime) -> bool:
    return event.play.ended or bool(event.closes_at and now >= event.closes_at)


def require_open(event: Event, now: datetime) -> None:
    if reason := why_closed(event, now):
        raise Conflict("closed", reason)


def next_change(event: Event, now: datetime) -> datetime | None:
    return min((t for t in (event.opens_at, event.closes_at) if t and t > now), default=None)
