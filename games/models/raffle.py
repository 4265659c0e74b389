from django.db import models
from django.utils import timezone

from games.core.cards.programme import LONGEST_PRIZE_NAME
from games.core.guest_lists.checking import LONGEST_NAME
from games.models.event import Event
from games.models.player import Player


class Raffle(models.Model):
    """A raffle is never changed. Drawing again makes another, which names it."""

    FINISHERS, IN_PLAY, SOLD = "finishers", "in-play", "sold"

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="raffles")
    prize = models.CharField(max_length=LONGEST_PRIZE_NAME, blank=True)
    among = models.CharField(max_length=10)
    # So many were in the hat.
    entrants = models.PositiveIntegerField()
    drawn_at = models.DateTimeField(default=timezone.now)
    replaces = models.OneToOneField(
        "self", null=True, on_delete=models.CASCADE, related_name="replacement"
    )
    # Its cards were deleted or dealt again then.
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"raffle {self.pk}"

    @property
    def is_replaced(self) -> bool:
        return hasattr(self, "replacement")


class RaffleWinner(models.Model):
    raffle = models.ForeignKey(Raffle, on_delete=models.CASCADE, related_name="winners")
    # This is the first place of those that make one ticket in the hat.
    place = models.PositiveIntegerField()
    card = models.PositiveIntegerField()
    book = models.PositiveIntegerField(null=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"raffle winner {self.pk}"

    @property
    def number(self) -> int:
        return self.book or self.card
