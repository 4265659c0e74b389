"""Records what was sold. No money passes through the site."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.guest_lists.checking import LONGEST_NAME
from games.core.money import DIGITS, PLACES
from games.models.event import Event
from games.models.player import Player


class Sale(models.Model):
    """A sale is never changed, except to void it. Its holdings are there while it stands."""

    class Method(models.TextChoices):
        CASH = "cash", _("Cash")
        CARD = "card", _("Bank card")
        OTHER = "other", _("Other")

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="sales")
    # Only this row has their name and address, so that erasing those leaves the sale whole.
    buyer = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="sales")
    reservation = models.ForeignKey(
        "Reservation", null=True, on_delete=models.SET_NULL, related_name="sales"
    )
    # These are the books' numbers, in order.
    books = models.JSONField()
    on_phone = models.BooleanField(default=False)
    paid = models.DecimalField(max_digits=DIGITS, decimal_places=PLACES)
    method = models.CharField(max_length=10, choices=Method, default=Method.CASH)

    sold_at = models.DateTimeField(default=timezone.now)
    # A seller is the name that they gave at the door, or else their account.
    seller = models.CharField(max_length=LONGEST_NAME, blank=True)
    seller_account = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    voided_at = models.DateTimeField(null=True)
    voider = models.CharField(max_length=LONGEST_NAME, blank=True)
    voider_account = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    # These are digests of the key that it was sent under, and of what was sent.
    request_key = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["event", "request_key"], name="one_sale_a_key")
        ]

    def __str__(self) -> str:
        return f"sale {self.pk}"

    @property
    def sold_by(self) -> str:
        return self.seller or (self.seller_account.get_username() if self.seller_account else "")

    @property
    def voided_by(self) -> str:
        return self.voider or (self.voider_account.get_username() if self.voider_account else "")
