import uuid
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.db.models.lookups import In
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models.jobs import Job
from games.models.order import Order
from games.models.owned import Owned

MAX_URL_LENGTH = 2_000


class Webhook(Owned):
    """A webhook is an address that is told what happens in an account. Its name is its host."""

    url = models.CharField(max_length=MAX_URL_LENGTH)
    # Signing needs the secret itself, so a hash would not do.
    secret = models.CharField(max_length=100)
    enabled = models.BooleanField(default=True)
    # This is blank unless the site switched it off.
    disabled_reason = models.TextField(blank=True)
    # Every attempt since then has failed.
    failing_since = models.DateTimeField(null=True)
    tried_at = models.DateTimeField(null=True)
    # This account gave its address, or switched it on again after that one left.
    set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])


class DeliveryStatus(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    DELAYED = "delayed", _("Delayed")
    DELIVERED = "delivered", _("Delivered")
    FAILED = "failed", _("Failed")


class Delivery(Job):
    """A delivery is one message to one webhook. Every attempt has the same id and body."""

    TEST = "webhook.test"
    # That makes just over three days if jitter shortens every wait as far as it can.
    LONGEST_WAIT, MAX_DELAYS = timedelta(hours=1), 101
    # A task goes on while there are deliveries, so one message for each slot is enough.
    MOST_MESSAGES = 3

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="deliveries")
    # The body holds what the order holds, so it is deleted with the order. A test has none.
    order = models.ForeignKey(Order, null=True, on_delete=models.CASCADE, related_name="deliveries")
    type = models.CharField(max_length=40)
    body = models.TextField()
    created_at = models.DateTimeField()

    # These describe the latest attempt.
    tried_at = models.DateTimeField(null=True)
    http_status = models.PositiveSmallIntegerField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["-created_at", "id"]
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"{self.type} delivery {self.pk}"

    @staticmethod
    def slots() -> int:
        """Says how many a process sends at once. With no mail server, its threads also print."""
        return 2 if settings.BINGO_MAIL_FOLDER else 3

    @classmethod
    def claimable(cls, now: datetime) -> models.QuerySet[Self]:
        """A webhook gets one at a time. No account takes every slot, nor do all that fail."""
        share = cls.slots() - 1
        running = cls._default_manager.filter(state=cls.State.RUNNING).order_by()
        # An account's teams count with it.
        holder = Coalesce("webhook__workspace__sponsor", "webhook__workspace")
        by_holder = running.values(holder=holder).annotate(held=models.Count("pk"))
        free = (
            super()
            .claimable(now)
            .exclude(webhook__in=running.values("webhook"))
            .exclude(In(holder, by_holder.filter(held__gte=share).values("holder")))
        )
        if running.exclude(webhook__failing_since=None).count() >= share:
            return free.filter(webhook__failing_since=None)
        return free

    @property
    def status(self) -> DeliveryStatus:
        if self.state in self.ACTIVE:
            return DeliveryStatus.DELAYED if self.error else DeliveryStatus.QUEUED
        return DeliveryStatus.DELIVERED if self.state == self.State.DONE else DeliveryStatus.FAILED

    @property
    def next_attempt_at(self) -> datetime | None:
        return self.claimable_at if self.state == self.State.QUEUED else None
