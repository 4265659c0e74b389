"""Makes the panels of an event's page that are about money. Without a price there are none."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core.money import typed_amount
from games.events import programmes
from games.models import Event
from games.sales import rollovers
from games.sales.report import Total
from games.sales.report_wording import books_in_words
from games.web import access
from games.web.event_views import with_event
from games.web.forms.money import AmountField
from games.web.links import for_the_room
from games.web.pages import qr_code_for_phones
from games.web.panels import Panel


def rollover(request: HttpRequest, event: Event) -> Panel | None:
    if not (offers := rollovers.offered_to(event)):
        return None
    amounts = (offer.amount for offer in offers)
    context = {"offers": list(zip(offers, map(AmountField().prepare_value, amounts), strict=True))}
    return Panel("sales/panels/rollover.html", context, opens_section=True)


def selling(request: HttpRequest, event: Event) -> Panel | None:
    if event.price is None:
        # Amounts outlast a price, and this is the way to clear them.
        has_amounts = event.rounds.exclude(stakes={}).exists()
        return Panel("sales/panels/prize_money.html", {}) if has_amounts else None
    total, money = (
        Total.of("", list(event.standing_sales.only("event", "books", "paid"))),
        event.money,
    )
    summary = _("%(price)s a book") % {"price": money.written(event.price)}
    if total.sales:
        summary = f"{books_in_words(total.books)} · {money.written(total.takings)}"
    context = {
        "door_url": for_the_room(event.door_path),
        "door_qr": event.has_cards and qr_code_for_phones(event.door_path),
    }
    return Panel("sales/panels/selling.html", context, summary, opens_section=True)


@with_event
@require_POST
def revoke(request: HttpRequest, event: Event) -> HttpResponse:
    programmes.renew_link(event, "door", access.actor(request))
    messages.success(request, _("The old link no longer works. The new one is below."))
    return redirect(f"{event.get_absolute_url()}#door-link")


@with_event
@require_POST
def roll_over(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    rolls, typed = "roll" in request.POST, request.POST.get("amount", "").strip()
    amount = typed_amount(typed, "amount") if rolls and typed else None
    pattern, by = request.POST.get("pattern", ""), access.actor(request)
    rollovers.settle(event, number, pattern, by, rolls=rolls, amount=amount)
    if rolls:
        messages.success(request, _("The jackpot has been rolled over, with one more call."))
    return redirect(event)
