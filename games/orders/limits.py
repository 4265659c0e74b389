from datetime import datetime, timedelta

from django.conf import settings
from django.utils.translation import gettext as _

from games.core.language import grouped
from games.core.refusal import Refusal
from games.models import Order
from games.quotas import DAY, MINUTE, OverLimit, spend


def admit(order: Order, now: datetime) -> None:
    """Counts an order that is about to be queued. The caller holds the workspace's lock."""
    most = settings.BINGO_ORDERS_IN_FLIGHT
    if (
        Order.objects.filter(workspace=order.workspace_id, status__in=Order.IN_FLIGHT).count()
        >= most
    ):
        message = _("You have %(most)d orders under way. Try again when one has finished.")
        raise OverLimit(message % {"most": most}, timedelta(seconds=10))
    if order.total > (most := settings.BINGO_CARDS_A_DAY):
        message = _("This site makes up to %(most)s cards a day for an account. Order fewer.")
        raise Refusal("cards", message % {"most": grouped(most)})
    spend_cards(order.workspace_id, order.total, now)
    most = settings.BINGO_ORDERS_A_MINUTE
    spend(f"orders:{order.workspace_id}", most, MINUTE, _("orders a minute"), now)


def spend_cards(workspace_id: int, cards: int, now: datetime) -> None:
    spend(f"cards:{workspace_id}", settings.BINGO_CARDS_A_DAY, DAY, _("cards a day"), now, cards)
