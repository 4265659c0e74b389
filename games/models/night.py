"""An order being played: what has been called, and which cards are on phones."""

from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string

from games.models.order import Order
from games.models.tokens import new_link_token


def new_scan_key() -> str:
    return get_random_string(10)


class Night(models.Model):
    """One for each first order, which its top-ups share."""

    order = models.OneToOneField(Order, on_delete=models.CASCADE, related_name="night")
    host_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    join_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    # In the QR code of every card, so it is short, and it opens nothing by itself.
    scan_key = models.CharField(max_length=10, unique=True, default=new_scan_key)

    round = models.PositiveSmallIntegerField(default=0)
    # Raised by every change, so that a screen can ask whether it is up to date.
    version = models.PositiveIntegerField(default=0)
    # The places in each round, from 1, that phones may take. All others are kept for paper.
    phones_from = models.PositiveIntegerField(null=True)
    phones_to = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return str(self.order)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.order_id])

    @property
    def scan_path(self) -> str:
        """A card's number and code complete it."""
        return reverse("scan", args=[self.scan_key, "-"]).removesuffix("-")

    @property
    def phone_places(self) -> range:
        """From 0."""
        return range(self.phones_from - 1, self.phones_to or 0) if self.phones_from else range(0)


class Calling(models.Model):
    """How far one round has got."""

    night = models.ForeignKey(Night, on_delete=models.CASCADE, related_name="callings")
    round = models.PositiveSmallIntegerField()
    # Values, in the order called.
    called = models.JSONField(default=list)
    by_hand = models.BooleanField(default=False)
    # Stops a timer on whichever screen it runs, as while a claim is checked on another.
    paused = models.BooleanField(default=False)
    # Which of the game's prizes is being played for, from 0.
    prize = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "round"], name="one_calling_a_round")
        ]

    def __str__(self) -> str:
        return f"round {self.round + 1}"


class Player(models.Model):
    """A phone, with the card at one place of every round. Nothing says whose it is."""

    night = models.ForeignKey(Night, on_delete=models.CASCADE, related_name="players")
    place = models.PositiveIntegerField()
    token = models.CharField(max_length=40, unique=True, default=new_link_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "place"], name="one_phone_a_card")]

    def __str__(self) -> str:
        return f"player {self.place + 1}"

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.token])
