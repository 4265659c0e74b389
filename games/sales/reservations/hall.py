"""Says how full the hall is, and whether people can reserve."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.cards import runs
from games.core.reach import Reach
from games.core.refusal import Conflict
from games.events import holdings
from games.guests import server
from games.guests.reachability import is_a_trial
from games.models import Event, Reservation
from games.web.links import room_reach


@dataclass
class Hall:
    event: Event

    @cached_property
    def reserved(self) -> int:
        """Those who took fewer at the door count in full, since a void brings them back."""
        return Reservation.books_reserved_at(self.event)

    @cached_property
    def sold_besides(self) -> int:
        sales = self.event.standing_sales.values_list("books", "reservation__books")
        typed_in = runs.count(holdings.handed_out_by_hand(self.event))
        by_hand = -(-typed_in // self.event.deal.hand) if self.event.deal else 0
        return by_hand + sum(max(len(books) - (reserved or 0), 0) for books, reserved in sales)

    @property
    def left(self) -> int:
        return max((self.event.hall_size or 0) - self.reserved - self.sold_besides, 0)

    def require_room_for(self, books: int) -> None:
        if not self.left:
            raise Conflict("hall_full", _("The hall is full, so no more books can be reserved."))
        if books > self.left:
            message = ngettext(
                "There is room for only %(n)d more book. Reserve fewer.",
                "There is room for only %(n)d more books. Reserve fewer.",
                self.left,
            )
            raise Conflict("hall_full", message % {"n": self.left})


def is_over(event: Event, now: datetime) -> bool:
    today = timezone.localdate(now, ZoneInfo(event.time_zone or settings.TIME_ZONE))
    return event.play.ended or bool(event.date and event.date < today)


def why_closed(event: Event, now: datetime) -> str:
    """Tells the public, who need not know what the site lacks."""
    if is_over(event, now):
        return _("This event is over, so reservations are closed.")
    is_wanted = event.has_reservations and not event.reservations_closed
    is_wanted = is_wanted and event.workspace.keeper.is_active
    return "" if is_wanted and (is_a_trial() or not obstacle()) else _("Reservations are closed.")


def require_open(event: Event, now: datetime) -> None:
    if reason := why_closed(event, now):
        raise Conflict("reservations_closed", reason)


def obstacle() -> str:
    """Tells an organiser why people at home could not reserve on this site."""
    if room_reach() != Reach.ANYONE:
        return _(
            "People at home cannot open this site, so there is no poster. Take reservations by "
            "telephone and add them to the list, or ask whoever runs the site to make it public."
        )
    if server.only_saves():
        return _(
            "This site has no mail server, so nobody could confirm, and there is no poster. Take "
            "reservations by telephone and add them to the list, or ask whoever runs the site to "
            "set up its mail."
        )
    return ""
