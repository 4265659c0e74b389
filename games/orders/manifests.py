"""An order's manifest. Each top-up stores a new one, which holds all the cards before it too."""

import io
from functools import lru_cache
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.cards.manifest import Manifest
from games.cards.packing import unpack
from games.models import Order, Step
from games.models.order import NoCardsYet
from games.orders import storage


def newest(order: Order) -> Manifest:
    """With every top-up dealt so far."""
    return load(newest_key(order))


def newest_key(order: Order) -> str:
    if not (step := _newest_first(order.original_id or order.pk).first()):
        raise NoCardsYet
    return step.key


def to_print(order: Order) -> Manifest:
    """The one that the order dealt. A reprint has none of its own."""
    own = order.steps.filter(kind=Step.Kind.MANIFEST).first()
    return load(own.key) if own else newest(order)


class Findings(NamedTuple):
    """True of all the family's cards, so a top-up changes them for the first order too."""

    verified: list[str]
    warnings: list[str]


def with_findings(orders: QuerySet[Order]) -> QuerySet[Order]:
    """Spares `findings` a query for each."""
    step = _newest_first(Coalesce(OuterRef(OuterRef("original")), OuterRef(OuterRef("pk"))))
    return orders.annotate(
        newest_verified=Subquery(step.values("verified")[:1]),
        newest_warnings=Subquery(step.values("order__warnings")[:1]),
    )


def findings(order: Order) -> Findings:
    """Nothing is verified until the order's cards have been dealt."""
    if order.batch is None and order.purpose != Order.Purpose.REPRINT:
        return Findings([], order.warnings)
    found = order
    if "newest_verified" not in vars(order):
        found = with_findings(Order.objects.only("pk")).filter(pk=order.pk).first() or order
    verified, warnings = vars(found).get("newest_verified"), vars(found).get("newest_warnings", [])
    if not verified:
        return Findings([], order.warnings)
    return Findings(
        verified, order.warnings if order.purpose == Order.Purpose.REPRINT else warnings
    )


def load(key: str) -> Manifest:
    packed = io.BytesIO()
    storage.fetch(key, packed)
    packed.seek(0)
    return unpack(packed)


# A stored manifest never changes, and a game asks for it with every call and claim.
kept_at_hand = lru_cache(maxsize=16)(load)


def _newest_first(first_order: object) -> QuerySet[Step]:
    dealt = Step.objects.filter(kind=Step.Kind.MANIFEST, state=Step.State.DONE)
    # Asked of the orders alone, where each half of the condition has an index.
    family = Order.objects.filter(Q(pk=first_order) | Q(original=first_order))
    return dealt.filter(order__in=family).order_by("-order__batch")
