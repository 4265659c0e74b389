"""The organiser's page for playing an order shows the links to hand out, and the forecast."""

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
from games.events import calling, forecasts, phones
from games.events.live_game import LiveGame
from games.forms.phones import PhonesForm
from games.models import Event, Order
from games.refusal import Refusal
from games.views.forecasts import forecast_part
from games.views.pages import qr_code


def _with_live(
    view: Callable[[HttpRequest, LiveGame], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def for_the_owner(request: HttpRequest, pk: UUID) -> HttpResponse:
        order = get_object_or_404(Order.of(request.user), pk=pk)
        try:
            return view(request, LiveGame(order.event))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(order)

    return login_required(never_cache(for_the_owner))


@_with_live
def page(request: HttpRequest, live: LiveGame) -> HttpResponse:
    saved = {"phones_from": live.event.phones_from, "phones_to": live.event.phones_to}
    form = PhonesForm(request.POST if request.method == "POST" else None, initial=saved)

    def set_aside() -> bool:
        with calling.changing(live):
            phones.set_aside(live, form.cleaned_data["phones_from"], form.cleaned_data["phones_to"])
        return True

    if form.submit(set_aside):
        return redirect(live.event)
    live = LiveGame(Event.still_there(live.event.owner_id, live.event.pk))
    context = {
        "live": live,
        "order": live.event.first_order,
        "form": form,
        "host_qr": qr_code(live.host_url),
        "join_qr": qr_code(live.join_url),
        "on_phones": as_ranges(phones.cards_at(live, live.event.phone_places).numbers.tolist()),
        "joined": live.event.players.count(),
    }
    return render(request, "games/night/page.html", context)


@require_safe
@_with_live
def forecast(request: HttpRequest, live: LiveGame) -> HttpResponse:
    return forecast_part(request, forecasts.for_event(live.event, live.event.round_index + 1))


@require_POST
@_with_live
def revoke(request: HttpRequest, live: LiveGame) -> HttpResponse:
    with calling.changing(live):
        calling.revoke(live, "join" if request.POST.get("link") == "join" else "host")
    messages.success(request, _("The old link no longer works. The new one is below."))
    return redirect(live.event)


@require_POST
@_with_live
def take_back(request: HttpRequest, live: LiveGame) -> HttpResponse:
    with calling.changing(live):
        phones.take_back(live)
    messages.success(request, _("The phones’ cards are free again."))
    return redirect(live.event)
