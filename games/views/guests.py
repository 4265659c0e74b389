"""Serves the organiser's pages for an event's guest list."""

from collections import Counter
from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.events import consequences
from games.exports import links_download
from games.forms.guests import GuestForm, GuestListForm
from games.guests import invitations, roster
from games.guests.invitations import MailState
from games.guests.listing import describe, players_of
from games.guests.roster import GuestChanges
from games.language import grouped
from games.models import Event, Player
from games.views.confirmations import Confirmation
from games.views.editing import Editing
from games.views.own_event import own_event, with_event
from games.views.submissions import keep_answer

_ROWS_A_PAGE, _MOST_PREVIEWED = 100, 200
_STATES_SHOWN: tuple[MailState, ...] = ("sent", "queued", "failed", "unsubscribed", "none")


@with_event
@require_safe
def index(request: HttpRequest, event: Event) -> HttpResponse:
    """It reloads its list while mail is on its way."""
    guests = list(players_of(event).filter(is_guest=True))
    if not guests:
        return redirect("guests-add", event.pk)
    states = [state for state, _error in invitations.mail_states(event.workspace_id, guests)]
    query, wanted = request.GET.get("q", "").strip(), request.GET.get("mail")
    found = [
        guest
        for guest, state in zip(guests, states, strict=True)
        if query.casefold() in f"{guest.name} {guest.email} {guest.group}".casefold()
        and wanted in (None, state)
    ]
    page, counts = Paginator(found, _ROWS_A_PAGE).get_page(request.GET.get("page")), Counter(states)
    context = {
        "event": event,
        "count": len(guests),
        "mails": {state: counts[state] for state in _STATES_SHOWN},
        "mailed": len(guests) - counts["none"] - counts["unsubscribed"],
        "unseated": event.is_printed and sum(guest.place is None for guest in guests),
        "warnings": invitations.warnings_about_sending(),
        "query": query,
        "page": page,
        "guests": describe(event, list(page)),
    }
    template = "list" if "HX-Request" in request.headers else "index"
    return render(request, f"games/guests/{template}.html", context)


@with_event
def add(request: HttpRequest, event: Event) -> HttpResponse:
    form = GuestListForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if added := form.submit(lambda: roster.add(event, form.read_guests().guests)):
        if count := len(added.players):
            keep_answer(request, added.players[0])
        done = ngettext("Added %(n)s guest.", "Added %(n)s guests.", count)
        messages.success(request, done % {"n": grouped(count)})
        for note in added.notes:
            messages.warning(request, note)
        return redirect("guests", event.pk)
    return render(request, "games/guests/add.html", {"event": event, "form": form})


@with_event
@require_POST
def read(request: HttpRequest, event: Event) -> HttpResponse:
    """Shows the guests as they would be added, before anything is saved."""
    form, context = GuestListForm(request.POST, request.FILES), dict[str, object]()
    is_given = request.FILES or request.POST.get("text", "").strip()
    if is_given and (
        found := form.submit(lambda: roster.checked(event, form.read_guests().guests))
    ):
        more = len(found.guests[_MOST_PREVIEWED:])
        context = {"found": found, "shown": found.guests[:_MOST_PREVIEWED], "more": more}
    return render(request, "games/guests/reading.html", context | {"form": form})


@login_required
@never_cache
def edit(request: HttpRequest, pk: UUID, player: int) -> HttpResponse:
    event = own_event(request, pk)
    editing = Editing(request, players_of(event).filter(is_guest=True), player)
    shown = {name: getattr(editing.thing, name) for name in GuestForm.base_fields}
    form = GuestForm(request.POST if request.method == "POST" else None, initial=shown)

    def save() -> Player:
        changes = cast(GuestChanges, form.cleaned_data)
        return roster.change(event, player, changes, seen=editing.seen)

    if saved := editing.submit(form, save):
        messages.success(request, _("Saved “%(name)s”.") % {"name": saved.name})
        return redirect("guests", pk)
    context = {"event": event, "form": form, "guest": describe(event, [editing.thing])[0]}
    return render(request, "games/guests/edit.html", context | {"editing": editing})


@login_required
@require_POST
def remove(request: HttpRequest, pk: UUID, player: int) -> HttpResponse:
    roster.remove(own_event(request, pk), player)
    messages.success(request, _("That guest has been removed, and their link has ended."))
    return redirect("guests", pk)


@with_event
@require_safe
def export(request: HttpRequest, event: Event) -> HttpResponse:
    return links_download(event)


@with_event
def erase(request: HttpRequest, event: Event) -> HttpResponse:
    note = _(
        "The guests’ links end, and the PDFs that show names go. The cards can be rebuilt without "
        "them."
    )
    notes = [note] * bool(event.next_guest_place or event.guests.exists())
    if not (confirmation := Confirmation(request, consequences.of_names(event), notes)).is_given:
        context = {"event": event, "confirmation": confirmation}
        return render(request, "games/guests/erase.html", context)
    roster.erase(event, now=timezone.now())
    messages.success(request, _("The guests’ names and addresses have been removed."))
    return redirect(event)
