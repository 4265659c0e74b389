"""Turn a checked plan into a queued order."""

import hashlib
import uuid
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from games.cards.chance import choose_seed
from games.cards.ranges import as_card_numbers
from games.models import Game, Night, Order, PictureUse, Step
from games.models.order import JustDeleted, NoCardsYet
from games.orders import lifecycle, manifests, quotas
from games.orders.links import absolute
from games.orders.steps import steps_for
from games.plan import Plan
from games.refusal import Refusal


@dataclass(frozen=True)
class Request:
    """Sent twice under one key, a request makes one order. Without a key it is always new."""

    key: str = ""
    body: str = ""

    def earlier_order(self, owner_id: int | None) -> Order | None:
        orders = Order.objects.filter(owner=owner_id, request_key=_digest(self.key))
        order = orders.first() if self.key else None
        if order and order.request_digest != _digest(self.body):
            message = _("This key was used for a different order. Use a new key.")
            raise Refusal("Idempotency-Key", message)
        return order


_ANY_REQUEST = Request()


def order_game(
    game: Game, plan: Plan, *, now: datetime, seed: str = "", request: Request = _ANY_REQUEST
) -> Order:
    draft = Order(owner_id=game.owner_id, name=game.name, game=game, seed=choose_seed(seed))
    return _place(draft, plan, request, now)


def order_again(earlier: Order, *, now: datetime, request: Request = _ANY_REQUEST) -> Order:
    """The same items and options as the first order, dealt afresh."""
    return _place(_draft_like(earlier), earlier.first.plan, request, now)


def top_up(earlier: Order, cards: int, *, now: datetime, request: Request = _ANY_REQUEST) -> Order:
    """So many more in every round."""
    draft = _follow_up(earlier, Order.Purpose.TOP_UP)
    return _place(draft, replace(earlier.first.plan, cards=cards), request, now)


def reprint(
    earlier: Order,
    numbers: str,
    *,
    now: datetime,
    paper: str = "",
    per_page: int | None = None,
    request: Request = _ANY_REQUEST,
) -> Order:
    draft, plan = _follow_up(earlier, Order.Purpose.REPRINT), earlier.first.plan
    paper, per_page = paper or plan.design.paper, per_page or plan.design.per_page
    design = replace(plan.design, paper=paper, per_page=per_page)
    numbers = as_card_numbers(numbers, manifests.newest(earlier), "numbers")
    return _place(draft, replace(plan, design=design, reprint=numbers), request, now)


def _draft_like(other: Order) -> Order:
    seed = choose_seed(None)
    return Order(owner_id=other.owner_id, name=other.name, game_id=other.game_id, seed=seed)


def _follow_up(earlier: Order, purpose: Order.Purpose) -> Order:
    if not earlier.first.ready_at:
        raise NoCardsYet
    draft = _draft_like(earlier)
    draft.original, draft.purpose = earlier.first, purpose
    return draft


def _place(order: Order, plan: Plan, request: Request, now: datetime) -> Order:
    # Asked here too, or a repeated top-up would be refused for want of the room that it took.
    if placed := request.earlier_order(order.owner_id):
        return placed
    order.warnings, night = plan.check(_cards_before(order)), Night()
    if plan.design.qr_code and not order.original:
        plan = replace(plan, design=replace(plan.design, claim_url=absolute(night.scan_path)))
    order.rounds = 1 if plan.reprint else len(plan.banners)
    order.cards, order.frozen_plan = plan.total // order.rounds, plan.to_dict()
    order.books, order.pages = plan.books, plan.pages
    order.request_key = _digest(request.key or uuid.uuid4().hex)
    order.request_digest = _digest(request.body)
    with quotas.account_locked(order.owner_id):
        if placed := request.earlier_order(order.owner_id):
            return placed
        if order.original_id and not Order.objects.filter(pk=order.original_id).exists():
            raise JustDeleted
        quotas.admit(order, now)
        # The game may have been deleted while the plan was being checked.
        order.game = (
            Game.objects.select_for_update(no_key=True).filter(pk__in=[order.game_id]).first()
        )
        order.save(force_insert=True)
        if not order.original_id:
            night.order = order
            night.save()
            PictureUse.record(plan.pictures, order=order)
        Step.objects.bulk_create(steps_for(order, plan))
        lifecycle.advance(order, now)
    return order


def _cards_before(order: Order) -> int:
    """A top-up also makes room for those that are still on their way."""
    if not order.original_id:
        return 0
    counted = Q(batch__isnull=False)
    if order.purpose == Order.Purpose.TOP_UP:
        counted |= Q(purpose=Order.Purpose.TOP_UP, status__in=Order.IN_FLIGHT)
    family = Order.objects.filter(Q(pk=order.original_id) | Q(original=order.original_id))
    return sum(each.total for each in family.filter(counted).only("cards", "rounds"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
