"""Serves the list of events, the programme editor, and the page that is home for the evening."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.events import consequences, programmes
from games.events.outline import outline_of
from games.forms.event import EventOrderForm
from games.forms.programme import ProgrammeForm
from games.models import Event, Game, Order, Step
from games.orders import placing
from games.orders.links import Link, current_sheet
from games.views import night
from games.views.confirmations import Confirmation, confirm_deletion, notes_on_the_series
from games.views.editing import Editing
from games.views.own_event import own_event, with_event
from games.views.pages import page_of
from games.views.submissions import redirect_to_new
from games.web import access


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    events = Event.search(access.workspace_id(request), query).select_related("first_order")
    rounds = Count("rounds", filter=Q(rounds__withdrawn_at=None))
    page = page_of(request, events.annotate(round_count=rounds))
    return render(request, "games/events/index.html", {"page": page, "query": query})


@login_required
def edit(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    editing = Editing(
        request,
        Event.of(access.workspace_id(request)),
        pk,
        Event(workspace_id=access.workspace_id(request)),
    )
    sent = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = ProgrammeForm(*sent, event=editing.thing)

    def save() -> Event:
        return programmes.save_event(
            access.workspace_id(request), editing.pk, form.changes, seen=editing.seen
        )

    if saved := editing.submit(form, save):
        return redirect(saved)
    has_games = bool(editing.pk) or Game.of(access.workspace_id(request)).exists()
    context = {"form": form, "editing": editing, "has_games": has_games}
    return render(request, "games/events/edit.html", context)


@login_required
@never_cache
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Each of its forms posts here, and is known by a field of its own."""
    event = own_event(request, pk)
    form = EventOrderForm(request.POST if "cards" in request.POST else None, event=event)

    def place() -> Order:
        seen, now = request.POST.get("version"), timezone.now()
        return programmes.order_cards(
            event, form.printing, now=now, seen=seen, on_phones=form.on_phones
        )

    if order := form.submit(place):
        return redirect_to_new(request, order, event.get_absolute_url())
    play = night.section(request, event)
    if isinstance(play, HttpResponse):
        return play
    context = {
        "event": event,
        "outline": outline_of(event),
        "can_order": event.has_programme and not placing.is_dealt(event),
        "form": form,
        "guests": event.guests.count(),
        "play": play,
        "files": _files_of(event),
        "new_warnings": [each for each in _new_warnings(event) if each not in play.get("ties", ())],
        "sheet": current_sheet(event, timezone.now()),
    }
    return render(request, "games/events/page.html", context)


def _new_warnings(event: Event) -> list[str]:
    """An order that leads here, and not to a page of its own, has its warnings shown until play."""
    latest = event.orders.order_by("created_at").last()
    if not latest or event.rounds.filter(has_begun=True).exists():
        return []
    leads_here = latest.is_for_phones or (latest.is_first and event.has_programme)
    return latest.new_warnings if leads_here else []


def _files_of(event: Event) -> list[tuple[Order, tuple[Step, str] | None]]:
    """Returns each order, with the one file that holds all its cards if that is on offer."""

    def cards_of(order: Order) -> tuple[Step, str] | None:
        files = Link(order).files(timezone.now())
        return next((file for file in files if file[0].kind != Step.Kind.CALLER), None)

    orders = event.orders.order_by("created_at").prefetch_related("steps")
    return [(order, cards_of(order)) for order in orders]


@with_event
@require_POST
def reshuffle(request: HttpRequest, event: Event) -> HttpResponse:
    order = placing.reshuffle(event, now=timezone.now())
    return redirect_to_new(request, order, event.get_absolute_url())


@with_event
@require_POST
def copy(request: HttpRequest, event: Event) -> HttpResponse:
    copied = programmes.copy_for_next_week(event)
    note = _("This is the copy. Its cards will repeat none from earlier weeks, while lists allow.")
    messages.success(request, note)
    return redirect_to_new(request, copied)


@with_event
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    notes = [_("Its games and word lists stay as they are."), *notes_on_the_series(event)]
    return confirm_deletion(
        request,
        event,
        Confirmation(request, consequences.of_event(event), notes),
        delete=lambda: programmes.delete_event(event.workspace_id, event.pk),
        then="events",
    )
