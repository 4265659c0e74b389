"""Serves the panels of an event's page. Until the cards are dealt, they follow the order form."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import previews
from games.events import forecasts, programmes
from games.files import pictures
from games.forms.event import EventOrderForm
from games.models import Event, Round
from games.plan import Plan
from games.refusal import Refusal
from games.views.forecasts import forecast_part
from games.views.own_event import View, with_event
from games.views.plan_panels import advice_on, sample_of


def _panel(view: Callable[[HttpRequest, Event], HttpResponse | None]) -> View:
    """A panel with nothing true to show is empty. The advice beside the form says why."""

    def shown(request: HttpRequest, event: Event) -> HttpResponse:
        with suppress(Refusal):
            return view(request, event) or HttpResponse()
        return HttpResponse()

    return with_event(require_safe(shown))


def _plan_so_far(request: HttpRequest, event: Event) -> Plan | None:
    form = EventOrderForm(request.GET, event=event)
    return programmes.plan_of(event, form.printing) if form.is_valid() else None


def _on_phones(request: HttpRequest, event: Event) -> bool:
    return EventOrderForm(request.GET, event=event).on_phones


@_panel
def advice(request: HttpRequest, event: Event) -> HttpResponse:
    context: dict[str, object] = {}
    try:
        if plan := _plan_so_far(request, event):
            context = advice_on(plan, _on_phones(request, event))
    except Refusal as refusal:
        context = {"warnings": [refusal.message], "refused_round": refusal.round}
    return render(request, "games/events/advice.html", {"event": event, **context})


@_panel
def sample(request: HttpRequest, event: Event) -> HttpResponse | None:
    if not (plan := _plan_so_far(request, event)):
        return None
    if _on_phones(request, event):
        return render(request, "games/parts/sample.html", sample_of(plan, on_phones=True))
    pages = [page.data_url for page in previews.pages(plan, pictures.ForPreview(plan))]
    return render(request, "games/events/sample.html", {"plan": plan, "pages": pages})


@_panel
def length(request: HttpRequest, event: Event) -> HttpResponse | None:
    if event.is_printed:
        minutes = forecasts.minutes_for_event(event)
        if not any(minutes):
            # No phone has joined yet, so the best guess is still that everyone will.
            minutes = forecasts.minutes_for_plan(event.plan)
    elif plan := _plan_so_far(request, event):
        minutes = forecasts.minutes_for_plan(plan)
    else:
        return None
    rounds = list(event.rounds.all())
    banners = Round.banners(rounds, event.language)
    hours, rest = divmod(sum(minutes), 60)
    context = {
        "rounds": list(zip(banners, minutes, strict=False)),
        "longest": max(minutes) or 1,
        "hours": hours,
        "minutes": rest,
    }
    return render(request, "games/events/length.html", context)


@_panel
def forecast(request: HttpRequest, event: Event) -> HttpResponse | None:
    numbers = {str(number): number for number in range(1, event.rounds.count() + 1)}
    number = numbers.get(request.GET.get("round", ""), event.round_index + 1)
    if event.is_printed:
        some = bool(event.sold or event.phone_places)
        return forecast_part(request, forecasts.for_event(event, number), some_in_play=some)
    if plan := _plan_so_far(request, event):
        report = forecasts.for_plan(event.workspace_id, plan, round_index=number - 1)
        return forecast_part(request, report)
    return None
