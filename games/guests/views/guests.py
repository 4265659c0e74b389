"""Serves the organiser's pages for an event's guest list."""

from collections import Counter
from typing import cast

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from games.core.guest_lists.checking import Checked, Guest
from games.core.guest_lists.choices import Keep, Reason
from games.core.language import grouped
from games.core.refusal import Refusal
from games.events import consequences
from games.guests import invitations, new_names, roster
from games.guests.forms import GuestForm, GuestListForm
from games.guests.invitations import MailState
from games.guests.listing import describe, label_of, links_download, players_of
from games.guests.roster import GuestChanges
from games.models import Event, Holding, Order, Player
from games.orders.placing import Placement
from games.web import access
from games.web.confirmations import Confirmation
from games.web.editing import Editing
from games.web.event_views import with_event
from games.web.pages import posted
from games.web.panels import NextStep, Panel
from games.web.serving import LIST_MB, served
from games.web.submissions import keep_answer, keep_answer_briefly, redirect_to_new

_ROWS_A_PAGE, _MOST_PREVIEWED, _MOST_LEFT_OUT = 100, 200, 1_000
_STATES_SHOWN: tuple[MailState, ...] = ("sent", "queued", "failed", "unsubscribed", "none")


def panel(request: HttpRequest, event: Event) -> Panel:
    count, step = event.guests.count(), None
    summary = (
        ngettext("%(n)s guest", "%(n)s guests", count) % {"n": grouped(count)} if count else ""
    )
    if count and event.has_cards:
        step = _next_step(event)
    context = {"guests": count, "renamed": count and new_names.count(event)}
    return Panel("guests/panel.html", context, summary, bool(count) or not event.deal, step)


def _next_step(event: Event) -> NextStep | None:
    if event.orders.filter(status__in=Order.IN_FLIGHT).exists():
        return None
    if n := event.guests.filter(holding=None).count():
        text = ngettext("%(n)s guest has no card yet.", "%(n)s guests have no card yet.", n)
        return NextStep(text % {"n": n}, _("Top up"), reverse("event-top-up", args=[event.pk]))
    if n := len(invitations.with_outdated_mail(event)):
        text = ngettext(
            "%(n)s guest was mailed a card that no longer counts.",
            "%(n)s guests were mailed cards that no longer count.",
            n,
        )
        send = reverse("guests-send-new", args=[event.pk])
        return NextStep(text % {"n": n}, _("Send the new cards"), send, acts_at_once=True)
    if n := len(invitations.to_be_mailed(event)):
        text = ngettext("%(n)s guest has not been mailed.", "%(n)s guests have not been mailed.", n)
        return NextStep(
            text % {"n": n}, _("Send the cards"), reverse("guests-send", args=[event.pk])
        )
    states = invitations.mail_states(
        event.workspace_id, list(players_of(event).filter(is_guest=True))
    )
    if n := sum(state == "failed" for state, _error in states):
        text = ngettext("%(n)s guest’s mail has failed.", "%(n)s guests’ mail has failed.", n)
        failed = f"{reverse('guests', args=[event.pk])}?mail=failed"
        return NextStep(text % {"n": n}, _("See why"), failed)
    return None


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
        "filters": [(each, label_of(each), counts[each]) for each in _STATES_SHOWN if counts[each]],
        "mailed": len(guests) - counts["none"] - counts["unsubscribed"],
        "unseated": event.has_cards and sum(not guest.places for guest in guests),
        "renamed": new_names.count(event),
        "warnings": invitations.warnings_about_sending(),
        "query": query,
        "page": page,
        "guests": describe(event, list(page)),
    }
    template = "list" if "HX-Request" in request.headers else "index"
    return render(request, f"guests/{template}.html", context)


@with_event
@served(body_mb=LIST_MB)
def add(request: HttpRequest, event: Event) -> HttpResponse:
    form = GuestListForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if added := form.submit(
        lambda: roster.add(event, form.read_guests(), access.actor(request), form.kept)
    ):
        if count := len(added.players):
            keep_answer(request, added.players[0])
        done = ngettext("Added %(n)s guest.", "Added %(n)s guests.", count)
        messages.success(request, done % {"n": grouped(count)})
        for note in added.found.notes:
            messages.warning(request, note)
        return redirect("guests", event.pk)
    return render(request, "guests/add.html", {"event": event, "form": form})


@with_event
@require_POST
@served(body_mb=LIST_MB)
def read(request: HttpRequest, event: Event) -> HttpResponse:
    """Shows the guests as they would be added, before anything is saved."""
    form, context = GuestListForm(request.POST, request.FILES), dict[str, object]()
    is_given = request.FILES or request.POST.get("text", "").strip()
    if is_given and (
        found := form.submit(lambda: roster.checked(event, form.read_guests(), form.kept))
    ):
        more = len(found.guests[_MOST_PREVIEWED:])
        context = {"found": found, "shown": found.guests[:_MOST_PREVIEWED], "more": more}
        context |= _left_out(found, form.kept)
    return render(request, "guests/reading.html", context | {"form": form})


def _left_out(found: Checked, keep: Keep) -> dict[str, object]:
    """A tick stands for a whole row. Repeats come last, since they may be a whole list."""
    rows: dict[int, list[Guest]] = {}
    for guest in found.doubted:
        rows.setdefault(guest.row, []).append(guest)
    doubts = {guest.row: guest.doubt for guest in found.doubted if guest.doubt}
    numbers = sorted(rows, key=lambda row: (doubts[row].reason == Reason.REPEATED, row))
    shown = [
        (
            row,
            ", ".join(dict.fromkeys(guest.name for guest in rows[row])),
            doubts[row],
            row in keep.rows,
        )
        for row in numbers[:_MOST_LEFT_OUT]
    ]
    return {
        "left_out": shown,
        "left_out_count": len(rows.keys() - keep.rows),
        "more_left_out": len(numbers[_MOST_LEFT_OUT:]),
    }


@with_event
def edit(request: HttpRequest, event: Event, player: int) -> HttpResponse:
    editing = Editing(request, players_of(event).filter(is_guest=True), player)
    shown = {name: getattr(editing.thing, name) for name in GuestForm.base_fields}
    form = GuestForm(posted(request), initial=shown)

    def save() -> Player:
        changes = cast(GuestChanges, form.cleaned_data)
        return roster.change(event, player, changes, access.actor(request), seen=editing.seen)

    if saved := editing.submit(form, save):
        messages.success(request, _("Saved “%(name)s”.") % {"name": saved.name})
        return redirect("guests", event.pk)
    context = {"event": event, "form": form, "guest": describe(event, [editing.thing])[0]}
    return render(request, "guests/edit.html", context | {"editing": editing})


@with_event
@require_POST
def move(request: HttpRequest, event: Event, player: int) -> HttpResponse:
    guest = get_object_or_404(event.guests, pk=player)
    try:
        roster.move(event, player, request.POST.get("number", "")[:100], access.actor(request))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        if get_object_or_404(event.guests, pk=player).places != guest.places:
            keep_answer_briefly(request)
            done = _("They have other cards now, at the same link. Reprint to put their name on.")
            messages.success(request, done)
    return redirect("guest-edit", event.pk, player)


@with_event
@require_POST
def remove(request: HttpRequest, event: Event, player: int) -> HttpResponse:
    roster.remove(event, player, access.actor(request))
    messages.success(request, _("That guest has been removed, and their link has ended."))
    return redirect("guests", event.pk)


@with_event
@require_POST
def print_new_names(request: HttpRequest, event: Event) -> HttpResponse:
    order = new_names.reprint(event, Placement(access.actor(request)), "all" in request.POST)
    return redirect_to_new(request, order)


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
    notes = [note] * bool(
        event.holdings.filter(kind=Holding.Kind.GUEST).exists() or event.guests.exists()
    )
    if event.sales.exists():
        notes.append(_("The report keeps all its figures, and the names of those who sold."))
    if not (confirmation := Confirmation(request, consequences.of_names(event), notes)).is_given:
        context = {"event": event, "confirmation": confirmation}
        return render(request, "guests/erase.html", context)
    roster.erase(event, access.actor(request), now=timezone.now())
    messages.success(request, _("The guests’ names and addresses have been removed."))
    return redirect(event)
