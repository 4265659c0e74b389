"""Serves the panels beside the order form. Once cards are dealt, the forecast is of those."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import UUID

import numpy as np
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core import previews
from games.core.plan import Plan
from games.core.play.forecast import Forecast
from games.core.refusal import Refusal
from games.core.text import whole_number
from games.events import forecasts, in_play
from games.events.forms.order import OrderForm
from games.files import artwork_warnings, pictures
from games.library.views.samples import sample_of
from games.models import Event, Game
from games.orders import manifests
from games.web import access

_MOST_BARS, _RARE = 40, 0.002

Context = dict[str, Any]


def _panel(template: str) -> Callable[[Callable[[OrderForm], Context | None]], Callable[..., Any]]:
    """A panel with nothing true to show is empty. The advice beside the form says why."""

    def as_view(context_of: Callable[[OrderForm], Context | None]) -> Callable[..., Any]:
        def view(request: HttpRequest, pk: UUID, of: type[Game] | type[Event]) -> HttpResponse:
            source: Any = access.find(request, of, pk)
            with suppress(Refusal):
                if context := context_of(OrderForm(request.GET, source=source)):
                    return render(request, template, context)
            return HttpResponse()

        return login_required(require_safe(never_cache(view)))

    return as_view


def advice_on(plan: Plan, on_phones: bool) -> Context:
    """Returns the context of `advice.html`, or refuses the plan."""
    warnings = plan.check()
    if on_phones:
        return {"warnings": plan.check_dealing()}
    warnings += artwork_warnings.for_advice(plan)
    return {"warnings": warnings, "plan": plan, "pages": plan.pages}


@_panel("events/ordering/advice.html")
def advice(form: OrderForm) -> Context | None:
    try:
        return advice_on(form.plan(), form.on_phones) if form.is_valid() else None
    except Refusal as refusal:
        event = form.source if isinstance(form.source, Event) else None
        return {"warnings": [refusal.message], "event": event, "refused_round": refusal.round}


@_panel("library/games/sample.html")
def sample(form: OrderForm) -> Context | None:
    # The count changes no picture, so one that is half typed does not take the picture away.
    form.data = form.data.copy()  # type: ignore[attr-defined]
    form.data["cards"] = str(max(form.initial["cards"], _typed_count(form)))
    return samples_of(form.plan(), form.on_phones) if form.is_valid() else None


def samples_of(plan: Plan, on_phones: bool) -> Context:
    """Returns the context of `sample.html`: the first page, or more where the pages differ."""
    if on_phones or not (plan.per_book or plan.prints_rounds_apart):
        return sample_of(plan, on_phones)
    first, *later = previews.pages(plan, pictures.ForPreview(plan))
    caption = _("The start of a book, as it will print.") if plan.per_book else ""
    if plan.in_pads:
        caption = _("The first sheets of a pad, as they will print.")
    return {"sample": first, "later_pages": later, "caption": caption}


def _typed_count(form: OrderForm) -> int:
    return whole_number(form.data.get("cards", ""), most_digits=6)


@_panel("events/length.html")
def length(form: OrderForm) -> Context | None:
    if event := _dealt(form):
        plan, minutes = event.ready_deal.plan, forecasts.minutes_for_event(event)
    elif form.is_valid():
        plan, minutes = form.plan(), []
    else:
        return None
    if not all(each.design.is_called for each in plan.rounds):
        return None
    # Until a phone has joined, the best guess is that everyone will.
    minutes = minutes if any(minutes) else forecasts.minutes_for_plan(plan)
    hours, rest = divmod(sum(minutes), 60)
    rounds = [(each.banner, length) for each, length in zip(plan.rounds, minutes, strict=True)]
    return {"rounds": rounds, "longest": max(minutes) or 1, "hours": hours, "minutes": rest}


@_panel("events/forecast.html")
def forecast(form: OrderForm) -> Context | None:
    number, is_partial = whole_number(form.data.get("round", ""), most_digits=3), False
    if event := _dealt(form):
        report = forecasts.for_event(event, number or event.play.round_index + 1)
        is_partial = in_play.mask_of(event, manifests.cached(event.deal).cards) is not None
    elif form.is_valid():
        index = max(0, min(number, len((plan := form.plan()).rounds)) - 1)
        report = forecasts.for_plan(form.source.workspace_id, plan, round_index=index)
        if isinstance(form.source, Event):
            report = forecasts.with_jackpots(report, form.source, index)
    else:
        return None
    if report and not (report.forecasts or report.advice):
        return None
    charts = [(each, _chart(each)) for each in report.forecasts] if report else []
    return {"report": report, "charts": charts, "some_in_play": is_partial}


def _dealt(form: OrderForm) -> Event | None:
    return form.source if isinstance(form.source, Event) and form.source.has_cards else None


def _chart(forecast: Forecast) -> dict[str, Any]:
    """Returns bars, of heights up to 100, for how often the first winner comes on each call."""
    won = np.array([0, *forecast.win_by_call])
    first, last = won.searchsorted([_RARE, 1 - _RARE]).tolist()
    first = max(1, min(first, last - 8))
    step = -(-(last - first + 1) // _MOST_BARS)
    starts = range(first, last + 1, step)
    chances = [won[min(start + step - 1, last)] - won[start - 1] for start in starts]
    bars = [
        {
            "height": max(2, round(100 * chance / max(chances))),
            "usual": start + step > forecast.fewest_calls and start <= forecast.most_calls,
        }
        for start, chance in zip(starts, chances, strict=True)
    ]
    return {"bars": bars, "first": first, "last": last}
