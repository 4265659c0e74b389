"""Lists reservations for their organiser. An address that nobody has confirmed is not shown."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines
from games.models import Event, Reservation
from games.sales.reservations.limits import private_domain
from games.web.time_zones import in_a_file

_A_CROWD = 5


class Crowd(NamedTuple):
    """So many reservations share a network or a domain."""

    source: str
    size: int

    @property
    def is_a_domain(self) -> bool:
        return "." in self.source


def record_of(event: Event) -> QuerySet[Reservation]:
    return event.reservations.exclude(confirmed_at=None).prefetch_related("sales")


def matching(
    rows: Iterable[Reservation], words: str, source: str, since: datetime | None
) -> list[Reservation]:
    """Python compares the text, since SQLite folds the case of ASCII alone."""
    return [
        each
        for each in rows
        if words.casefold() in f"{each.name} {each.email}".casefold()
        and (not source or source in _sources_of(each))
        and (not since or each.created_at >= since)
    ]


def crowds_among(rows: Iterable[Reservation]) -> list[Crowd]:
    counts = Counter(s for each in rows if each.status == "reserved" for s in _sources_of(each))
    return [Crowd(*each) for each in counts.most_common(3) if each[1] >= _A_CROWD]


def _sources_of(each: Reservation) -> list[str]:
    return list(filter(None, [private_domain(each.mailbox), each.network])) if each.network else []


def as_csv(event: Event) -> str:
    rows = (
        [each.name, each.email, each.books, each.status, in_a_file(each.created_at)]
        for each in record_of(event)
    )
    return BYTE_ORDER_MARK + csv_lines([["name", "email", "books", "status", "time"], *rows])
