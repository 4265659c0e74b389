"""Serves the list of events, the programme editor, and what concerns an event as a whole."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.core import thumbnails
from games.events import consequences, copying, deletion, programmes
from games.events.consequences import notes_on_the_series
from games.events.downloads import manifest_download
from games.events.forms.programme import DuplicateForm, ProgrammeForm
from games.files import pictures
from games.locales import usual_currency
from games.models import Event, Game, Order
from games.models.owned import name_of_copy
from games.orders import manifests
from games.web import access
from games.web.confirmations import Confirmation, confirm_deletion
from games.web.editing import Editing
from games.web.event_views import with_event
from games.web.pages import page_of, posted
from games.web.serving import FILE_MB, Pool, served
from games.web.submissions import redirect_to_new


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    page = page_of(request, with_sizes(Event.search(access.workspace_id(request), query)))
    return render(
        request, "events/index.html", {"page": page, "rows": rows_of(page), "query": query}
    )


def with_sizes(events: QuerySet[Event]) -> QuerySet[Event]:
    rounds = Count("rounds", filter=Q(rounds__withdrawn_at=None))
    return events.annotate(round_count=rounds).prefetch_related("deal__orders")


def rows_of(events: Iterable[Event]) -> list[tuple[Event, str, Order | None]]:
    """Returns each event with its size, and its first order if that needs watching."""

    def row(event: Event) -> tuple[Event, str, Order | None]:
        orders = list(event.deal.orders.all()) if event.deal else []
        unfinished = next((each for each in orders if each.is_first and not each.ready_at), None)
        return event, event.deal.size_in_words(orders) if event.deal else "", unfinished

    return list(map(row, events))


@login_required
@served(body_mb=FILE_MB)
def edit(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    editing = Editing(
        request, Event.objects.all(), pk, Event(workspace_id=access.workspace_id(request))
    )
    sent = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = ProgrammeForm(*sent, event=editing.thing, usual_currency=usual_currency(request))

    def save() -> Event:
        return programmes.save_event(
            access.workspace_id(request),
            editing.pk,
            form.changes,
            access.actor(request),
            seen=editing.seen,
        )

    if saved := editing.submit(form, save):
        return redirect(saved)
    has_games = bool(editing.pk) or Game.of(access.workspace_id(request)).exists()
    context = {"form": form, "editing": editing, "has_games": has_games}
    return render(request, "events/edit.html", context)


@login_required
@require_safe
@served(Pool.THUMBNAILS)
def card(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Shows its first card, or a sample until that is dealt. The address changes with it."""
    if not (deal := access.find(request, Event, pk).deal):
        raise Http404
    dealt = manifests.cached(deal).cards if deal.manifest_key else None
    picture = thumbnails.card_picture(
        deal.plan, dealt, pictures.ForPreview(deal.plan), "small" in request.GET
    )
    return pictures.private_response(picture, "image/webp")


@with_event
@require_safe
@served(Pool.EXPORTS)
def manifest(request: HttpRequest, event: Event, extension: str) -> HttpResponseBase:
    return manifest_download(event, extension)


@with_event
@require_POST
def copy(request: HttpRequest, event: Event) -> HttpResponse:
    copied = copying.copy_for_next_week(event, access.actor(request))
    note = _("This is the copy. Its cards will repeat none from earlier weeks, while lists allow.")
    messages.success(request, note)
    return redirect_to_new(request, copied)


@with_event
def duplicate(request: HttpRequest, event: Event) -> HttpResponse:
    initial = {"name": name_of_copy(event.name), "with_guests": True}
    form, by = DuplicateForm(posted(request), initial=initial), access.actor(request)
    if copied := form.submit(lambda: copying.duplicate(event, by, **form.cleaned_data)):
        messages.success(request, _("This is the copy. It has no cards yet."))
        return redirect_to_new(request, copied)
    return render(request, "events/duplicate.html", {"event": event, "form": form})


@with_event
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    notes = [_("Its games and word lists stay as they are."), *notes_on_the_series(event)]
    return confirm_deletion(
        request,
        event,
        Confirmation(request, consequences.of_event(event), notes),
        delete=lambda: deletion.delete_event(event),
        then="events",
    )
