"""Serves the page that corrects an event's cards, and the buttons of a correction."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core import previews
from games.core.refusal import Refusal
from games.corrections import consequences, correcting, saved_lists
from games.corrections.drafts import EVENT_FIELDS, Correction
from games.corrections.forms.correcting import CorrectionForm
from games.corrections.wording import lines_of
from games.events import programmes
from games.files import artwork_warnings, pictures
from games.models import Event, Order
from games.orders import manifests
from games.orders.placing import Placement
from games.web import access
from games.web.confirmations import Confirmation
from games.web.deletions import Deletion
from games.web.event_views import with_event
from games.web.serving import FILE_MB, served
from games.web.submissions import redirect_to_new

_MOST_LINES = 12


@with_event
@served(body_mb=FILE_MB)
def correct(request: HttpRequest, event: Event) -> HttpResponse:
    """Nothing is corrected but what the preview showed."""
    form = _correction_form(request, event)
    preview = _preview(request, form)
    is_seen = "confirmation" in preview and preview["confirmation"].is_given
    if is_seen and (answer := form.submit(lambda: _save(request, form, preview["correction"]))):
        return answer
    titles = [(rounds[0] + 1, _name_of(form, rounds)) for rounds in form.games]
    context = {"event": event, "form": form, "games": titles, "own_game": form.own_rounds[0] + 1}
    context["is_unseen"] = "confirmation" in preview and preview["confirmation"].is_outdated
    return render(request, "corrections/correct.html", context | preview)


@with_event
@require_POST
@served(body_mb=FILE_MB)
def preview(request: HttpRequest, event: Event) -> HttpResponse:
    form = _correction_form(request, event)
    context = {"form": form, "shows_problems": True, **_preview(request, form)}
    return render(request, "corrections/preview.html", context)


def _correction_form(request: HttpRequest, event: Event) -> CorrectionForm:
    rounds = {str(index + 1): index for index in range(event.ready_deal.rounds)}
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    return CorrectionForm(*sent, event=event, index=rounds.get(request.GET.get("round", ""), 0))


def _name_of(form: CorrectionForm, rounds: list[int]) -> str:
    labels = [form.plan.rounds[index].banner.label for index in rounds]
    return ", ".join([*labels[:2], "…"] if labels[2:] else labels)


def _preview(request: HttpRequest, form: CorrectionForm) -> dict[str, Any]:
    """Returns the context of `preview.html`. A refusal joins the form's errors."""
    if form.is_bound and not form.is_valid():
        return {}
    try:
        correction = form.correction()
        on_artwork = artwork_warnings.for_advice
        warnings = correction.check(on_artwork=on_artwork) if correction.changes else []
        manifest = manifests.cached(form.event.deal)
        changed, plan = correction.changed_among(manifest), correction.plan
        own = changed[changed.rounds == form.index]
        card = next(each for each in (own, changed, manifest.rounds[form.index].cards) if len(each))
        files = pictures.ForPreview(plan)
        shown = [previews.card_alone(plan, correction.holding_most(card), files)]
        if correction.changes_the_pages:
            shown += previews.pages(plan, files, most=1)
    except Refusal as refusal:
        if form.is_bound:
            form.show(refusal)
            return {}
        return {"warnings": [refusal.message]}
    labels = [each.banner.label for each in plan.rounds]
    lines = [line for change in correction.changes for line in lines_of(change, labels)]
    notes = [*consequences.of_correction(correction, changed)] if lines else []
    return {
        "correction": correction,
        "samples": shown,
        "lines": lines[:_MOST_LINES],
        "more": len(lines[_MOST_LINES:]),
        "warnings": [w for w in warnings if w not in form.event.ready_deal.warnings],
        "notes": notes,
        "confirmation": Confirmation(request, Deletion({}, version=json.dumps(correction.changes))),
    }


def _save(request: HttpRequest, form: CorrectionForm, correction: Correction) -> HttpResponse:
    event, by = form.event, access.actor(request)
    if correction.changes and not correction.reaches_the_cards:
        wanted: Any = {name: getattr(correction.corrected_event, name) for name in EVENT_FIELDS}
        programmes.save_event(event.workspace_id, event.pk, wanted, by, seen=event.edit_version)
        messages.success(request, _("Saved “%(name)s”.") % {"name": wanted["name"]})
        return redirect(event)
    order = correcting.correct(event, correction.asked, Placement(by))
    if form.cleaned_data["corrects_list"] and form.saved_list and (items := form.typed_items()):
        with _list_left_if_refused(request):
            saved_lists.correct_list(form.saved_list, items, order, by)
    return redirect_to_new(request, order, event.get_absolute_url())


@contextmanager
def _list_left_if_refused(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        note = _("The saved list was left as it is: %(reason)s")
        messages.warning(request, note % {"reason": refusal.message})


def _ordering(
    place: Callable[[HttpRequest, Order, Placement], Order],
) -> Callable[..., HttpResponse]:
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        correction, placement = access.find(request, Order, pk), Placement(access.actor(request))
        try:
            return redirect_to_new(request, place(request, correction, placement))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(correction.event)

    return login_required(require_POST(view))


@_ordering
def take_back(request: HttpRequest, correction: Order, placement: Placement) -> Order:
    order = correcting.take_back(correction, placement)
    with _list_left_if_refused(request):
        saved_lists.take_back(correction, order, placement.by)
    return order


@_ordering
def reprint_changed(request: HttpRequest, correction: Order, placement: Placement) -> Order:
    return correcting.reprint_changed(correction, placement, "earlier" in request.POST)
