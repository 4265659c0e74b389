"""Tells from an event's log who did what."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.core.language import grouped
from games.models import Event, LogEntry, Order

Kind, Purpose = LogEntry.Kind, Order.Purpose

# What players do, and the small steps of a host, would bury these.
_DONE: dict[str, Any] = {
    Kind.PLANNED: _("Event planned"),
    Kind.EDITED: _("Event changed"),
    Kind.MOVED: _("Moved here"),
    Kind.LINK_RENEWED: _("Link renewed"),
    Kind.LIST_CORRECTED: _("Saved list corrected too"),
    Kind.ORDER_CANCELLED: _("Order cancelled"),
    Kind.ORDER_RETRIED: _("Order started again"),
    Kind.ORDER_DELETED: _("Order deleted"),
    Kind.HANDED_OUT: _("Cards in play changed"),
    Kind.GUESTS_ADDED: _("Guests added"),
    Kind.GUESTS_MAILED: _("Guests mailed"),
    Kind.GUEST_MOVED: _("Guest given another card"),
    Kind.PLAYER_CHANGED: _("Player changed"),
    Kind.PLAYERS_REMOVED: _("Players removed"),
    Kind.NAMES_ERASED: _("Names and addresses removed"),
    Kind.PHONES_SET: _("Options for phones changed"),
    Kind.RAFFLE_DRAWN: _("Raffle drawn"),
    Kind.RESERVED: _("Reservation added"),
    Kind.UNRESERVED: _("Reservations cancelled"),
    Kind.SALE_VOIDED: _("Sale voided"),
    Kind.STAKES_SET: _("Prize money changed"),
    "call-undone": _("Call undone"),
    **dict.fromkeys(("call-replaced", "call-inserted", "call-removed"), _("Call corrected")),
    "unsealed": _("Round unsealed"),
    "restarted": _("Round started again"),
    "dismissed": _("Claim turned down"),
    **dict.fromkeys(("award-undone", "finish-removed"), _("Prize taken back")),
    "ended": _("Game ended"),
    "reopened": _("Game reopened"),
}
_ORDERED: dict[str, Any] = {
    Purpose.FIRST: _("Cards ordered"),
    Purpose.TOP_UP: _("More cards ordered"),
    Purpose.REPRINT: _("Reprint ordered"),
    Purpose.RESHUFFLE: _("Calls drawn anew"),
    Purpose.CORRECTION: _("Cards corrected"),
}
# A run of these by one person is one line.
_COUNTED: dict[str, Any] = {
    "called": ngettext_lazy("%(n)s call made", "%(n)s calls made", "count"),
    "finish-counted": ngettext_lazy("%(n)s finish counted", "%(n)s finishes counted", "count"),
}
_WITHOUT_AN_ACCOUNT = {
    "organiser": _("An account that has been deleted"),
    "host": _("Someone with the host link"),
    "door": _("Someone with the door’s link"),
}


class Line(NamedTuple):
    what: str
    who: str
    at: datetime


def lines_of(event: Event) -> list[Line]:
    """The latest comes first."""
    told = event.log.filter(kind__in=[*_DONE, *_COUNTED, Kind.ORDERED, "awarded"])
    rows = told.filter(role__in=_WITHOUT_AN_ACCOUNT).order_by("-id")
    entries = [
        (kind, email or str(_WITHOUT_AN_ACCOUNT[role]), details, at)
        for kind, role, email, details, at in rows.values_list(
            "kind", "role", "account__email", "details", "at"
        )
    ]
    return [
        Line(what, who, at)
        for (kind, who), run in groupby(entries, lambda entry: entry[:2])
        for what, at in _told(kind, [entry[2:] for entry in run])
    ]


def _told(kind: str, run: list[Any]) -> Iterator[tuple[str, datetime]]:
    if kind in _COUNTED:
        yield _COUNTED[kind] % {"count": len(run), "n": grouped(len(run))}, run[0][1]
    elif kind == Kind.ORDERED:
        yield from ((str(_ORDERED[details["purpose"]]), at) for details, at in run)
    elif kind == "awarded":
        for details, at in run:
            cards = ", ".join(map(str, details["cards"]))
            yield _("Prize awarded to card %(cards)s") % {"cards": cards}, at
    else:
        yield from ((str(_DONE[kind]), at) for _details, at in run)
