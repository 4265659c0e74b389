"""Makes the panels of an event's page that are about its cards and its programme."""

from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.cards import runs
from games.core.language import translated
from games.events import deals, holdings, in_play, programmes
from games.events.forms.order import OrderForm
from games.events.outline import outline_of
from games.events.views import ordering
from games.files import storage
from games.models import Event, Holding, Mail, Order, Step
from games.models.workspace import workspace_locked
from games.orders import lost_files, mailing, manifests
from games.orders.links import Link
from games.orders.views import replaced_sheet_facts
from games.web import access
from games.web.forms.fields import LineField
from games.web.forms.submitting import SettingsForm
from games.web.pages import page_of, posted
from games.web.panels import Panel

Kind = Holding.Kind


@dataclass(frozen=True)
class _OrderRow:
    order: Order
    link: Link
    share_link: Link
    files: list[tuple[Step, str]]
    mail: Mail | None
    # It is the one that the address names, or else the latest.
    is_focus: bool
    loss: lost_files.Loss | None
    reprints_at_stake: int

    @property
    def has_links(self) -> bool:
        return bool(self.order.ready_at and (self.order.prints_cards or self.files))

    @property
    def is_superseded(self) -> bool:
        """The latest correction's row has the same files."""
        return bool(self.link.correction) and not self.order.is_reprint

    @property
    def is_later_for_phones(self) -> bool:
        return bool(self.order.ready_at and self.order.on_phones and self.order.purpose == "top-up")

    @property
    def was_never_made(self) -> bool:
        return not (self.order.ready_at or self.order.in_flight)


def orders(request: HttpRequest, event: Event) -> Panel | None:
    """Each order is a row of files, and the latest comes first."""
    if not (deal := event.deal):
        return None
    # Cards that have been dealt for phones ask nothing of the organiser, so they go last.
    is_quiet = Q(on_phones=True, ready_at__isnull=False, made_edition=None)
    placed = (
        event.orders.filter(deal__replaced_at=None)
        .alias(is_quiet=is_quiet)
        .order_by("is_quiet", "-created_at")
        .prefetch_related("steps", "mails")
    )
    page, named = page_of(request, placed), None
    with suppress(ValidationError):
        named = placed.filter(pk=request.GET["order"]).first() if "order" in request.GET else None
    shown: list[Order] = [named, *page] if named and named not in page else [*page]
    if not (focus := named or next(iter(shown), None)):
        return None
    dealing = deal.orders.filter(purpose__in=[Order.Purpose.FIRST, Order.Purpose.TOP_UP]).only(
        "purpose", "deal", "cards", "last_card", "on_phones"
    )
    is_playing = event.rounds.exclude(began_at=None).exists()
    has_paper = any(each.prints_cards for each in dealing)
    context = {
        "rows": [_row(event, each, each == focus) for each in shown],
        "page": page,
        "deal": deal,
        "has_paper": has_paper,
        "verified": [*map(translated, deal.verified)],
        **(replaced_sheet_facts(request, Link(named)) if named else {}),
    }
    is_unsettled = focus.in_flight or not focus.ready_at or bool(focus.new_warnings)
    is_open = bool(named) or (not is_playing and (has_paper or is_unsettled))
    return Panel("events/orders/panel.html", context, deal.size_in_words(dealing), is_open)


def _row(event: Event, order: Order, is_focus: bool) -> _OrderRow:
    order.event, order.workspace = event, event.workspace
    if event.deal and order.deal_id == event.deal_id:
        order.deal = event.deal
    is_stopped = not order.in_flight and order.status != Order.Status.READY
    # An order for phones can hold PDFs from before such cards stopped being printed.
    files = Link(order).files(timezone.now())
    files = [each for each in files if order.prints_cards or each[0].kind == Step.Kind.CALLER]
    return _OrderRow(
        order,
        Link(order),
        Link(order, cards_only=True),
        files,
        mailing.current_mail(order),
        is_focus,
        lost_files.to_show(order) if is_stopped and is_focus else None,
        deals.reprints_of(order).count() if order.in_flight and not order.ready_at else 0,
    )


def order_form(request: HttpRequest, event: Event) -> Panel | HttpResponse | None:
    if programmes.is_dealt(event):
        if posted(request, "cards"):
            raise programmes.AlreadyDealt
        return None
    form = OrderForm(posted(request, "cards"), source=event)
    if answer := ordering.submit(request, form):
        return answer
    context = {"form": form, "has_guests": event.guests.exists(), **_outlined(event)}
    return Panel("events/ordering/panel.html", context, opens_section=True)


def programme(request: HttpRequest, event: Event) -> Panel | None:
    if not event.has_cards:
        return None
    return Panel("events/dealt_programme.html", _outlined(event))


def _outlined(event: Event) -> dict[str, object]:
    outline = outline_of(event)
    called = [each.is_called for each in outline]
    return {"outline": outline, "has_calls": any(called), "is_all_called": all(called)}


class HandedOutForm(SettingsForm):
    shown_at = {"card": "numbers"}

    numbers = LineField(
        label=_("Which were sold?"), max_length=in_play.LONGEST_NUMBERS, required=False
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data, initial={"numbers": (numbers := in_play.handed_out(event)) or ""})
        field = self.fields["numbers"]
        field.widget.attrs["placeholder"] = "" if numbers == "" else _("All of them")
        if event.ready_deal.per_book:
            field.help_text = _("Such as: books 1-310. Leave it blank for all.")
        else:
            field.help_text = _("The cards’ numbers, such as 1-25, 31. Leave it blank for all.")


def handed_out(request: HttpRequest, event: Event) -> Panel | HttpResponse | None:
    """Where most cards bear a guest's name, nobody is asked which were sold."""
    if not (event.has_cards or posted(request, "numbers")):
        return None
    form, paper = HandedOutForm(posted(request, "numbers"), event), holdings.printed_places(event)
    unnamed = runs.without(paper, holdings.runs_of(event, Kind.GUEST))
    is_in_use = form.is_bound or not event.counts_all_printed
    if event.standing_sales.exists() and not (form.is_bound or holdings.handed_out_by_hand(event)):
        # The door keeps this record.
        return None
    is_mostly_unnamed = 0 < runs.count(paper) <= 2 * runs.count(unnamed)
    if not (
        is_in_use
        or (is_mostly_unnamed and (event.ready_deal.per_book or not event.guests.exists()))
    ):
        return None

    def save() -> bool:
        with workspace_locked(event.workspace_id):
            form.require_unchanged({"numbers": in_play.handed_out(event.lock()) or ""})
            in_play.hand_out(event, form.cleaned_data["numbers"], access.actor(request))
        return True

    with suppress(storage.FileLost, storage.StorageDown):
        manifest = manifests.cached(event.deal)
        if form.submit(save):
            return redirect(f"{event.get_absolute_url()}#in-play")
        counts = in_play.counts_by_round(event, manifest)
        context = {
            "form": form,
            "is_in_use": is_in_use,
            "counts": list(zip(manifest.banners, counts, strict=True)),
            "counts_differ": len(set(counts)) > 1,
            "leaves_rounds_empty": any(counts) and not all(counts),
            "guests_left_out": in_play.guests_left_out(event),
        }
        return Panel("events/in_play.html", context, opens_section=is_in_use)
    return None
