from datetime import datetime, timedelta

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.language import grouped
from games.core.refusal import Refusal
from games.models import Order
from games.models.workspace import Share
from games.orders import turns
from games.quotas import DAY, MINUTE, OverLimit, spend


def admit(order: Order, share: Share, now: datetime) -> None:
    """Lets an order into the queue, and counts it. The caller holds the workspace's lock."""
    most = settings.BINGO_ORDERS_IN_FLIGHT
    shared = Order.objects.filter(workspace__in=share.workspaces)
    under_way = list(shared.filter(status__in=Order.IN_FLIGHT).values_list("workspace", flat=True))
    if len(under_way) >= most:
        message = ngettext(
            "You have %(most)d order under way. Try again when it has finished.",
            "You have %(most)d orders under way. Try again when one has finished.",
            most,
        )
        raise OverLimit(message % {"most": most}, timedelta(seconds=10))
    if order.total > (most := settings.BINGO_CARDS_A_DAY):
        message = _("This site makes up to %(most)s cards a day for an account. Order fewer.")
        raise Refusal("cards", message % {"most": grouped(most)})
    spend_cards(share, order.total, now)
    most = settings.BINGO_ORDERS_A_MINUTE
    spend(share.allowance("orders"), most, MINUTE, _("orders a minute"), now)
    if order.workspace_id not in under_way:
        turns.join_queue(order.workspace_id, share)


def spend_cards(share: Share, cards: int, now: datetime) -> None:
    most = settings.BINGO_CARDS_A_DAY
    spend(share.allowance("cards"), most, DAY, _("cards a day"), now, cards)
