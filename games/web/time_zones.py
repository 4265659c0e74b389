"""Shows times in the reader's zone, which the pages' script leaves in a cookie."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfoNotFoundError, available_timezones

from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        timezone.deactivate()
        # Some names that are no zone are those of folders or other files.
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            if zone := request.COOKIES.get("zone"):
                timezone.activate(zone)


def in_a_file(moment: datetime) -> str:
    return timezone.localtime(moment).isoformat(timespec="seconds")
