"""Makes, confirms and cancels reservations. Each holds the event's lock, so none overbooks."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.core.guest_lists.addresses import mailbox_of
from games.core.guest_lists.checking import Guest, validated_guest
from games.core.refusal import Conflict, Refusal
from games.guests import unsubscribing
from games.jobs import dispatch
from games.models import Event, LogEntry, Mail, Reservation
from games.models.log import PLAYER, Actor
from games.sales.reservations import hall, limits
from games.sales.reservations.hall import Hall

_MOST_A_STATEMENT = 500


class Collected(Conflict):
    def __init__(self) -> None:
        message = _("These books have been collected. The door can void their sale.")
        super().__init__("collected", message)


@transaction.atomic
def ask(event: Event, name: str, email: str, books: int, network: str, now: datetime) -> None:
    """Mails a link to confirm. Nothing that the caller sees depends on who has the address."""
    person = validated_guest(Guest(name, email))
    if not person.email:
        raise Refusal("email", _("Give your email address, so that you can confirm."))
    if not 1 <= books <= limits.MOST_BOOKS:
        raise Refusal("books", _("Reserve 1 to %(most)d books.") % {"most": limits.MOST_BOOKS})
    event, mailbox = event.lock(), mailbox_of(person.email)
    hall.require_open(event, now)
    Hall(event).require_room_for(books)
    limits.spend_request(event, network, now)
    if unsubscribing.unsubscribed_among(event.workspace_id, [person.email]):
        return
    if not limits.spend_mail(mailbox, now):
        return
    # The lock keeps the sweep from deleting it meanwhile.
    own = event.reservations.select_for_update().filter(mailbox=mailbox, cancelled_at=None)
    # A request under another spelling, which may be a stranger's, leaves one that waits alone.
    own = own.filter(Q(confirmed_at__isnull=False) | Q(email__iexact=person.email))
    reservation = own.first() or Reservation(event=event, mailbox=mailbox)
    # Anyone can type an address, so a confirmed reservation only gets its link again.
    if not reservation.confirmed_at:
        reservation.name, reservation.email, reservation.books = person.name, person.email, books
        reservation.network, reservation.created_at = limits.mark_of(event, network), now
        reservation.save()
    reservation.mails.create(state=Mail.State.QUEUED, claimable_at=now)
    dispatch.announce(Mail)


def behind(token: str, now: datetime) -> QuerySet[Reservation]:
    """A link runs out on time, whenever the sweep comes."""
    return Reservation.objects.filter(token=token).exclude(pk__in=_lapsed(now).filter(token=token))


@transaction.atomic
def confirm(reservation: Reservation, now: datetime, seen: str | None = None) -> None:
    """Anyone can ask again under its address, so it must still be the version that was `seen`."""
    event = reservation.event.lock()
    found = behind(reservation.token, now).select_for_update().first()
    if not found or found.cancelled_at:
        raise Conflict("reservation_ended", _("This reservation has ended. Make a new one."))
    if found.confirmed_at:
        return
    if seen and seen != found.version:
        message = _("This has been asked for again, with other details. Check them, and confirm.")
        raise Conflict("changed_meanwhile", message)
    hall.require_open(event, now)
    Hall(event).require_room_for(found.books)
    limits.require_fair_share(event, found, now)
    others = event.reservations.filter(mailbox=found.mailbox, confirmed_at=None)
    others.exclude(pk=found.pk).delete()
    found.confirmed_at = now
    found.save()
    _announce(event, PLAYER, LogEntry.Kind.RESERVED, reservation=found.pk, books=found.books)


@transaction.atomic
def add(event: Event, name: str, email: str, books: int, by: Actor, now: datetime) -> Reservation:
    """The organiser vouches for it, so it stands at once, also while closed, and mails nobody."""
    person, event = validated_guest(Guest(name, email)), event.lock()
    require_a_hall(event)
    if mailbox := mailbox_of(person.email):
        if Reservation.standing_at(event).filter(mailbox=mailbox).exists():
            message = _("That address has a reservation. Cancel it, or leave the address out.")
            raise Conflict("already_reserved", message)
        event.reservations.filter(mailbox=mailbox, confirmed_at=None).delete()
    Hall(event).require_room_for(books)
    who = {"name": person.name, "email": person.email, "mailbox": mailbox}
    made = event.reservations.create(books=books, created_at=now, confirmed_at=now, **who)
    _announce(event, by, LogEntry.Kind.RESERVED, reservation=made.pk, books=books)
    return made


def require_a_hall(event: Event) -> None:
    if not event.has_reservations:
        message = _("Give the event a price and the hall’s size, to take reservations.")
        raise Conflict("no_reservations", message)


@transaction.atomic
def cancel(reservation: Reservation, by: Actor, now: datetime) -> None:
    event = reservation.event.lock()
    if event.standing_sales.filter(reservation=reservation.pk).exists():
        raise Collected
    _cancel(event, event.reservations.filter(pk=reservation.pk), by, now)


@transaction.atomic
def clear(event: Event, ids: Collection[int], by: Actor, now: datetime) -> int:
    """Cancels those that are still expected, and what their networks have yet to confirm."""
    event, wanted = event.lock(), set(ids)
    expected = Reservation.expected_at(event).values_list("pk", "network")
    networks = {pk: network for pk, network in expected if pk in wanted}
    waiting = event.reservations.filter(confirmed_at=None).values_list("pk", "network")
    flooding = set(networks.values())
    doomed = [*networks, *(pk for pk, network in waiting if network in flooding)]
    for start in range(0, len(doomed), _MOST_A_STATEMENT):
        some = doomed[start : start + _MOST_A_STATEMENT]
        _cancel(event, event.reservations.filter(pk__in=some), by, now)
    return len(networks)


@transaction.atomic
def forget_unconfirmed(now: datetime) -> None:
    """One that is being confirmed just now is left alone."""
    lapsed = _lapsed(now).select_for_update(skip_locked=True).values_list("pk", flat=True)
    Reservation.objects.filter(pk__in=list(lapsed[:_MOST_A_STATEMENT])).delete()


def _lapsed(now: datetime) -> QuerySet[Reservation]:
    asked_by = now - Reservation.CONFIRM_WITHIN
    return Reservation.objects.filter(confirmed_at=None, created_at__lte=asked_by)


def _cancel(event: Event, rows: QuerySet[Reservation], by: Actor, now: datetime) -> None:
    rows = rows.filter(cancelled_at=None)
    stood = list(rows.exclude(confirmed_at=None).values_list("pk", flat=True))
    rows.update(cancelled_at=now, cancelled_by_organiser=by != PLAYER)
    if stood:
        _announce(event, by, LogEntry.Kind.UNRESERVED, reservations=stood)


def _announce(event: Event, by: Actor, kind: LogEntry.Kind, **details: object) -> None:
    event.record(by, kind, **details)
    event.tell_screens()
