"""The organiser's page for playing an order: the links to hand out, and the forecast."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.cards.ranges import as_ranges
from games.forms.phones import PhonesForm
from games.models import Order
from games.night import calling, phones
from games.night.stage import Stage
from games.orders import forecasts
from games.refusal import Refusal
from games.views.forecasts import forecast_part
from games.views.pages import qr_code


def _with_stage(view: Callable[[HttpRequest, Stage], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def for_the_owner(request: HttpRequest, pk: UUID) -> HttpResponse:
        order = get_object_or_404(Order.of(request.user).defer("frozen_plan"), pk=pk)
        try:
            return view(request, Stage.of(order))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(order)

    return login_required(never_cache(for_the_owner))


@_with_stage
def page(request: HttpRequest, stage: Stage) -> HttpResponse:
    form = PhonesForm(request.POST if request.method == "POST" else None, stage=stage)
    if form.apply():
        return redirect(stage.night)
    stage = Stage.of(stage.night.order)
    context = {
        "stage": stage,
        "order": stage.night.order,
        "form": form,
        "host_qr": qr_code(stage.host_url),
        "join_qr": qr_code(stage.join_url),
        "on_phones": as_ranges(phones.cards_at(stage, stage.night.phone_places).numbers.tolist()),
        "joined": stage.night.players.count(),
    }
    return render(request, "games/night/page.html", context)


@require_safe
@_with_stage
def forecast(request: HttpRequest, stage: Stage) -> HttpResponse:
    return forecast_part(request, forecasts.for_order(stage.night.order, stage.night.round + 1))


@require_POST
@_with_stage
def revoke(request: HttpRequest, stage: Stage) -> HttpResponse:
    with calling.changing(stage):
        calling.revoke(stage, "join" if request.POST.get("link") == "join" else "host")
    messages.success(request, _("The old link no longer works. The new one is below."))
    return redirect(stage.night)


@require_POST
@_with_stage
def take_back(request: HttpRequest, stage: Stage) -> HttpResponse:
    with calling.changing(stage):
        phones.take_back(stage)
    messages.success(request, _("The phones’ cards are free again."))
    return redirect(stage.night)
