"""Turns a checked plan into a queued order."""

import hashlib
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.plan import Plan
from games.core.refusal import Refusal
from games.models import Game, LogEntry, Order
from games.models.log import Actor
from games.models.workspace import workspace_locked
from games.orders import lifecycle, limits
from games.orders.files import steps_for


class KeyReused(Refusal):
    code = "idempotency_key_reused"


@dataclass(frozen=True)
class Placement:
    """Says who places an order, when, and how they want to hear of it."""

    by: Actor
    now: datetime = field(default_factory=timezone.now)
    reference: str = ""
    notify: bool = True
    # Sent twice under one key, a request makes one order. Without a key it is always new.
    key: str = ""
    fingerprint: str = ""
    # An order that finishes another's work was counted against the limits with that one.
    is_prepaid: bool = False

    def earlier_order(self, workspace_id: int) -> Order | None:
        if not self.key:
            return None
        order = Order.objects.filter(workspace=workspace_id, request_key=_digest(self.key)).first()
        if order and order.request_digest not in ("", _digest(self.fingerprint)):
            message = _("This key was used for a different order. Use a new key.")
            raise KeyReused("Idempotency-Key", message)
        return order


def place(order: Order, plan: Plan, placement: Placement, prepare: Callable[[], object]) -> Order:
    """`prepare` runs under the lock, since anything may have changed while the plan was checked."""
    order.rounds = 1 if plan.reprint else len(plan.rounds)
    order.cards = plan.total // order.rounds
    if not order.on_phones:
        order.books, order.pages, order.as_books = plan.books, plan.pages, plan.as_books
    order.edition = 1 if order.is_first else order.deal.edition
    # The forms of these orders show their warnings as they are filled in.
    was_advised = order.is_first or order.is_reprint or order.is_correction
    is_known = not (order.is_first or order.is_reprint)
    advised, known = order.own_warnings * was_advised, order.deal.warnings if is_known else []
    order.earlier_warnings = [*advised, *known]
    order.request_key = _digest(placement.key or uuid.uuid4().hex)
    order.request_digest = _digest(placement.fingerprint)
    order.reference, order.notify = placement.reference, placement.notify
    order.placed_by_id = placement.by.account_id
    with workspace_locked(order.workspace_id) as share:
        if placed := placement.earlier_order(order.workspace_id):
            return placed
        if (
            order.game_id
            and not Game.objects.filter(pk=order.game_id, workspace=order.workspace_id).exists()
        ):
            order.game = None
        prepare()
        if order.edition != order.deal.edition:
            plan, order.edition = order.plan, order.deal.edition
            order.pages = 0 if order.on_phones else plan.pages
        if not placement.is_prepaid:
            limits.admit(order, share, placement.now)
        order.save(force_insert=True)
        what = {"order": str(order.pk), "purpose": order.purpose, "cards": order.cards}
        order.event.record(placement.by, LogEntry.Kind.ORDERED, **what)
        lifecycle.start(steps_for(order, plan), placement.now)
    return order


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
