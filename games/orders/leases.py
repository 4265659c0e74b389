"""A worker's hold on a step: claimed, renewed while it works, then settled one way or another."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.models import Order, Step
from games.orders import lifecycle
from games.orders.storage import StoredFile

LEASE = timedelta(seconds=30)
MAX_STRIKES = 3
# About six hours, at the longest wait.
MAX_DELAYS = 720
_LONGEST_WAIT_SECONDS = 30


class Overtaken(Exception):
    """Another top-up of the same order was dealt first. This one must be dealt again."""


def claim(step_id: int, now: datetime) -> Step | None:
    """The step, if it is free to be worked on now."""
    claimable = Step.claimable(now).filter(pk=step_id)
    if not claimable.exists():
        return None
    with _order_locked(step_id) as order:
        step = claimable.first()
        if order is None or step is None:
            return None
        if step.strikes >= MAX_STRIKES:
            lifecycle.fail(order, _struck_out(), now)
            return None
        # The strike is counted now: a worker that is killed cannot count it later.
        claimable.update(
            state=Step.State.RUNNING,
            attempt=F("attempt") + 1,
            strikes=F("strikes") + 1,
            claimable_at=now + LEASE,
            announced_at=None,
        )
        lifecycle.begin(order)
        return Step.objects.get(pk=step_id)


def broke_off_before(step_id: int, now: datetime) -> bool:
    return Step.claimable(now).filter(pk=step_id, strikes__gt=0).exists()


def renew(step: Step, progress: float, now: datetime) -> bool:
    """False once the step has been cancelled or taken over."""
    return bool(step.if_still_held().update(claimable_at=now + LEASE, progress=progress))


def finish(step: Step, file: StoredFile, now: datetime) -> bool:
    """Record the result, unless the step has been cancelled or taken over."""
    with _order_locked(step.pk) as order:
        done = step.if_still_held().update(
            state=Step.State.DONE, progress=1, verified=step.verified, **asdict(file)
        )
        if order and done:
            if step.kind == Step.Kind.MANIFEST:
                _record_deal(step.order)
            lifecycle.advance(order, now)
        # A worker that lost the database's answer to this very call may be calling again.
        return bool(done) or Step.objects.filter(pk=step.pk, key=file.key).exists()


def _record_deal(dealt: Order) -> None:
    try:
        Order.objects.filter(pk=dealt.pk).update(batch=dealt.batch, warnings=dealt.warnings)
    except IntegrityError:
        raise Overtaken from None


def wait_out_outage(step: Step, now: datetime) -> None:
    """Try again later, without spending an attempt."""
    if step.delays >= MAX_DELAYS:
        give_up(step, _("File storage has been unavailable for hours. Try again later."), now)
        return
    wait = timedelta(seconds=min(2**step.delays, _LONGEST_WAIT_SECONDS))
    step.if_still_held().update(
        state=Step.State.QUEUED,
        claimable_at=now + wait,
        strikes=F("strikes") - 1,
        delays=F("delays") + 1,
    )


def hand_back(step: Step, now: datetime) -> None:
    """The worker is stopping, or lost the database for a while. No attempt is spent."""
    with transaction.atomic():
        # Even if the lease has lapsed and another worker has the step by now.
        active = Step.objects.filter(pk=step.pk, state__in=Step.ACTIVE, strikes__gt=0)
        active.update(strikes=F("strikes") - 1)
        step.if_still_held().update(state=Step.State.QUEUED, claimable_at=now)


def record_crash(step: Step, now: datetime) -> None:
    if step.strikes >= MAX_STRIKES:
        give_up(step, _struck_out(), now)
    else:
        step.if_still_held().update(state=Step.State.QUEUED, claimable_at=now)


def give_up(step: Step, reason: str, now: datetime) -> None:
    with _order_locked(step.pk) as order:
        if order and step.if_still_held().exists():
            lifecycle.fail(order, reason, now)


@contextmanager
def _order_locked(step_id: int) -> Iterator[Order | None]:
    """The step's order, or None if it has been deleted."""
    order_id = Step.objects.filter(pk=step_id).values("order")
    with transaction.atomic():
        yield Order.objects.select_for_update().defer("frozen_plan").filter(pk__in=order_id).first()


def _struck_out() -> str:
    return _(
        "Making these cards broke off three times. Try again, "
        "and if it fails once more, tell whoever runs this site."
    )
