"""Gathers what an event's poster says."""

from datetime import datetime
from decimal import Decimal

from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.printing.pages.cover import date_in_words
from games.core.printing.sheets.poster import Poster, print_poster
from games.core.refusal import Conflict
from games.files import pictures
from games.guests.reachability import is_a_trial
from games.guests.stationery import design_and_logo_of
from games.models import Event
from games.sales.reservations import hall, reserving
from games.web.downloads import attachment
from games.web.file_names import name_in
from games.web.links import absolute


def download(event: Event, now: datetime, *, for_a_program: bool = False) -> HttpResponse:
    reserving.require_a_hall(event)
    if (reason := hall.obstacle()) and not (for_a_program and is_a_trial()):
        raise Conflict("unreachable_links", reason)
    if hall.is_over(event, now):
        raise Conflict("reservations_closed", hall.why_closed(event, now))
    design, logo = design_and_logo_of(event)
    with translation.override(event.locale):
        poster = _poster_of(event)
    pdf = print_poster(poster, design, pictures.load_one(logo) if logo else None)
    return HttpResponse(
        pdf, headers=attachment(name_in(event.language, event.name, "poster"), "pdf")
    )


def top_prize_of(event: Event) -> tuple[str, str]:
    """Returns its words and any condition. A jackpot goes before a prize that is sure."""
    stakes = [s for each in event.rounds.all() for s in each.prize_stakes.values() if s.amount]
    top = max(stakes, key=lambda s: (bool(s.within), s.amount or Decimal()), default=None)
    if not (top and top.amount):
        return "", ""
    amount = {"amount": event.money.brief(top.amount)}
    if not top.within:
        return _("Top prize %(amount)s") % amount, ""
    limit = ngettext("within %(n)d call", "within %(n)d calls", top.within) % {"n": top.within}
    return _("Jackpot %(amount)s") % amount, limit


def _poster_of(event: Event) -> Poster:
    assert event.price is not None
    prize, condition = top_prize_of(event)
    return Poster(
        name=event.name,
        day=date_in_words(event.date, event.locale) if event.date else "",
        note=event.poster_note,
        prize=prize,
        condition=condition,
        invitation=_("Scan to reserve your books"),
        price=_("%(price)s a book") % {"price": event.money.brief(event.price)},
        payment=_("You pay at the door."),
        url=absolute(event.reserve_path),
        language=event.locale,
    )
