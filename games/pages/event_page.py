"""Gathers the features' panels into an event's page, in the sequence of the evening."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.core.refusal import Refusal
from games.corrections.views import panels as corrections
from games.events import programmes
from games.events.views import panels as card_panels
from games.guests.views import guests
from games.live.views import panels as live_panels
from games.live.views import progress
from games.models import Event
from games.sales.reservations.views import organiser as reservations
from games.sales.views import panels as sales
from games.teams.views import history
from games.web import access
from games.web.links import for_the_room
from games.web.pages import qr_code_for_phones
from games.web.panels import MakePanel, Panel

_SECTIONS: dict[str, tuple[object, list[MakePanel]]] = {
    "cards": (
        _("Cards"),
        [
            corrections.offer,
            sales.rollover,
            corrections.editions,
            card_panels.orders,
            card_panels.order_form,
        ],
    ),
    "money": (_("Sales"), [sales.selling, reservations.panel]),
    "players": (_("Players"), [guests.panel, live_panels.on_phones, card_panels.handed_out]),
    "play": (_("Play"), [live_panels.hosting, progress.panel, card_panels.programme]),
    "results": (_("Results"), [live_panels.results]),
    "history": (_("History"), [history.panel]),
}


class _Section(NamedTuple):
    name: str
    heading: object
    summary: str
    is_open: bool
    parts: Sequence[str]


@login_required
@never_cache
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    event = access.find(request, Event, pk)
    if not access.space(request).may_edit:
        return _for_a_helper(request, event)
    try:
        return _gathered(request, event)
    except Refusal as refusal:
        if request.method != "POST":
            raise
        # The form came from a stage of the event that has passed.
        messages.error(request, refusal.message)
        return redirect(event)


def _for_a_helper(request: HttpRequest, event: Event) -> HttpResponse:
    """It has no panel, so none that is added later can show a helper too much."""
    context = {
        "event": event,
        "join_qr": event.room_for_phones and qr_code_for_phones(event.join_path),
        "join_address": for_the_room(reverse("join-by-code")),
    }
    return render(request, "pages/event_for_a_helper.html", context)


def _gathered(request: HttpRequest, event: Event) -> HttpResponse:
    sections, next_step = [], None
    made: dict[str, list[Panel]] = {}
    for name, (_heading, makers) in _SECTIONS.items():
        for make in makers:
            if isinstance(panel := make(request, event), HttpResponse):
                return panel
            if panel:
                made.setdefault(name, []).append(panel)
                next_step = panel.next_step or next_step
    page = {"event": event, "next_step": next_step}
    for name, panels in made.items():
        summary = " · ".join(each.summary for each in panels if each.summary)
        parts = [render_to_string(p.template, {**page, **p.context}, request) for p in panels]
        is_open = any(each.opens_section for each in panels)
        sections.append(_Section(name, _SECTIONS[name][0], summary, is_open, parts))
    can_order = not programmes.is_dealt(event)
    context = page | {"sections": sections, "can_order": can_order}
    return render(request, "pages/event.html", context)
