"""Decides what an order can still do when storage has lost a file that cannot be made again.

Storage is asked each time, so an order works again as soon as the file is restored.
"""

import logging
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.refusal import Refusal
from games.files import pictures, storage
from games.models import Order
from games.orders import manifests

logger = logging.getLogger(__name__)


class Loss(NamedTuple):
    reason: str
    is_picture: bool = False


def blocking_retry(order: Order) -> Loss | None:
    """Returns the loss that would fail this order again. It knows none while storage is down."""
    if order.has_withdrawn_cards:
        return Loss(order.error)
    # A plan in a newer format is refused, and the retry says so itself.
    with suppress(storage.StorageDown, Refusal):
        return _lost_manifest(order) or _lost_picture(order)
    return None


def to_show(order: Order) -> Loss | None:
    """Does as `blocking_retry` for a page, which is better shown without it than kept waiting."""
    with storage.short_timeout():
        return blocking_retry(order)


def must_be_dealt_again(order: Order) -> bool:
    """Tells whether the order lost its own manifest before any of its cards were handed out."""
    return _can_deal_again(order) and manifests.is_lost(order.deal)


def reason_for_failure(order: Order, error: storage.FileLost) -> str:
    """Says only what happened, which stays true after the file is restored."""
    if (name := PurePosixPath(error.key).name) in order.plan.files:
        if pictures.is_font(name):
            return _("The font %(name)s was damaged or missing from storage.") % {"name": name}
        return _("The picture %(name)s was damaged or missing from storage.") % {"name": name}
    return _("A file of this order was damaged or missing from storage.")


def _can_deal_again(order: Order) -> bool:
    is_revocable = not (order.ready_at or order.is_irrevocable)
    return is_revocable and storage.order_of(order.deal.manifest_key) == order.pk


def _lost_manifest(order: Order) -> Loss | None:
    deal = order.deal
    if _can_deal_again(order) or not manifests.is_lost(deal):
        return None
    logger.error("order=%s lacks the manifest %s", order.pk, deal.manifest_key)
    holder = storage.order_of(deal.manifest_key)
    if deal.orders.filter(pk__in=[holder], purpose=Order.Purpose.RESHUFFLE).exists():
        return Loss(
            _(
                "The record of the latest draw is damaged or missing from storage. Ask "
                "whoever runs this site to restore it from a backup, or copy the event and order "
                "new cards."
            )
        )
    if holder != deal.original_order.pk:
        return Loss(
            _(
                "The record of the latest top-up is damaged or missing from storage. "
                "Delete that top-up, or ask whoever runs this site to restore it from a backup."
            )
        )
    return Loss(
        _(
            "The record of these cards is damaged or missing from storage, so they cannot be "
            "made again. Order new cards, or ask whoever runs this site to restore it from a "
            "backup."
        )
    )


def _lost_picture(order: Order) -> Loss | None:
    """Asks only for the one that the order's failure names, since there may be hundreds."""
    try:
        pictures.load([name for name in order.plan.files if name in order.error])
    except storage.FileLost as error:
        return Loss(_picture_reason(PurePosixPath(error.key).name), is_picture=True)
    return None


def _picture_reason(name: str) -> str:
    if pictures.is_font(name):
        return _(
            "A font on these cards is damaged or missing from storage. Upload it again and place "
            "a new order, or ask whoever runs this site to restore %(name)s from a backup."
        ) % {"name": name}
    return _(
        "A picture on these cards is damaged or missing from storage. Upload it again and place "
        "a new order, or ask whoever runs this site to restore %(name)s from a backup."
    ) % {"name": name}
