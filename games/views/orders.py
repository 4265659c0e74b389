from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.events import consequences
from games.events.ordering_again import order_again
from games.exports import manifest_download
from games.forms.order import ReprintForm, TopUpForm
from games.models import Order
from games.orders import dealt_cards, deletion, lifecycle, lost_files, mailing, placing
from games.orders.links import Link
from games.refusal import Refusal
from games.views.confirmations import Confirmation, confirm_deletion, notes_on_the_series
from games.views.downloads import replaced_sheet_facts
from games.views.pages import page_of
from games.views.submissions import keep_answer, keep_answer_briefly, redirect_to_new
from games.web import access


def _own_order(request: HttpRequest, pk: UUID) -> Order:
    return access.find(request, Order.objects.select_related("event"), pk)


def _follow_ups(order: Order) -> QuerySet[Order]:
    return order.event.orders.exclude(pk=order.pk) if order.is_first else Order.objects.none()


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "games/orders.html",
        {"page": page_of(request, Order.of(access.workspace_id(request)))},
    )


@login_required
@require_safe
@never_cache
def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    order = _own_order(request, pk)
    if order.is_for_phones and order.ready_at and not order.in_flight:
        return redirect(order.event)
    offers_retry = not order.in_flight and order.status != Order.Status.READY
    context = {
        "order": order,
        "loss": lost_files.to_show(order) if offers_retry else None,
        "link": Link(order),
        "share_link": Link(order, cards_only=True),
        "files": Link(order).files(timezone.now()),
        **replaced_sheet_facts(request, Link(order)),
        "mail": mailing.current_mail(order),
        "follow_ups": _follow_ups(order).order_by("created_at"),
        "reprints": dealt_cards.reprints_of(order),
    }
    return render(request, "games/order.html", context)


def _polled(part: Callable[[HttpRequest, Order], HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes the view of a part that the page asks for again and again."""

    @login_required
    def for_the_owner(request: HttpRequest, pk: UUID) -> HttpResponse:
        return part(request, _own_order(request, pk))

    @require_safe
    @never_cache
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        found = Order.objects.filter(pk=pk).first()
        if "HX-Request" in request.headers and not (found and access.is_allowed(request, found)):
            # The sign-in has ended or the order has gone, and the whole page should say so.
            return HttpResponseClientRefresh()
        return for_the_owner(request, pk)

    return view


@_polled
def progress(request: HttpRequest, order: Order) -> HttpResponse:
    if not order.in_flight:
        return HttpResponseClientRefresh()
    return render(request, "games/parts/progress.html", {"order": order})


@_polled
def mail(request: HttpRequest, order: Order) -> HttpResponse:
    context = {"order": order, "mail": mailing.current_mail(order)}
    return render(request, "games/parts/mail_state.html", context)


@login_required
@require_safe
def manifest(request: HttpRequest, pk: UUID, extension: str) -> HttpResponseBase:
    order = _own_order(request, pk)
    return manifest_download(order.event, extension) if order.last_card else redirect(order)


@login_required
@never_cache
def top_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    first = _first_order(request, pk)
    form = TopUpForm(request.POST if request.method == "POST" else None, order=first)
    if placed := form.submit(lambda: placing.top_up(first, form.cards_a_round, now=timezone.now())):
        return redirect_to_new(request, placed)
    context = {"order": first, "form": form, "warnings": placing.top_up_warnings(first.event)}
    return render(request, "games/top_up.html", context)


@login_required
@never_cache
def reprint(request: HttpRequest, pk: UUID) -> HttpResponse:
    first = _first_order(request, pk)
    form = ReprintForm(request.POST if request.method == "POST" else None, order=first)
    if placed := form.submit(lambda: placing.reprint(first, **form.choices, now=timezone.now())):
        return redirect_to_new(request, placed)
    return render(request, "games/reprint.html", {"order": first, "form": form})


@login_required
@require_safe
@never_cache
def reprint_preview(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Shows how the numbers are read, as they are typed."""
    order, context = _first_order(request, pk), dict[str, object]()
    form = ReprintForm(request.GET, order=order)
    try:
        if form.is_valid():
            plan = placing.plan_reprint(order, **form.choices)
            ranges = (plan.reprint or "").replace("-", "–")
            context = {"plan": plan, "pages": plan.pages, "ranges": ranges}
    except Refusal as refusal:
        context = {"warnings": [refusal.message]}
    return render(request, "games/parts/reprint_preview.html", context)


def _first_order(request: HttpRequest, pk: UUID) -> Order:
    order = _own_order(request, pk)
    return order.event.first_order or order


def _action(act: Callable[[HttpRequest, Order], Order | None]) -> Callable[..., HttpResponse]:
    """Makes a button's view, which leads back to the order or to the one that `act` returns."""

    @wraps(act)
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        order = _own_order(request, pk)
        try:
            return redirect(act(request, order) or order)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(order)

    return login_required(require_POST(view))


@_action
def cancel(request: HttpRequest, order: Order) -> None:
    lifecycle.cancel(order.pk)


@_action
def retry(request: HttpRequest, order: Order) -> None:
    lifecycle.retry(order, timezone.now())


@_action
def again(request: HttpRequest, order: Order) -> Order:
    placed = order_again(order, now=timezone.now())
    keep_answer(request, placed, version=placed.edit_version)
    return placed


@_action
def resend(request: HttpRequest, order: Order) -> None:
    mailing.resend(order.pk, timezone.now())
    keep_answer_briefly(request)
    messages.success(request, _("We will try to send the mail again now."))


@_action
def revoke(request: HttpRequest, order: Order) -> None:
    Link(order, cards_only=request.POST.get("link") == "share").revoke()
    messages.success(request, _("The old link no longer works. The new one is below."))


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    order = _own_order(request, pk)
    event_stays = deletion.outlasts_its_orders(order.event)
    try:
        return confirm_deletion(
            request,
            order,
            Confirmation(
                request, consequences.of_order(order), _notes_on_deleting(order, event_stays)
            ),
            delete=lambda: deletion.delete_order(order.pk),
            then=order.event.get_absolute_url() if event_stays else "orders",
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(order)


def _notes_on_deleting(order: Order, event_stays: bool) -> list[str]:
    if order.is_reprint:
        return [_("Its cards stay in the game.")]
    if order.is_reshuffle:
        return [_("The calls stay as they were before this draw.")]
    if order.is_first:
        notes = [_("The event’s programme stays, and you can order from it again.")] * event_stays
        return notes + notes_on_the_series(order.event)
    note = _("A new top-up may take these cards’ numbers, so throw away any that you have printed.")
    notes = [note] * bool(order.last_card)
    if named := "; ".join(each.which_cards for each in dealt_cards.reprints_of(order)):
        notes.append(_("The reprints that hold them go too: %(cards)s.") % {"cards": named})
    return notes
