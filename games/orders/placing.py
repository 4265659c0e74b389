"""Turn a checked plan into a queued order."""

import hashlib
import unicodedata
import uuid
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from games.cards.chance import choose_seed
from games.models import Game, Night, Order, PictureUse, Step
from games.orders import lifecycle, quotas
from games.orders.links import absolute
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
    first = earlier.original or earlier
    return _place(_draft_like(first), first.plan, request, now)


def top_up(earlier: Order, cards: int, *, now: datetime, request: Request = _ANY_REQUEST) -> Order:
    """So many more in every round."""
    draft = _follow_up(earlier, Order.Purpose.TOP_UP)
    return _place(draft, replace((earlier.original or earlier).plan, cards=cards), request, now)


def reprint(
    earlier: Order,
    numbers: str,
    *,
    now: datetime,
    paper: str = "",
    per_page: int | None = None,
    request: Request = _ANY_REQUEST,
) -> Order:
    draft, plan = _follow_up(earlier, Order.Purpose.REPRINT), (earlier.original or earlier).plan
    paper, per_page = paper or plan.design.paper, per_page or plan.design.per_page
    design, numbers = replace(plan.design, paper=paper, per_page=per_page), numbers or " "
    return _place(draft, replace(plan, design=design, reprint=numbers), request, now)


def _draft_like(first: Order) -> Order:
    seed = choose_seed(None)
    return Order(owner_id=first.owner_id, name=first.name, game_id=first.game_id, seed=seed)


def _follow_up(earlier: Order, purpose: Order.Purpose) -> Order:
    first = earlier.original or earlier
    if not first.ready_at:
        raise Refusal("status", _("This order has no cards yet. Ask again once it is ready."))
    draft = _draft_like(first)
    draft.original, draft.purpose = first, purpose
    return draft


def _place(order: Order, plan: Plan, request: Request, now: datetime) -> Order:
    # Asked here too, or a repeated top-up would be refused for want of the room that it took.
    if first := request.earlier_order(order.owner_id):
        return first
    order.warnings, night = plan.check(_cards_before(order)), Night()
    if plan.design.qr_code and not order.original:
        plan = replace(plan, design=replace(plan.design, claim_url=absolute(night.scan_path)))
    order.rounds = 1 if plan.reprint else len(plan.banners)
    order.cards, order.frozen_plan = plan.total // order.rounds, plan.to_dict()
    order.request_key = _digest(request.key or uuid.uuid4().hex)
    order.request_digest = _digest(request.body)
    with quotas.account_locked(order.owner_id), ExitStack() as held:
        if first := request.earlier_order(order.owner_id):
            return first
        if order.original_id:
            held.enter_context(Order.locked(order.original_id))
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
        Step.objects.bulk_create(_steps(order, plan))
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


def _steps(order: Order, plan: Plan) -> list[Step]:
    """Weights are rough shares of the time, in cards, for the progress bar."""
    stem, volumes, kind = file_stem(plan.design.title), plan.volumes(), Step.Kind
    if order.original_id:
        stem += f"-{order.purpose}"
    steps = [
        Step(
            kind=kind.CARDS,
            volume=number,
            stage=1,
            weight=5 * sum(volume.runs),
            name=f"{stem}-cards{volume.suffix}.pdf",
        )
        for number, volume in enumerate(volumes, 1)
    ]
    if not plan.reprint:
        steps.insert(0, Step(kind=kind.MANIFEST, stage=0, weight=plan.total, name="manifest.npz"))
        steps.append(Step(kind=kind.CALLER, stage=1, weight=10, name=f"{stem}-caller.pdf"))
    if len(volumes) > 1:
        steps.append(Step(kind=kind.ZIP, stage=2, weight=plan.total, name=f"{stem}-cards.zip"))
    for step in steps:
        step.order = order
    return steps


def file_stem(title: str) -> str:
    """A title's words in any script. Django's slugify would drop the vowel signs of Hindi."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in title.lower())
    words = [word for word in kept.split() if any(c.isalnum() for c in word)]
    return "-".join(words)[:50].strip("-") or "bingo"
