"""Turn a checked plan into a queued order."""

import unicodedata
import uuid
from datetime import datetime

from django.db import IntegrityError, transaction

from games.cards.chance import choose_seed
from games.models import Game, Order, Step
from games.orders import lifecycle
from games.plan import Plan


def order_game(
    game: Game, cards: int, *, now: datetime, seed: str = "", request_key: str = ""
) -> Order:
    draft = Order(owner_id=game.owner_id, name=game.name, game=game, seed=seed)
    return _place(draft, game.plan(cards), request_key, now)


def order_again(earlier: Order, *, now: datetime, request_key: str = "") -> Order:
    """The same items and options, dealt afresh."""
    draft = Order(owner_id=earlier.owner_id, name=earlier.name, game_id=earlier.game_id)
    return _place(draft, earlier.plan, request_key, now)


def _place(order: Order, plan: Plan, request_key: str, now: datetime) -> Order:
    order.warnings = plan.check()
    order.cards = plan.cards
    order.frozen_plan = plan.to_dict()
    order.seed = choose_seed(order.seed)
    order.request_key = request_key or uuid.uuid4().hex
    try:
        with transaction.atomic():
            order.save(force_insert=True)
            Step.objects.bulk_create(_steps(order, plan))
            lifecycle.advance(order, now)
    except IntegrityError:
        first = Order.objects.filter(owner=order.owner_id, request_key=order.request_key).first()
        if first is None:
            raise
        return first
    return order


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
