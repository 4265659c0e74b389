"""Writes an event's day as a calendar file, by RFC 5545."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Event

NAME = "bingo.ics"


def for_guest(event: Event, day: date, revision: int, card_url: str) -> bytes:
    """It has no METHOD and no attendees, so that no calendar sends anyone an answer."""
    # Most processes write none, and need not wait for the library to load.
    import icalendar

    entry, language = icalendar.Event(), {"LANGUAGE": event.locale}
    # With the same UID and a higher SEQUENCE, a later mail's file replaces the entry.
    entry.add("uid", str(event.pk))
    entry.add("sequence", revision)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", day)
    if day < date.max:
        entry.add("dtend", day + timedelta(days=1))
    entry.add("summary", event.name, language)
    # An event has no hour, and should not make its guests look busy all day.
    entry.add("transp", "TRANSPARENT")
    if card_url:
        entry.add("description", _("Your bingo card: %(url)s") % {"url": card_url}, language)
        entry.add("url", card_url)
        # The link is the guest's alone, and calendars are often shared.
        entry.add("class", "PRIVATE")
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Bingo Press//Guest mail//EN")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())
