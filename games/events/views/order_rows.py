"""Serves the buttons on an order's row of files, and the parts of it that keep up to date."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.core.refusal import Refusal
from games.events import consequences, deals, deletion, ordering, retrying
from games.events.consequences import notes_on_the_series
from games.models import Order
from games.models.roles import Action
from games.orders import mailing
from games.orders.links import Link
from games.orders.placing import Placement
from games.web import access
from games.web.confirmations import Confirmation, confirm_deletion
from games.web.submissions import keep_answer, keep_answer_briefly


@login_required
@require_safe
def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Mail that has been sent holds this address."""
    return redirect(access.find(request, Order, pk))


def _polled(part: Callable[[HttpRequest, Order], HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes the view of a part that the page asks for again and again."""

    @login_required
    def for_the_owner(request: HttpRequest, pk: UUID) -> HttpResponse:
        return part(request, access.find(request, Order, pk))

    @require_safe
    @never_cache
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        found = Order.objects.filter(pk=pk).first()
        if "HX-Request" in request.headers and not (
            found and access.may(request, Action.EDIT, found)
        ):
            # The sign-in has ended or the order has gone, and the whole page should say so.
            return HttpResponseClientRefresh()
        return for_the_owner(request, pk)

    return view


@_polled
def progress(request: HttpRequest, order: Order) -> HttpResponse:
    if not order.in_flight:
        return HttpResponseClientRefresh()
    return render(request, "events/orders/progress.html", {"order": order})


@_polled
def mail(request: HttpRequest, order: Order) -> HttpResponse:
    context = {"order": order, "mail": mailing.current_mail(order)}
    return render(request, "events/orders/mail_state.html", context)


def _action(act: Callable[[HttpRequest, Order], str | None]) -> Callable[..., HttpResponse]:
    """Makes a button's view, which leads back to the order or to the address that `act` returns."""

    @wraps(act)
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        order = access.find(request, Order, pk)
        try:
            return redirect(act(request, order) or order)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(order)

    return login_required(require_POST(view))


@_action
def cancel(request: HttpRequest, order: Order) -> None:
    retrying.cancel(order, access.actor(request))


@_action
def retry(request: HttpRequest, order: Order) -> None:
    retrying.retry(order, access.actor(request), timezone.now())


@_action
def again(request: HttpRequest, order: Order) -> str:
    placed = ordering.order_again(order, Placement(access.actor(request)))
    keep_answer(request, placed, version=placed.edit_version)
    return placed.event.get_absolute_url()


@_action
def resend(request: HttpRequest, order: Order) -> None:
    mailing.resend(order.pk, timezone.now())
    keep_answer_briefly(request)
    messages.success(request, _("We will try to send the mail again now."))


@_action
def revoke(request: HttpRequest, order: Order) -> str:
    Link(order, cards_only=request.POST.get("link") == "share").revoke(access.actor(request))
    messages.success(request, _("The old link no longer works. The new one is below."))
    return f"{order.get_absolute_url()}-links"


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    order = access.find(request, Order, pk)
    event_stays = deletion.outlasts_its_orders(order.event) or not deletion.is_of_todays_cards(
        order
    )
    try:
        return confirm_deletion(
            request,
            order,
            Confirmation(
                request, consequences.of_order(order), _notes_on_deleting(order, event_stays)
            ),
            delete=lambda: deletion.delete_order(order, access.actor(request)),
            then=order.event.get_absolute_url() if event_stays or not order.is_first else "events",
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(order)


def _notes_on_deleting(order: Order, event_stays: bool) -> list[str]:
    if order.deal.replaced_at:
        return [_("Its cards no longer count. A claim with one may then look like a forgery.")]
    if order.overtakes_others:
        return [_("The cards stay as they are.")]
    if order.is_reprint:
        return [_("Its cards stay in the game.")]
    if order.is_reshuffle:
        return [_("The calls stay as they were before this draw.")]
    if order.is_first:
        notes = [_("The event’s programme stays, and you can order from it again.")] * event_stays
        advice = _("To mend a mistake, keep this order: correct the cards, or deal again.")
        return [advice] * order.deal.is_ready + notes + notes_on_the_series(order.event)
    note = _("A new top-up may take these cards’ numbers, so throw away any that you have printed.")
    notes = [note] * bool(order.last_card)
    notes += consequences.notes_on_its_guests(order)
    if named := "; ".join(each.which_cards for each in deals.reprints_of(order)):
        notes.append(_("The reprints that hold them go too: %(cards)s.") % {"cards": named})
    return notes
