"""Decides which step a free worker takes next.

Accounts take turns, each together with the teams that it sponsors.
A turn is one whole small order, or one step of a large order.
"""

from datetime import datetime

from django.db.models import F, Q, QuerySet, Subquery

from games.models import Order, Step, Turn
from games.models.workspace import Share, share_of

_MOST_CARDS_IN_A_TURN = 2_000


def join_queue(workspace_id: int, share: Share) -> None:
    """The caller holds the workspace's lock. A team begins where its sponsor stands."""
    others = Turn.objects.filter(workspace__in=share.workspaces).exclude(taken_at=None)
    latest = Subquery(others.order_by("-taken_at").values("taken_at")[:1])
    Turn.objects.bulk_create(
        [Turn(workspace_id=workspace_id, taken_at=latest)], ignore_conflicts=True
    )


def steps_in_turn(now: datetime) -> QuerySet[Step]:
    is_small = Q(total__lte=_MOST_CARDS_IN_A_TURN)
    has_begun = Q(order__status=Order.Status.RUNNING)
    return (
        Step.claimable(now)
        .alias(total=F("order__cards") * F("order__rounds"))
        .alias(is_small=is_small, has_begun=has_begun, is_mid_turn=is_small & has_begun)
        .order_by(
            "-is_mid_turn",
            F("order__workspace__turn__taken_at").asc(nulls_first=True),
            "-is_small",
            "-has_begun",
            "order__queued_at",
            "pk",
        )
    )


def take_turn(order: Order, now: datetime) -> None:
    """Sends the account to the back, unless the step just claimed belongs to its last turn."""
    if order.total > _MOST_CARDS_IN_A_TURN or order.status != Order.Status.RUNNING:
        # With one row at a time, two workers cannot wait for each other.
        for workspace_id in share_of(order.workspace_id).workspaces:
            Turn.objects.filter(workspace=workspace_id).update(taken_at=now)
