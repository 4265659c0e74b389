from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.game import Game
from games.models.owned import Owned
from games.models.tokens import new_link_token
from games.plan import Plan
from games.refusal import Refusal

if TYPE_CHECKING:
    from games.models.jobs import Mail


class NoCardsYet(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "status", gettext("This order has no cards yet. Ask again once it is ready.")
        )


class JustDeleted(Refusal):
    def __init__(self) -> None:
        super().__init__("status", gettext("This order has just been deleted."))


class Order(Owned):
    """A frozen plan and its seed. Only `games.orders.lifecycle` changes the status."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Being made")
        READY = "ready", _("Ready")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")
        EXPIRED = "expired", _("Expired")

    class Purpose(models.TextChoices):
        FIRST = "first", _("First order")
        TOP_UP = "top-up", _("Top-up")
        REPRINT = "reprint", _("Reprint")

    IN_FLIGHT = (Status.QUEUED, Status.RUNNING)

    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="orders")
    # In each round. A reprint counts as one round.
    cards = models.PositiveIntegerField()
    rounds = models.PositiveSmallIntegerField(default=1)
    # From the plan, which lists of orders do not load.
    books = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField(default=0)
    frozen_plan = models.JSONField()
    seed = models.TextField()
    warnings = models.JSONField(default=list)

    purpose = models.CharField(max_length=20, choices=Purpose, default=Purpose.FIRST)
    # The first order, which a top-up or a reprint follows.
    original = models.ForeignKey(
        "self", null=True, on_delete=models.CASCADE, related_name="follow_ups"
    )
    # Once dealt: how many top-ups its manifest holds. Two that extend one manifest clash here.
    batch = models.PositiveIntegerField(null=True)

    # The same request, sent twice, finds the order that the first one made.
    request_key = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)

    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    error = models.TextField(blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    ready_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)

    download_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    share_token = models.CharField(max_length=40, unique=True, default=new_link_token)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "request_key"], name="one_order_a_request"),
            models.UniqueConstraint(fields=["original", "batch"], name="one_top_up_at_a_time"),
        ]
        indexes = [
            models.Index(fields=["owner", "-created_at"]),
            models.Index(fields=["status", "expires_at"]),
        ]

    def get_absolute_url(self) -> str:
        return reverse("order", args=[self.pk])

    @classmethod
    @contextmanager
    def locked(cls, order_id: UUID) -> Iterator["Order"]:
        """A transaction that holds the order's row."""
        with transaction.atomic():
            order = cls.objects.select_for_update().defer("frozen_plan").filter(pk=order_id).first()
            if order is None:
                raise JustDeleted
            yield order

    @cached_property
    def plan(self) -> Plan:
        return Plan.from_dict(self.frozen_plan)

    @property
    def in_flight(self) -> bool:
        return self.status in self.IN_FLIGHT

    @property
    def first(self) -> "Order":
        return self.original or self

    @property
    def current_mail(self) -> "Mail | None":
        """The latest mail, if it is about the status that the order has now."""
        mails = list(self.mails.all())
        return mails[-1] if mails and mails[-1].about == self.status else None

    @property
    def total(self) -> int:
        return self.cards * self.rounds

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        if self.status in (self.Status.READY, self.Status.EXPIRED):
            return 1.0
        steps = self.steps.all()
        done = sum(step.weight * step.progress for step in steps)
        return round(done / sum(step.weight for step in steps), 3)
