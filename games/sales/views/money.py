"""Serves the page that sets prize money, and the report."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.events import outline, pricing
from games.live.ticking import hours
from games.models import Event
from games.models.workspace import workspace_locked
from games.sales import report_files
from games.sales.forms import StakesForm
from games.sales.report import Report
from games.sales.report_wording import sections_of
from games.web import access
from games.web.event_views import with_event
from games.web.pages import posted
from games.web.serving import Pool, served


@with_event
def prizes(request: HttpRequest, event: Event) -> HttpResponse:
    form = StakesForm(posted(request), event)

    def save() -> bool:
        with workspace_locked(event.workspace_id):
            form.require_same_prizes(rows := list(event.lock().rounds.all()))
            form.require_unchanged(form.values_in(rows))
            pricing.set_stakes(event, form.stakes, access.actor(request))
        return True

    if form.submit(save):
        messages.success(request, _("The prize money is saved."))
        for warning in outline.hopeless_jackpots(event):
            messages.warning(request, warning)
        return redirect(event)
    return render(request, "sales/prizes.html", {"event": event, "form": form})


@with_event
@require_safe
def report(request: HttpRequest, event: Event) -> HttpResponse:
    with hours.in_its_zone(event):
        context = {"event": event, "sections": sections_of(Report(event))}
        return render(request, "sales/report.html", context)


@with_event
@require_safe
@served(Pool.PRINTING)
def download(request: HttpRequest, event: Event, extension: str) -> HttpResponse:
    return report_files.download(event, extension)
