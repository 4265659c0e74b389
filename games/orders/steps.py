"""Turns a worker's progress on a step into changes to its order."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.files.storage import StoredFile
from games.jobs import leases
from games.models import Order, Step
from games.models.workspace import lock_shares
from games.orders import lifecycle, turns


class Overtaken(Exception):
    """What this file rests on changed while it was being made, so it must be made again."""


def claim_next(now: datetime) -> Step | None:
    while step := next(filter(None, (leases.claim(q, now) for q in turns.queues(now))), None):
        order = Order.objects.select_related("event", "deal").filter(pk=step.order_id).first()
        if order is None:
            continue
        step.order = order
        if step.strikes <= Step.MAX_STRIKES:
            turns.take_turn(order, now)
            lifecycle.begin(order)
            return step
        give_up(step, _struck_out(), now)
    return None


def finish(step: Step, file: StoredFile, now: datetime, adopt: Callable[[], bool]) -> bool:
    """Records the result, unless the step has been cancelled or taken over.

    `adopt` locks what the file was made from, and returns False if that has changed meanwhile.
    """
    found = {
        "verified": step.verified,
        "name": step.name,
        "numbers": step.numbers,
        "draw": step.draw,
    }
    with _order_locked(step) as order:
        if order and leases.finish(step, progress=1, **found, **asdict(file)):
            if not adopt():
                raise Overtaken
            lifecycle.advance(order, now)
            return True
        # A worker that lost the database's answer to this very call may be calling again.
        return Step.objects.filter(pk=step.pk, key=file.key).exists()


def wait_out_outage(step: Step, now: datetime) -> None:
    """Tries again later, and spends no strike."""
    if step.delays >= Step.MAX_DELAYS:
        give_up(step, _("File storage has been unavailable for hours. Try again later."), now)
    else:
        leases.postpone(step, now, strikes=F("strikes") - 1)


def hand_back(step: Step, now: datetime) -> None:
    """The worker is stopping, or lost the database for a while, so no strike is spent."""
    with transaction.atomic():
        # The strike is returned even if the lease has lapsed and another worker has the step.
        active = Step.objects.filter(pk=step.pk, state__in=Step.ACTIVE, strikes__gt=0)
        active.update(strikes=F("strikes") - 1)
        leases.requeue(step, now)


def record_crash(step: Step, now: datetime) -> None:
    if step.crashes + 1 >= Step.MAX_CRASHES:
        give_up(step, _struck_out(), now)
    else:
        leases.requeue(step, now, crashes=F("crashes") + 1)


def give_up(step: Step, reason: str, now: datetime) -> None:
    with _order_locked(step) as order:
        if order and step.if_still_held().exists():
            lifecycle.fail(order, reason, now)


@contextmanager
def _order_locked(step: Step) -> Iterator[Order | None]:
    """Yields the step's order, or None if it has been deleted."""
    with transaction.atomic():
        if step.kind == Step.Kind.MANIFEST and (order := step.order).overtakes_others:
            # Several orders can be locked safely only under the workspace's lock.
            if order.workspace_id not in lock_shares(order.workspace_id):
                lock_shares(order.workspace_id)
            others = Order.objects.select_for_update(no_key=True).filter(event=order.event_id)
            list(others.values_list("pk"))
        yield Order.objects.select_for_update(no_key=True).filter(pk=step.order_id).first()


def _struck_out() -> str:
    return _(
        "Making these cards broke off again and again. Try again, "
        "and if it fails once more, tell whoever runs this site."
    )
