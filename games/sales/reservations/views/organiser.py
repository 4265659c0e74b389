"""Serves the event's panel for reservations, their list and the poster."""

import re
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from games.core.language import grouped
from games.events import programmes
from games.events.programmes import EventChanges
from games.guests.reachability import is_a_trial
from games.live.ticking import hours
from games.models import Event, Reservation
from games.models.workspace import workspace_locked
from games.sales.reservations import hall, limits, listing, posters, reserving
from games.sales.reservations.forms import HallForm, TelephoneForm
from games.sales.reservations.hall import Hall
from games.web import access
from games.web.downloads import attachment
from games.web.event_views import with_event
from games.web.file_names import name_in
from games.web.links import absolute
from games.web.pages import page_of, posted
from games.web.panels import Panel
from games.web.serving import Pool, served
from games.web.submissions import keep_answer

_SPANS = {"hour": timedelta(hours=1), "day": timedelta(days=1)}


def panel(request: HttpRequest, event: Event) -> Panel | HttpResponse | None:
    is_over = event.has_price and hall.is_over(event, timezone.now())
    if not event.has_price or (is_over and not event.hall_size):
        return None
    form = HallForm(posted(request, "hall_size"))
    form.initial = form.values_in(event)

    def save() -> bool:
        with workspace_locked(event.workspace_id):
            form.require_unchanged(form.values_in(Event.still_there(event.workspace_id, event.pk)))
            size, note = form.cleaned_data["hall_size"], form.cleaned_data["poster_note"]
            _change(request, event, EventChanges(hall_size=size, poster_note=note))
        return True

    if form.submit(save):
        return _back_to_the_panel(event)
    room = Hall(event)
    made = event.ready_deal.places // event.ready_deal.hand if event.has_cards else None
    context = {
        "form": form,
        "hall": room,
        "is_over": is_over,
        "obstacle": hall.obstacle(),
        "paused_for": event.hall_size and limits.pause_of(event, timezone.now()),
        "is_a_trial": is_a_trial(),
        "reserve_url": absolute(event.reserve_path),
        "too_few": made if made and made < (event.hall_size or 0) else None,
    }
    reserved = ngettext("%(n)s reserved", "%(n)s reserved", room.reserved)
    summary = reserved % {"n": grouped(room.reserved)} if room.reserved and not is_over else ""
    return Panel("sales/reservations/panel.html", context, summary, opens_section=form.is_bound)


@with_event
@require_POST
def open_or_close(request: HttpRequest, event: Event) -> HttpResponse:
    _change(request, event, EventChanges(reservations_closed="close" in request.POST))
    return _back_to_the_panel(event)


@with_event
@require_POST
def revoke(request: HttpRequest, event: Event) -> HttpResponse:
    programmes.renew_link(event, "reserve", access.actor(request))
    messages.success(request, _("The old link and its posters no longer work. Print a new poster."))
    return _back_to_the_panel(event)


@with_event
def index(request: HttpRequest, event: Event) -> HttpResponse:
    form, now, by = TelephoneForm(posted(request)), timezone.now(), access.actor(request)
    if added := form.submit(lambda: reserving.add(event, by=by, now=now, **form.cleaned_data)):
        keep_answer(request, added)
        messages.success(request, _("The reservation has been added."))
        return redirect("reservations", event.pk)
    words, source = request.GET.get("q", "").strip(), request.GET.get("source", "")
    span, rows = _SPANS.get(request.GET.get("within", "")), list(listing.record_of(event))[::-1]
    found = listing.matching(rows, words, source, now - span if span else None)
    is_filtered = bool(words or source or span)
    waiting = event.reservations.filter(confirmed_at=None, cancelled_at=None)
    context = {
        "event": event,
        "form": form,
        "hall": Hall(event),
        "page": page_of(request, found),
        "has_any": bool(rows),
        "is_filtered": is_filtered,
        "to_clear": [str(each.pk) for each in found if is_filtered and each.status == "reserved"],
        "crowds": [] if is_filtered else listing.crowds_among(rows),
        "waiting": waiting.filter(created_at__gt=now - Reservation.CONFIRM_WITHIN).count(),
    }
    with hours.in_its_zone(event):
        return render(request, "sales/reservations/list.html", context)


@with_event
@require_POST
def cancel(request: HttpRequest, event: Event) -> HttpResponse:
    """The form names each one that its page found, so none that came later goes with them."""
    ids = [int(n) for n in re.findall(r"[0-9]{1,18}", request.POST.get("ids", ""))]
    now, by = timezone.now(), access.actor(request)
    if "all" in request.POST:
        count = reserving.clear(event, ids, by, now)
    else:
        named = list(Reservation.expected_at(event).filter(pk__in=ids[:1]))
        for each in named:
            reserving.cancel(each, by, now)
        count = len(named)
    if count:
        done = ngettext(
            "%(n)s reservation is cancelled.", "%(n)s reservations are cancelled.", count
        )
        messages.success(request, done % {"n": grouped(count)})
    else:
        messages.error(request, _("That has been collected or cancelled already."))
    return redirect("reservations", event.pk)


@with_event
@require_safe
@served(Pool.EXPORTS)
def export(request: HttpRequest, event: Event) -> HttpResponse:
    headers = attachment(name_in(event.language, event.name, "reservations"), "csv")
    with hours.in_its_zone(event):
        return HttpResponse(listing.as_csv(event), headers=headers)


@with_event
@require_safe
@served(Pool.PRINTING)
def poster(request: HttpRequest, event: Event) -> HttpResponse:
    return posters.download(event, timezone.now())


def _change(request: HttpRequest, event: Event, changes: EventChanges) -> None:
    programmes.save_event(event.workspace_id, event.pk, changes, access.actor(request))


def _back_to_the_panel(event: Event) -> HttpResponse:
    return redirect(f"{event.get_absolute_url()}#reservations")
