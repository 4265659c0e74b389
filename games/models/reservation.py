"""Records who has reserved books."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.core.guest_lists.checking import LONGEST_NAME
from games.models.event import Event
from games.models.sale import Sale
from games.models.tokens import new_link_token


class Reservation(models.Model):
    """Once confirmed, it keeps a number of books for someone, and no particular ones."""

    CONFIRM_WITHIN = timedelta(days=1)

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="reservations")
    name = models.CharField(max_length=LONGEST_NAME)
    # One that the organiser took by telephone may have none.
    email = models.EmailField(blank=True)
    # This is the same for every spelling of the address. A domain grows when it is put in ASCII.
    mailbox = models.TextField(blank=True)
    books = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=40, unique=True, default=new_link_token)
    # This is a keyed digest of where the form was sent from. The organiser's own have none.
    network = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True, db_index=True)
    cancelled_at = models.DateTimeField(null=True)
    cancelled_by_organiser = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "mailbox"],
                condition=models.Q(cancelled_at=None, confirmed_at__isnull=False)
                & ~models.Q(mailbox=""),
                name="one_reservation_a_mailbox",
            )
        ]

    def __str__(self) -> str:
        # This can reach a log, so it holds no name.
        return f"reservation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("reservation", args=[self.token])

    @classmethod
    def standing_at(cls, event: Event) -> "models.QuerySet[Reservation]":
        return cls.objects.filter(event=event.pk, cancelled_at=None).exclude(confirmed_at=None)

    @classmethod
    def expected_at(cls, event: Event) -> "models.QuerySet[Reservation]":
        """Returns those that stand, and have not yet been collected at the door."""
        collected = Sale.objects.filter(reservation=models.OuterRef("pk"), voided_at=None)
        return cls.standing_at(event).exclude(models.Exists(collected))

    @classmethod
    def books_reserved_at(cls, event: Event) -> int:
        return int(cls.standing_at(event).aggregate(n=models.Sum("books", default=0))["n"])

    @property
    def version(self) -> str:
        return f"{self.books} {self.name}"

    @property
    def status(self) -> str:
        if self.cancelled_at:
            return "cancelled"
        if not self.confirmed_at:
            return "unconfirmed"
        return "reserved" if all(sale.voided_at for sale in self.sales.all()) else "collected"
