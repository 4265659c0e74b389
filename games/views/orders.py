from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.forms.order import OnceForm, ReprintForm, TopUpForm
from games.models import Order
from games.orders import lifecycle, lost_files, mailing, manifests
from games.orders.links import Link
from games.orders.placing import order_again
from games.orders.records import record_download
from games.refusal import Refusal
from games.views.pages import confirm_deletion, page_of


def _own_order(request: HttpRequest, pk: UUID) -> Order:
    return get_object_or_404(Order.of(request.user).defer("frozen_plan"), pk=pk)


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    orders = Order.of(request.user).defer("frozen_plan")
    return render(request, "games/orders.html", {"page": page_of(request, orders)})


@login_required
@require_safe
@never_cache
def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    order = _own_order(request, pk)
    offers_retry = not order.in_flight and order.status != Order.Status.READY
    context = {
        "order": order,
        "loss": lost_files.blocking_retry(order) if offers_retry else None,
        "link": Link(order),
        "share_link": Link(order, cards_only=True),
        "files": Link(order).files(timezone.now()),
        "once": OnceForm(),
        "findings": manifests.findings(order),
        "follow_ups": order.follow_ups.defer("frozen_plan").order_by("created_at"),
    }
    return render(request, "games/order.html", context)


@login_required
@require_safe
@never_cache
def progress(request: HttpRequest, pk: UUID) -> HttpResponse:
    order = _own_order(request, pk)
    if not order.in_flight:
        return HttpResponseClientRefresh()
    return render(request, "games/parts/progress.html", {"order": order})


@login_required
@require_safe
@never_cache
def mail(request: HttpRequest, pk: UUID) -> HttpResponse:
    return render(request, "games/parts/mail_state.html", {"order": _own_order(request, pk)})


@login_required
@require_safe
def record(request: HttpRequest, pk: UUID, extension: str) -> HttpResponseBase:
    order = _own_order(request, pk)
    return (
        record_download(order, extension) if manifests.findings(order).verified else redirect(order)
    )


@login_required
@never_cache
def follow_up(request: HttpRequest, pk: UUID, purpose: Order.Purpose) -> HttpResponse:
    first = _own_order(request, pk).first
    form_class = TopUpForm if purpose == Order.Purpose.TOP_UP else ReprintForm
    form = form_class(request.POST if request.method == "POST" else None, order=first)
    if placed := form.place():
        return redirect(placed)
    return render(request, f"games/{purpose.name.lower()}.html", {"order": first, "form": form})


def _action(act: Callable[[HttpRequest, Order], Order | None]) -> Callable[..., HttpResponse]:
    """A button on the order's page. It leads back there, or to the order that it returns."""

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
    once = OnceForm(request.POST)
    once.full_clean()
    return order_again(order, now=timezone.now(), request=once.request())


@_action
def resend(request: HttpRequest, order: Order) -> None:
    mailing.resend(order.pk, timezone.now())
    messages.success(request, _("We will try to send the mail again now."))


@_action
def revoke(request: HttpRequest, order: Order) -> None:
    Link(order, cards_only=request.POST.get("link") == "share").revoke()
    messages.success(request, _("The old link no longer works. The new one is below."))


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    order = _own_order(request, pk)
    consequence = _("Its files and links go for good, and these cards cannot be rebuilt.")
    if order.purpose == Order.Purpose.TOP_UP:
        consequence = _(
            "Its cards leave the game, and a new top-up may take their numbers. "
            "Throw away any that you have printed."
        )
    elif order.follow_ups.exists():
        consequence += " " + _("Its top-ups and reprints go with it.")
    try:
        return confirm_deletion(
            request,
            order,
            consequence=consequence,
            delete=lambda: lifecycle.delete(order.pk),
            then="orders",
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(order)
