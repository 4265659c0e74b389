"""An order's manifest. Each top-up stores a new one, which holds all the cards before it too."""

import io
from contextlib import suppress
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
    return _load(_newest_step(order))


def newest_key(order: Order) -> str:
    return _newest_step(order).key


def steps_of_family(order: Order) -> QuerySet[Step]:
    """The steps that dealt the first order and its top-ups, newest first."""
    return _newest_first(order.original_id or order.pk)


def to_print(order: Order) -> Manifest:
    """The one that the order dealt. A reprint has none of its own."""
    own = order.steps.filter(kind=Step.Kind.MANIFEST).first()
    return _load(own) if own else newest(order)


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
    if not (step := Step.objects.filter(order=storage.order_of(key), key=key).first()):
        raise storage.FileLost(key)
    return _load(step)


def is_lost(step: Step) -> bool:
    try:
        _read(step)
    except storage.FileLost:
        return True
    return False


# A stored manifest never changes, and a game asks for it with every call and claim.
kept_at_hand = lru_cache(maxsize=16)(load)


def _load(step: Step) -> Manifest:
    return unpack(io.BytesIO(_read(step)))


def _read(step: Step) -> bytes:
    try:
        return storage.read(step.key, step.sha256)
    except storage.FileLost:
        # A sweep under a restored database may have kept another attempt's copy in its place.
        for key, _stored_at in storage.listing(storage.folder_of(step.order_id)):
            if key.endswith(".npz") and key != step.key:
                with suppress(storage.FileLost):
                    return storage.read(key, step.sha256)
        raise


def _newest_step(order: Order) -> Step:
    if not (step := steps_of_family(order).first()):
        raise NoCardsYet
    return step


def _newest_first(first_order: object) -> QuerySet[Step]:
    dealt = Step.objects.filter(kind=Step.Kind.MANIFEST, state=Step.State.DONE)
    # Asked of the orders alone, where each half of the condition has an index.
    family = Order.objects.filter(Q(pk=first_order) | Q(original=first_order))
    return dealt.filter(order__in=family).order_by("-order__batch")
