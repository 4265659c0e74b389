"""Turn a checked plan into a queued order."""

import hashlib
import unicodedata
import uuid
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.cards.chance import choose_seed
from games.models import Game, Order, Step
from games.orders import lifecycle, quotas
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
    game: Game, cards: int, *, now: datetime, seed: str = "", request: Request = _ANY_REQUEST
) -> Order:
    draft = Order(owner_id=game.owner_id, name=game.name, game=game, seed=choose_seed(seed))
    return _place(draft, game.plan(cards), request, now)


def order_again(earlier: Order, *, now: datetime, request: Request = _ANY_REQUEST) -> Order:
    """The same items and options, dealt afresh."""
    draft = Order(owner_id=earlier.owner_id, name=earlier.name, game_id=earlier.game_id)
    draft.seed = choose_seed(None)
    return _place(draft, earlier.plan, request, now)


def _place(order: Order, plan: Plan, request: Request, now: datetime) -> Order:
    order.warnings, order.cards, order.frozen_plan = plan.check(), plan.cards, plan.to_dict()
    order.request_key = _digest(request.key or uuid.uuid4().hex)
    order.request_digest = _digest(request.body)
    with quotas.account_locked(order.owner_id):
        if first := request.earlier_order(order.owner_id):
            return first
        quotas.admit(order, now)
        # The game may have been deleted while the plan was being checked.
        order.game = (
            Game.objects.select_for_update(no_key=True).filter(pk__in=[order.game_id]).first()
        )
        order.save(force_insert=True)
        Step.objects.bulk_create(_steps(order, plan))
        lifecycle.advance(order, now)
    return order


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _steps(order: Order, plan: Plan) -> list[Step]:
    """Weights are rough shares of the time, in cards, for the progress bar."""
    stem, volumes = file_stem(plan.design.title), plan.volumes()
    steps = [Step(kind=Step.Kind.MANIFEST, stage=0, weight=plan.cards, name="manifest.npz")]
    for number, (suffix, cards) in enumerate(volumes, 1):
        name, weight = f"{stem}-cards{suffix}.pdf", 5 * (cards.stop - cards.start)
        steps.append(Step(kind=Step.Kind.CARDS, volume=number, stage=1, weight=weight, name=name))
    steps.append(Step(kind=Step.Kind.CALLER, stage=1, weight=10, name=f"{stem}-caller.pdf"))
    if len(volumes) > 1:
        steps.append(Step(kind=Step.Kind.ZIP, stage=2, weight=plan.cards, name=f"{stem}-cards.zip"))
    for step in steps:
        step.order = order
    return steps


def file_stem(title: str) -> str:
    """A title's words in any script. Django's slugify would drop the vowel signs of Hindi."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in title.lower())
    words = [word for word in kept.split() if any(c.isalnum() for c in word)]
    return "-".join(words)[:50].strip("-") or "bingo"
