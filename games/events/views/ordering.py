"""Serves the pages that order cards: the first, more of them, and the same again."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.core.refusal import Refusal
from games.events import later_orders, ordering
from games.events.forms.later_orders import ReprintForm, TopUpForm
from games.events.forms.order import OrderForm
from games.models import Event, Game
from games.orders.placing import Placement
from games.web import access
from games.web.event_views import with_event
from games.web.pages import posted
from games.web.submissions import redirect_to_new


def submit(request: HttpRequest, form: OrderForm) -> HttpResponse | None:
    """Leads to the event, or returns None if the form is to be shown."""
    placement, seen = Placement(access.actor(request)), request.POST.get("version")
    order = form.submit(
        lambda: ordering.order_cards(form.draft(), form.choices, placement, seen=seen)
    )
    if order and order.on_phones:
        order.event.ask_names_unless_chosen()
    return redirect_to_new(request, order, order.event.get_absolute_url()) if order else None


@login_required
@never_cache
def from_game(request: HttpRequest, pk: UUID) -> HttpResponse:
    form = OrderForm(posted(request), source=(game := access.find(request, Game, pk)))
    return submit(request, form) or render(
        request, "events/ordering/game.html", {"game": game, "form": form}
    )


@with_event
@require_POST
def remember(request: HttpRequest, event: Event) -> HttpResponse:
    if (form := OrderForm(request.POST, source=event)).is_valid():
        ordering.remember_choices(event, form.choices)
    return HttpResponse(status=204)


@with_event
def top_up(request: HttpRequest, event: Event) -> HttpResponse:
    form, by = TopUpForm(posted(request), deal=event.ready_deal), access.actor(request)
    if order := form.submit(lambda: later_orders.top_up(event, form.cards_a_round, Placement(by))):
        return redirect_to_new(request, order)
    context = {"event": event, "form": form, "warnings": later_orders.top_up_warnings(event)}
    return render(request, "events/ordering/top_up.html", context)


@with_event
def reprint(request: HttpRequest, event: Event) -> HttpResponse:
    form = ReprintForm(posted(request), deal=event.ready_deal)
    form.initial["numbers"], placement = (
        request.GET.get("numbers"),
        Placement(access.actor(request)),
    )
    if order := form.submit(
        lambda: later_orders.reprint(event, placement=placement, **form.choices)
    ):
        return redirect_to_new(request, order)
    return render(request, "events/ordering/reprint.html", {"event": event, "form": form})


@with_event
@require_safe
def reprint_preview(request: HttpRequest, event: Event) -> HttpResponse:
    """Shows how the numbers are read, as they are typed."""
    context: dict[str, object] = {}
    try:
        if (form := ReprintForm(request.GET, deal=event.ready_deal)).is_valid():
            plan = later_orders.plan_reprint(event, **form.choices)
            ranges = (plan.reprint or "").replace("-", "–")
            context = {"plan": plan, "pages": plan.pages, "ranges": ranges}
    except Refusal as refusal:
        context = {"warnings": [refusal.message]}
    return render(request, "events/ordering/reprint_preview.html", context)


@with_event
@require_POST
def reshuffle(request: HttpRequest, event: Event) -> HttpResponse:
    return redirect_to_new(request, later_orders.reshuffle(event, Placement(access.actor(request))))
