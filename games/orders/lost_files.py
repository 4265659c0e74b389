"""What an order can still do when storage has lost a file that cannot be made again.

Storage is asked each time, so an order works again as soon as the file is restored.
"""

from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Order
from games.orders import manifests, pictures, storage
from games.refusal import Refusal


class Loss(NamedTuple):
    reason: str
    is_picture: bool = False


def blocking_retry(order: Order) -> Loss | None:
    """The loss that would fail this order again. None is known while storage is down."""
    # A plan in a newer format is refused, and the retry says so itself.
    with suppress(storage.StorageDown, Refusal):
        return _lost_manifest(order) or _lost_picture(order)
    return None


def must_be_dealt_again(order: Order) -> bool:
    """True if the order has lost its own manifest before any of its cards were handed out."""
    own = manifests.steps_of_family(order).filter(order=order, order__ready_at=None).first()
    return own is not None and manifests.is_lost(own)


def reason_for_failure(order: Order, error: storage.FileLost) -> str:
    if (name := PurePosixPath(error.key).name) in order.plan.pictures:
        return _picture_reason(name)
    if loss := blocking_retry(order):
        return loss.reason
    return _("A file of this order is damaged or missing from storage. Try again to make it anew.")


def _lost_manifest(order: Order) -> Loss | None:
    family = manifests.steps_of_family(order)
    own, newest = family.filter(order=order).first(), family.first()
    if must_be_dealt_again(order):
        own, newest = None, family.exclude(order=order).first()
    lost = next((s for s in dict.fromkeys([own, newest]) if s and manifests.is_lost(s)), None)
    if lost is None:
        return None
    if lost != own and lost.order.original_id:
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
        pictures.load(name for name in order.plan.pictures if name in order.error)
    except storage.FileLost as error:
        return Loss(_picture_reason(PurePosixPath(error.key).name), is_picture=True)
    return None


def _picture_reason(name: str) -> str:
    return _(
        "A picture on these cards is damaged or missing from storage. Upload it again and place "
        "a new order, or ask whoever runs this site to restore %(name)s from a backup."
    ) % {"name": name}
