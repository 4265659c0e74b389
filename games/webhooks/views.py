"""Serves a webhook's page, with its log of deliveries. The account page lists the webhooks."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import Delivery, Webhook
from games.web import access
from games.web.confirmations import Confirmation, confirm_deletion
from games.web.deletions import Deletion
from games.web.pages import page_of, posted
from games.web.submissions import keep_answer_briefly, sent_form
from games.webhooks import deliveries, endpoints
from games.webhooks.forms import WebhookForm


def _own(request: HttpRequest, pk: UUID) -> Webhook:
    return access.find(request, Webhook, pk)


@login_required
@never_cache
def add(request: HttpRequest) -> HttpResponse:
    """Only this answer shows the secret. A repeat works out the same one, and finds its webhook."""
    form, sent = WebhookForm(posted(request)), sent_form(request)
    secret = endpoints.secret_from(sent.secret)
    home, by = access.workspace_id(request), request.user.pk
    webhook = Webhook.of(home).filter(secret=secret).first() or form.submit(
        lambda: endpoints.add(home, form.cleaned_data["url"], secret=secret, by=by)
    )
    if webhook is None:
        return render(request, "webhooks/new.html", {"form": form})
    return _page(request, webhook, secret=secret)


@login_required
@never_cache
def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    webhook = _own(request, pk)
    if request.method != "POST":
        return _page(request, webhook)
    form = WebhookForm(request.POST, initial={"url": webhook.url})

    def change() -> Webhook:
        with endpoints.locked(webhook) as stored:
            form.require_unchanged({"url": stored.url})
            url = form.cleaned_data["url"]
            return endpoints.change(stored, timezone.now(), url=url, by=request.user.pk)

    if form.submit(change):
        return redirect(webhook)
    return _page(request, webhook, form)


def _page(
    request: HttpRequest, webhook: Webhook, form: WebhookForm | None = None, secret: str = ""
) -> HttpResponse:
    log = webhook.deliveries.select_related("order").defer("body")
    context = {
        "webhook": webhook,
        "secret": secret,
        "form": form or WebhookForm(initial={"url": webhook.url}),
        "page": page_of(request, log),
        "is_busy": log.filter(state__in=Delivery.ACTIVE).exists(),
        "days_kept": deliveries.KEPT_FOR.days,
    }
    return render(request, "webhooks/page.html", context)


@login_required
@require_POST
def switch(request: HttpRequest, pk: UUID, enabled: bool) -> HttpResponse:
    webhook, by = _own(request, pk), request.user.pk
    return redirect(endpoints.change(webhook, timezone.now(), enabled=enabled, by=by))


@login_required
@require_POST
def send_test(request: HttpRequest, pk: UUID) -> HttpResponse:
    delivery = endpoints.send_test(_own(request, pk), timezone.now())
    keep_answer_briefly(request)
    return redirect(delivery.webhook)


@login_required
@require_POST
def redeliver(request: HttpRequest, pk: UUID, delivery_id: UUID) -> HttpResponse:
    delivery = get_object_or_404(_own(request, pk).deliveries, pk=delivery_id)
    endpoints.redeliver(delivery, timezone.now())
    keep_answer_briefly(request)
    return redirect(delivery.webhook)


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    webhook = _own(request, pk)
    note = _("Nothing more is sent to %(address)s.") % {"address": webhook.url}
    return confirm_deletion(
        request,
        webhook,
        Confirmation(request, Deletion({"deliveries": webhook.deliveries.count()}), [note]),
        delete=lambda: endpoints.delete(webhook),
        then=team.get_absolute_url() if (team := access.space(request).team) else "account",
    )
