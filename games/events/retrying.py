"""Cancels orders and starts them again, with what that means for their cards."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.events import deals
from games.files import storage
from games.models import LogEntry, Order, Step
from games.models.log import Actor
from games.models.workspace import workspace_locked
from games.orders import lifecycle, lost_files


def cancel(order: Order, by: Actor) -> None:
    with workspace_locked(order.workspace_id), Order.locked(order.pk) as order:
        if order.status == Order.Status.CANCELLED:
            return
        if not order.in_flight:
            raise Conflict(
                "already_ended", _("This order has already ended, so it cannot be cancelled.")
            )
        if not order.ready_at:
            if order.is_irrevocable:
                raise deals.InForce
            deals.withdraw(order)
        lifecycle.call_off(order)
        order.event.record(by, LogEntry.Kind.ORDER_CANCELLED, order=str(order.pk))


class _Damage(NamedTuple):
    found_in: tuple[object, ...]
    lost_keys: list[str]
    blocking: lost_files.Loss | None
    must_be_dealt_again: bool

    @staticmethod
    def state_of(order: Order) -> tuple[object, ...]:
        return order.status, order.queued_at, order.deal.manifest_key

    @classmethod
    def of(cls, order: Order) -> "_Damage":
        printed = order.steps.filter(state=Step.State.DONE).exclude(kind=Step.Kind.MANIFEST)
        return cls(
            cls.state_of(order),
            [step.key for step in printed if not storage.exists(step.key)],
            blocking := lost_files.blocking_retry(order),
            not blocking and lost_files.must_be_dealt_again(order),
        )


def retry(order: Order, by: Actor, now: datetime) -> None:
    """Runs whatever is missing. An expired order gets the very same cards again."""
    # Storage may be slow, so it is asked before any lock is taken.
    seen = Order.objects.select_related("deal").filter(pk=order.pk).first()
    damage = _Damage.of(seen) if seen and not seen.in_flight else None
    with workspace_locked(order.workspace_id), Order.locked(order.pk) as order:
        if order.deal.replaced_at:
            raise deals.DealtAgain
        if order.in_flight:
            lifecycle.hurry(order, now)
            return
        if not damage or damage.found_in != _Damage.state_of(order):
            raise Conflict("stale", _("This order has just changed. Look at it, and try again."))
        if order.status == Order.Status.READY and not damage.lost_keys:
            raise Conflict("already_ready", _("This order is ready. Download it, or order again."))
        if damage.blocking:
            raise Conflict("file_lost", damage.blocking.reason)
        again = order.steps.filter(state=Step.State.DONE, key__in=damage.lost_keys)
        if damage.must_be_dealt_again:
            deals.withdraw(order)
            again = order.steps.all()
        lifecycle.requeue(order, again, now)
        order.event.record(by, LogEntry.Kind.ORDER_RETRIED, order=str(order.pk))
