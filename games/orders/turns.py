"""Decides which step a free worker takes next.

Accounts take turns, each together with the teams that it sponsors.
A turn is one whole small order, or one step of a large order.
"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from games.models import Order, Step, Turn
from games.models.workspace import Share, share_of

_MOST_CARDS_IN_A_TURN = 2_000
_WORKSPACES_AT_THE_FRONT = 12


def join_queue(workspace_id: int, share: Share) -> None:
    """The caller holds the workspace's lock. A team begins where its sponsor stands."""
    if Turn.objects.filter(pk=workspace_id).exists():
        return
    others = Turn.objects.filter(workspace__in=share.workspaces).exclude(taken_at=None)
    latest = Subquery(others.order_by("-taken_at").values("taken_at")[:1])
    Turn.objects.create(workspace_id=workspace_id, taken_at=latest)


def queues(now: datetime) -> Iterator[QuerySet[Step]]:
    """Yields ever longer fronts of the queue, so that a claim seldom sorts the whole of it."""
    steps, orders = _steps_in_turn(now), Order.objects.values_list("pk", flat=True)
    begun = orders.filter(status=Order.Status.RUNNING)
    if mid_turn := list(begun.filter(cards__lte=_MOST_CARDS_IN_A_TURN / F("rounds"))):
        yield steps.filter(order__in=mid_turn)
    under_way = orders.filter(status__in=Order.IN_FLIGHT)
    turns = Turn.objects.filter(Exists(under_way.filter(workspace=OuterRef("workspace"))))
    in_turn = turns.order_by(F("taken_at").asc(nulls_first=True), "joined_at")
    front = list(in_turn.values_list("workspace", flat=True)[:_WORKSPACES_AT_THE_FRONT])
    if len(front) == _WORKSPACES_AT_THE_FRONT:
        yield steps.filter(order__in=list(under_way.filter(workspace__in=front)))
    yield steps


def _steps_in_turn(now: datetime) -> QuerySet[Step]:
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
