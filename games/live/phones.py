"""Decides how many phones may join, and which cards they take."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.core.cards import runs
from games.core.cards.capacity import DEFAULT_CARDS, MAX_CARDS
from games.core.language import grouped
from games.core.refusal import Refusal
from games.events import holdings, later_orders
from games.models import Event, Holding, LogEntry
from games.models.log import Actor
from games.models.workspace import workspace_locked
from games.orders.placing import Placement

Kind, PHONES_SET = Holding.Kind, LogEntry.Kind.PHONES_SET


def make_room(event: Event, room: int, placement: Placement) -> None:
    """Lets so many phones join, or none with 0. Cards that they lack are dealt, and not printed."""
    if room > MAX_CARDS:
        message = _("At most %(most)s players can join. Enter a smaller number.")
        raise Refusal("cards", message % {"most": grouped(MAX_CARDS)})
    with workspace_locked(event.workspace_id):
        event = Event.still_there(event.workspace_id, event.pk)
        deal = event.ready_deal
        with event.changing(placement.by, PHONES_SET, room=room) as event:
            event.room_for_phones = room
            if not (room or event.phones.exists() or deal.original_order.on_phones):
                event.holdings.filter(kind=Kind.SET_ASIDE).delete()
                holdings.seat_guests(event)
            lacking = room - _cards_for_phones(event)
        if room and lacking > 0:
            cards, quietly = lacking + -lacking % deal.hand, replace(placement, notify=False)
            later_orders.top_up(event, cards, quietly, on_phones=True)


def let_join(event: Event, is_open: bool, by: Actor) -> None:
    """A host closes and opens joining, but deals no cards."""
    if not is_open or holdings.places_for_phones(event):
        make_room(event, usual_room(event) if is_open else 0, Placement(by))


def usual_room(event: Event) -> int:
    """Returns the limit that was last set, which the switch brings back."""
    if not (dealt := runs.count(holdings.places_for_phones(event))):
        return DEFAULT_CARDS
    last = event.log.filter(kind=PHONES_SET, details__room__gt=0).last()
    return min(dealt, last.details["room"]) if last else dealt


def _cards_for_phones(event: Event) -> int:
    """Counts those being dealt too, and leaves some for waiting guests if nothing is printed."""
    coming = sum(
        each.cards for each in later_orders.coming_top_ups(event.ready_deal) if each.on_phones
    )
    waiting = 0 if holdings.printed_places(event) else event.guests.filter(holding=None).count()
    return runs.count(holdings.places_for_phones(event)) + coming - waiting


def room_of(event: Event) -> int:
    """Says how many phones can join with the cards that there are now."""
    return min(event.room_for_phones, runs.count(holdings.places_for_phones(event)))


def ends_of(event: Event) -> tuple[int | None, int | None]:
    """Returns the first and the last place that phones may take, counted from 1."""
    places = holdings.places_for_phones(event) if event.room_for_phones else []
    return (places[0].start + 1, places[-1].stop) if places else (None, None)


def set_aside(event: Event, first: int | None, last: int | None, by: Actor) -> None:
    """Phones take these places, from 1, although they are printed. With none, nobody can join."""
    with event.changing(by, PHONES_SET, first=first, last=last) as event:
        aside, most = range((first or 1) - 1, last or 0), event.ready_deal.places
        if (first, last) != (None, None) and not (first and last and 1 <= first <= last <= most):
            message = _("Give a first and a last card, from 1 to %(most)d.")
            raise Refusal("phones_from", message % {"most": most})
        _require_free_for_phones(event, aside)
        event.holdings.filter(kind=Kind.SET_ASIDE).delete()
        printed = runs.without([aside], holdings.runs_of(event, Kind.UNPRINTED))
        holdings.add(event, Kind.SET_ASIDE, printed)
        event.room_for_phones = len(aside)
        holdings.seat_guests(event)


def _require_free_for_phones(event: Event, aside: range) -> None:
    unprinted = holdings.runs_of(event, Kind.UNPRINTED)
    held, guests = (holdings.runs_of(event, kind) for kind in (Kind.PHONE, Kind.GUEST))
    if aside and runs.without(unprinted, [aside, *guests]):
        message = "Places %s were dealt for phones. Keep those in, or send `phones` instead."
        raise Refusal("phones_from", message % runs.as_text(unprinted))
    if runs.without(held, [aside, *unprinted]):
        message = _(
            "Phones hold cards from %(low)d to %(high)d. Keep those in, or take them back first."
        )
        raise Refusal("phones_from", message % {"low": held[0].start + 1, "high": held[-1].stop})
    for run in runs.without([aside], unprinted):
        if holdings.overlapping(event, run).filter(player__is_guest=True).exists():
            message = _("Guests hold cards up to %(last)d. Set later ones aside, or top up first.")
            raise Refusal("phones_from", message % {"last": guests[-1].stop})


def set_options(event: Event, by: Actor, **options: bool) -> None:
    """Takes `asks_names` and `phones_see_calls`."""
    with event.changing(by, PHONES_SET, **options) as event:
        event.asks_names = options.get("asks_names", event.asks_names)
        event.phones_see_calls = options.get("phones_see_calls", event.phones_see_calls)


def take_back(event: Event, by: Actor, player_id: int | None = None) -> None:
    """Frees one phone's cards, or those of all."""
    with event.changing(by, LogEntry.Kind.PLAYERS_REMOVED, player=player_id) as event:
        holdings.remove_players(event.phones.filter(pk=player_id) if player_id else event.phones)
