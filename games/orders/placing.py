"""Turns a checked plan into a queued order."""

import hashlib
import uuid
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.translation import gettext as _

from games.cards.chance import choose_seed
from games.cards.ranges import as_ranges, expand, select_cards
from games.models import Event, Game, Order, PictureUse
from games.models.event import NoCardsYet
from games.models.owned import JustDeleted, account_locked
from games.orders import lifecycle, limits, manifests, turns
from games.orders.files import steps_for
from games.orders.links import absolute
from games.plan import Plan
from games.refusal import Refusal


class KeyReused(Refusal):
    code = "idempotency_key_reused"


@dataclass(frozen=True)
class Idempotency:
    """Sent twice under one key, a request makes one order. Without a key it is always new."""

    key: str = ""
    fingerprint: str = ""

    def earlier_order(self, owner_id: int) -> Order | None:
        if not self.key:
            return None
        order = Order.objects.filter(owner=owner_id, request_key=_digest(self.key)).first()
        if order and order.request_digest != _digest(self.fingerprint):
            message = _("This key was used for a different order. Use a new key.")
            raise KeyReused("Idempotency-Key", message)
        return order


_NO_KEY = Idempotency()


def order_game(
    game: Game, plan: Plan, *, now: datetime, seed: str = "", once: Idempotency = _NO_KEY
) -> Order:
    draft = Order(owner_id=game.owner_id, name=game.name, game=game, seed=choose_seed(seed))
    return once.earlier_order(game.owner_id) or _open_event(draft, plan, once, now)


def order_again(earlier: Order, *, now: datetime, once: Idempotency = _NO_KEY) -> Order:
    """Makes a new event with the same plan, whose cards are dealt afresh."""
    draft = _draft_like(earlier, Order.Purpose.FIRST)
    return once.earlier_order(draft.owner_id) or _open_event(draft, earlier.event.plan, once, now)


def top_up(earlier: Order, cards: int, *, now: datetime, once: Idempotency = _NO_KEY) -> Order:
    """Orders so many more cards in every round."""
    if placed := once.earlier_order(earlier.owner_id):
        return placed
    draft, event = _draft_like(earlier, Order.Purpose.TOP_UP), _printed_event(earlier)
    coming = event.orders.filter(purpose=draft.purpose, status__in=Order.IN_FLIGHT, last_card=None)
    plan = replace(event.plan, cards=cards)
    draft.event = event
    draft.own_warnings = plan.check(event.last_card + sum(order.total for order in coming))
    return _place(draft, plan, once, now)


def plan_reprint(
    earlier: Order, numbers: str, paper: str = "", per_page: int | None = None
) -> Plan:
    event = _printed_event(earlier)
    ranges, whole_books = select_cards(numbers, manifests.current(event))
    design = event.plan.design
    design = replace(design, paper=paper or design.paper, per_page=per_page or design.per_page)
    design.check()
    return replace(event.plan, design=design, reprint=ranges, whole_books=whole_books)


def reprint(
    earlier: Order,
    numbers: str,
    *,
    now: datetime,
    paper: str = "",
    per_page: int | None = None,
    once: Idempotency = _NO_KEY,
) -> Order:
    if placed := once.earlier_order(earlier.owner_id):
        return placed
    plan = plan_reprint(earlier, numbers, paper, per_page)
    draft = _draft_like(earlier, Order.Purpose.REPRINT)
    draft.event_id, draft.numbers = earlier.event_id, plan.reprint or ""
    draft.last_card, draft.own_warnings = expand(draft.numbers)[-1], plan.check()
    draft.design_changes = {"paper": plan.design.paper, "per_page": plan.design.per_page}
    return _place(draft, plan, once, now)


def _draft_like(other: Order, purpose: Order.Purpose) -> Order:
    same = {"owner_id": other.owner_id, "name": other.name, "game_id": other.game_id}
    return Order(purpose=purpose, seed=choose_seed(None), **same)


def _printed_event(order: Order) -> Event:
    if not (event := Event.still_there(order.owner_id, order.event_id)).is_printed:
        raise NoCardsYet
    return event


def _open_event(order: Order, plan: Plan, once: Idempotency, now: datetime) -> Order:
    order.own_warnings = plan.check()
    order.numbers = as_ranges(range(1, plan.total + 1), "-")
    order.event = Event(owner_id=order.owner_id, name=order.name, first_order_id=order.pk)
    if plan.design.qr_code:
        plan = replace(plan, design=replace(plan.design, claim_url=absolute(order.event.scan_path)))
    return _place(order, plan, once, now)


def _place(order: Order, plan: Plan, once: Idempotency, now: datetime) -> Order:
    order.rounds = 1 if plan.reprint else len(plan.banners)
    order.cards, order.books, order.pages = plan.total // order.rounds, plan.books, plan.pages
    order.as_books = plan.as_books
    order.request_key = _digest(once.key or uuid.uuid4().hex)
    order.request_digest = _digest(once.fingerprint)
    with account_locked(order.owner_id):
        # The same request may have been placed, or anything deleted, while the plan was checked.
        if placed := once.earlier_order(order.owner_id):
            return placed
        order.game = Game.objects.filter(pk__in=[order.game_id]).only("pk").first()
        limits.admit(order, now)
        if order.is_first:
            order.event.save_with_plan(plan)
            if plan.pictures:
                PictureUse.record(plan.pictures, event=order.event)
        elif _printed_event(order).last_card < (order.last_card or 0):
            raise JustDeleted
        order.save(force_insert=True)
        turns.join_queue(order.owner_id)
        lifecycle.start(steps_for(order, plan), now)
    return order


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
