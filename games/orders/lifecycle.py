"""Every change of an order's status is made here. Nearly all take the order's row lock first.

    queued -> running -> ready -> expired
                |-> failed, cancelled

Failed, cancelled and expired orders can go back to queued.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet

from games.core.refusal import Refusal
from games.files import discards
from games.jobs import dispatch
from games.models import Deal, Event, Order, Step
from games.models.workspace import share_of
from games.orders import files, limits, mailing
from games.webhooks import notices

Status, State = Order.Status, Step.State


def start(steps: list[Step], now: datetime) -> None:
    """Saves the steps of a new order, with the first of them queued."""
    for step in (first := _next_to_run(steps)):
        step.state, step.claimable_at = State.QUEUED, now
    Step.objects.bulk_create(steps)
    dispatch.announce(Step, len(first))


def advance(order: Order, now: datetime) -> None:
    """Queues the steps that can run next, or finishes the order. The caller holds the lock."""
    unfinished = list(order.steps.exclude(state=State.DONE))
    if not unfinished:
        order.ready_at = now
        order.expires_at = now + timedelta(days=settings.BINGO_KEEP_DAYS)
        _set_status(order, Status.READY)
        if order.is_first:
            order.event.lock().tell_screens()
            Deal.objects.filter(pk=order.deal_id).update(is_ready=True)
        _tell_owner(order, "order.ready", now)
        return
    ids = [step.pk for step in _next_to_run(unfinished)]
    Step.objects.filter(pk__in=ids).update(state=State.QUEUED, claimable_at=now)
    dispatch.announce(Step, len(ids))


def _next_to_run(unfinished: list[Step]) -> list[Step]:
    phase = min(step.phase for step in unfinished)
    room = settings.BINGO_VOLUMES_AT_ONCE - sum(step.state in Step.ACTIVE for step in unfinished)
    return [s for s in unfinished if s.phase == phase and s.state == State.WAITING][:room]


def begin(order: Order) -> None:
    """A worker has taken a step. One conditional update needs no lock."""
    if order.status == Status.QUEUED:
        Order.objects.filter(pk=order.pk, status=Status.QUEUED).update(status=Status.RUNNING)


def fail(order: Order, reason: str, now: datetime) -> None:
    """Finished steps are kept for a retry. The caller holds the lock."""
    _reset(order.steps.exclude(state=State.DONE))
    order.expires_at = now + timedelta(days=settings.BINGO_KEEP_DAYS)
    _set_status(order, Status.FAILED, error=reason)
    _tell_owner(order, "order.failed", now)


def _tell_owner(order: Order, occurrence: str, now: datetime) -> None:
    if order.notify:
        mailing.queue(order, now)
    notices.report(occurrence, order, now)


def call_off(order: Order) -> None:
    """A rebuild's cards may be in players' hands, so their record stays. The order is locked."""
    if order.ready_at:
        _expire(order)
    else:
        _reset(order.steps.all())
        _set_status(order, Status.CANCELLED)


def requeue(order: Order, again: QuerySet[Step], now: datetime) -> None:
    """Runs these steps again, with any that never finished. The caller holds both locks."""
    _reset(again)
    if order.edition != order.deal.edition:
        plan_files_again(order)
    limits.admit(order, share_of(order.workspace_id), now)
    order.queued_at = now
    _set_status(order, Status.QUEUED)
    hurry(order, now)


def hurry(order: Order, now: datetime) -> None:
    """Cuts short any wait between attempts."""
    dispatch.announce(Step, order.steps.filter(state=State.QUEUED).update(claimable_at=now))
    advance(order, now)


def outdate(order: Order, now: datetime) -> None:
    """Removes the files of a locked order whose deal has been corrected.

    One that is under way prints them again. The links of a ready one give the correction's files.
    """
    if order.in_flight:
        plan_files_again(order)
        advance(order, now)
    elif order.is_reprint and order.status == Status.READY and not files.can_print(order):
        _expire(order)
    else:
        _reset(order.steps.exclude(kind=Step.Kind.MANIFEST))
        # An old reprint's paper may no longer suit.
        with suppress(Refusal):
            files.count_what_it_prints(order)


def plan_files_again(order: Order) -> None:
    """Another edition can take other pages, and so other volumes."""
    old = order.steps.exclude(kind=Step.Kind.MANIFEST)
    steps = files.steps_in_place_of(list(old), order)
    _reset(old)
    old.delete()
    Step.objects.bulk_create(steps)
    order.edition = order.deal.edition
    files.count_what_it_prints(order)


def drop_copies_of(orders: QuerySet[Order], now: datetime) -> None:
    """Removes these orders' cards from the corrections' files. The corrections are locked."""
    copies = Step.objects.filter(source__in=orders)
    corrections = list(Order.objects.filter(pk__in=copies.values("order")))
    _reset(copies)
    copies.delete()
    for correction in corrections:
        files.count_what_it_prints(correction)
        if correction.in_flight:
            advance(correction, now)


def withdraw(order: Order, reason: str, now: datetime) -> None:
    """Ends a locked order whose deal has been replaced. Its manifest stays."""
    if order.in_flight and not order.ready_at:
        fail(order, reason, now)
    if order.status != Status.CANCELLED:
        _expire(order)


def expire_overdue(now: datetime) -> None:
    overdue = Order.objects.filter(status__in=(Status.READY, Status.FAILED), expires_at__lte=now)
    for order_id in overdue.values_list("pk", flat=True)[:100]:
        with transaction.atomic():
            if order := overdue.select_for_update().filter(pk=order_id).first():
                _expire(order)


def discard_printed_cards(event: Event, now: datetime) -> None:
    """Removes the PDFs of the event's cards. The workspace is locked."""
    # A new draw has only a sheet, which stays unless it is lent by a correction.
    has_own_sheet = Q(purpose=Order.Purpose.RESHUFFLE, edition=F("deal__edition"))
    for order in event.orders.exclude(has_own_sheet).select_for_update(of=["self"]):
        if order.status == Status.READY:
            _expire(order)
        else:
            _reset(order.steps.filter(kind__in=[Step.Kind.CARDS, Step.Kind.ZIP]))
            if order.in_flight:
                advance(order, now)


def _expire(order: Order) -> None:
    _reset(order.steps.exclude(kind=Step.Kind.MANIFEST))
    if order.status == Status.FAILED:
        order.expires_at = None
        order.save(update_fields=["expires_at"])
    else:
        _set_status(order, Status.EXPIRED)


def _reset(steps: QuerySet[Step]) -> None:
    """Calls these steps off and removes their files. Their workers notice at the next renewal."""
    keys = list(steps.exclude(key="").values_list("key", flat=True))
    steps.update(
        state=State.WAITING, strikes=0, crashes=0, delays=0, progress=0, key="", bytes=0, sha256=""
    )
    discards.discard(keys)


def _set_status(order: Order, status: Order.Status, error: str = "") -> None:
    order.status, order.error = status, error
    order.save(update_fields=["status", "error", "queued_at", "ready_at", "expires_at"])
