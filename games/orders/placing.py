"""Turns a checked plan into a queued order."""

import hashlib
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from games import language
from games.cards.ranges import as_ranges, expand
from games.cards.seeds import choose_seed
from games.models import Event, Game, Order, PictureUse
from games.models.event import NoCardsYet
from games.models.owned import JustDeleted
from games.models.workspace import workspace_locked
from games.orders import deletion, lifecycle, limits, manifests, turns
from games.orders.dealt_cards import DrawInputs
from games.orders.files import steps_for
from games.orders.links import absolute
from games.plan import LARGE_PRINT, Plan
from games.refusal import Conflict, Refusal


class KeyReused(Refusal):
    code = "idempotency_key_reused"


class AlreadyDealt(Conflict):
    def __init__(self) -> None:
        message = _(
            "This event’s cards have been dealt, so its programme is settled. "
            "Top it up for more cards, or copy the event to change it."
        )
        super().__init__("already_dealt", message)


class AllBegun(Conflict):
    def __init__(self) -> None:
        message = _("Every round has begun. Start one again first, and it can get new calls.")
        super().__init__("all_begun", message)


@dataclass(frozen=True)
class IdempotentRequest:
    """Sent twice under one key, a request makes one order. Without a key it is always new."""

    key: str = ""
    fingerprint: str = ""
    # The request that makes the order also settles these.
    reference: str = ""
    notify: bool = True

    def earlier_order(self, workspace_id: int) -> Order | None:
        if not self.key:
            return None
        order = Order.objects.filter(workspace=workspace_id, request_key=_digest(self.key)).first()
        if order and order.request_digest not in ("", _digest(self.fingerprint)):
            message = _("This key was used for a different order. Use a new key.")
            raise KeyReused("Idempotency-Key", message)
        return order


NO_KEY = IdempotentRequest()


def order_game(
    game: Game,
    plan: Plan,
    *,
    now: datetime,
    seed: str = "",
    once: IdempotentRequest = NO_KEY,
    on_phones: bool = False,
) -> Order:
    draft = Order(workspace_id=game.workspace_id, name=game.name, game=game, seed=choose_seed(seed))
    draft.event = Event(workspace_id=game.workspace_id, name=game.name, phones_only=on_phones)
    return open_event(draft, plan, [game.pk] * len(plan.rounds), now=now, once=once)


def open_event(
    draft: Order,
    plan: Plan,
    games: Sequence[UUID | None],
    *,
    now: datetime,
    once: IdempotentRequest,
    admit: Callable[[], None] = lambda: None,
) -> Order:
    """Saves a new event with its first order, unless `admit` refuses under the lock."""
    if placed := once.earlier_order(draft.workspace_id):
        return placed
    plan = _checked_first(draft, plan)

    def freeze() -> None:
        admit()
        _freeze(draft, plan, games)

    return _place(draft, plan, once, now, freeze)


def order_programme(
    event: Event,
    plan: Plan,
    seen: str,
    *,
    now: datetime,
    design_changes: dict[str, object],
    seed: str = "",
    once: IdempotentRequest = NO_KEY,
    on_phones: bool = False,
) -> Order:
    """Deals an event's first cards. The plan was made from the version that was `seen`."""
    order = Order(
        workspace_id=event.workspace_id, name=event.name, event=event, seed=choose_seed(seed)
    )
    order.design_changes, plan = design_changes, _checked_first(order, plan)

    def freeze() -> None:
        order.event = Event.still_there(event.workspace_id, event.pk)
        order.event.require_version(seen)
        reopen(order.event)
        order.event = order.event.lock()
        order.event.phones_only = on_phones
        _freeze(order, plan, list(event.rounds.values_list("saved_game", flat=True)))

    return _place(order, plan, once, now, freeze)


def is_dealt(event: Event) -> bool:
    """A first order that failed or was cancelled has given nobody a card, and does not count."""
    return event.is_printed or event.orders.filter(status__in=Order.IN_FLIGHT).exists()


def reopen(event: Event) -> None:
    """Lets the programme change, or refuses. The caller holds the workspace's lock."""
    if event.first_order_id:
        # A worker finishes an order under its lock, so the answer cannot change after this.
        list(event.orders.select_for_update())
        if is_dealt(event.lock()):
            raise AlreadyDealt
        deletion.discard_cards(event)


def top_up(earlier: Order, cards: int, *, now: datetime, once: IdempotentRequest = NO_KEY) -> Order:
    """Orders so many more cards in every round."""
    if placed := once.earlier_order(earlier.workspace_id):
        return placed
    draft, event = _draft_like(earlier, Order.Purpose.TOP_UP), _printed_event(earlier)
    coming = event.orders.filter(purpose=draft.purpose, status__in=Order.IN_FLIGHT, last_card=None)
    draft.design_changes = _changes(event)
    plan = replace(event.plan.with_design(draft.design_changes), cards=cards)
    draft.event = event
    draft.own_warnings = plan.check(event.last_card + sum(order.total for order in coming))
    draft.own_warnings += top_up_warnings(event)
    return _place(draft, plan, once, now, lambda: _printed_event(draft))


def top_up_warnings(event: Event) -> list[str]:
    ties = language.gettext(
        "More cards can bring ties back. If they do, you are told, and a new draw "
        "gives each prize one winner again."
    )
    unsold = language.gettext("The new cards count only once you add them to the cards in play.")
    return [*[ties] * event.one_winner, *[unsold] * bool(event.sold)]


def reshuffle(event: Event, *, now: datetime, once: IdempotentRequest = NO_KEY) -> Order:
    """Orders a new calling order for the rounds that have not begun, and its caller's sheet."""
    if placed := once.earlier_order(event.workspace_id):
        return placed
    draft = Order(
        workspace_id=event.workspace_id, name=event.name, event=event, seed=choose_seed(None)
    )
    draft.purpose = Order.Purpose.RESHUFFLE

    def check() -> None:
        if not DrawInputs.of(_printed_event(draft)).rounds:
            raise AllBegun

    check()
    return _place(draft, replace(event.plan, cards=0), once, now, check)


def plan_reprint(
    earlier: Order,
    numbers: str,
    paper: str = "",
    per_page: int | None = None,
    large_print: bool = False,
) -> Plan:
    event = _printed_event(earlier)
    plan = event.plan.with_design(_changes(event, paper, per_page, large_print))
    plan = plan.reprinting(numbers, manifests.current(event))
    plan.check_dealing()
    return plan


def reprint(
    earlier: Order,
    numbers: str,
    *,
    now: datetime,
    paper: str = "",
    per_page: int | None = None,
    large_print: bool = False,
    once: IdempotentRequest = NO_KEY,
) -> Order:
    if placed := once.earlier_order(earlier.workspace_id):
        return placed
    plan = plan_reprint(earlier, numbers, paper, per_page, large_print)
    draft = _draft_like(earlier, Order.Purpose.REPRINT)
    draft.event_id, draft.numbers = earlier.event_id, plan.reprint or ""
    draft.last_card, draft.own_warnings = expand(draft.numbers)[-1], plan.check()
    draft.design_changes = _changes(earlier.event, paper, per_page, large_print)
    draft.reprinted_by_round = plan.reprinted_by_round

    def check() -> None:
        if _printed_event(draft).last_card < (draft.last_card or 0):
            raise JustDeleted

    return _place(draft, plan, once, now, check)


def _changes(
    event: Event, paper: str = "", per_page: int | None = None, large_print: bool = False
) -> dict[str, object]:
    """Guests who came after the first order need a line for their names."""
    has_guests = event.guests.exists()
    changes = {"paper": paper, "per_page": per_page, "name_line": has_guests}
    chosen = {name: value for name, value in changes.items() if value}
    return (LARGE_PRINT if large_print else {}) | chosen


def _draft_like(other: Order, purpose: Order.Purpose) -> Order:
    same = {"workspace_id": other.workspace_id, "name": other.name, "game_id": other.game_id}
    return Order(purpose=purpose, seed=choose_seed(None), **same)


def _printed_event(order: Order) -> Event:
    if not (event := Event.still_there(order.workspace_id, order.event_id)).is_printed:
        raise NoCardsYet
    return event


def _checked_first(order: Order, plan: Plan) -> Plan:
    order.own_warnings = plan.check()
    order.numbers = as_ranges(range(1, plan.total + 1), "-")
    if any(each.design.qr_code for each in plan.rounds):
        return plan.with_design({"claim_url": absolute(order.event.scan_path)})
    return plan


def _freeze(order: Order, plan: Plan, games: Sequence[UUID | None]) -> None:
    kept = set(Game.objects.filter(pk__in={*games, order.game_id}).values_list("pk", flat=True))
    if order.game_id not in kept:
        order.game = None
    order.event.first_order_id = order.pk
    order.event.freeze(plan, [game if game in kept else None for game in games])
    if files := plan.files | {order.event.logo} - {""}:
        PictureUse.record(files, event=order.event)


def _place(
    order: Order, plan: Plan, once: IdempotentRequest, now: datetime, prepare: Callable[[], object]
) -> Order:
    """`prepare` runs under the lock, since anything may have changed while the plan was checked."""
    order.rounds = 1 if plan.reprint else len(plan.rounds)
    order.cards, order.books, order.pages = plan.total // order.rounds, plan.books, plan.pages
    order.as_books = plan.as_books
    # The forms of a first order and of a reprint show its warnings as they are filled in.
    was_advised = order.is_first or order.is_reprint
    order.earlier_warnings = order.own_warnings if was_advised else order.event.warnings
    order.request_key = _digest(once.key or uuid.uuid4().hex)
    order.request_digest = _digest(once.fingerprint)
    order.reference, order.notify = once.reference, once.notify
    with workspace_locked(order.workspace_id):
        if placed := once.earlier_order(order.workspace_id):
            return placed
        if not order.is_first:
            order.game = Game.objects.filter(pk__in=[order.game_id]).only("pk").first()
        prepare()
        limits.admit(order, now)
        order.save(force_insert=True)
        turns.join_queue(order.workspace_id)
        lifecycle.start(steps_for(order, plan), now)
    return order


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
