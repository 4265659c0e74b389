"""Records what players claimed, what they were awarded, and when calls were drawn anew.

`games/core/play/state.py` says what the columns of claims and awards mean.
"""

from django.db import models
from django.utils import timezone

from games.core.guest_lists.checking import LONGEST_NAME
from games.models.event import Event
from games.models.player import Player
from games.models.round import Round


class Outcome(models.Model):
    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="%(class)ss")
    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="%(class)ss")
    attempt = models.PositiveIntegerField()
    pattern = models.CharField(max_length=100)
    calls_made = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["id"]


class Claim(Outcome):
    """A player pressed Bingo."""

    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="claims")
    card = models.PositiveIntegerField()
    cards = models.JSONField(default=list)
    won = models.BooleanField()
    is_dismissed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"claim of card {self.card}"


class Award(Outcome):
    prize = models.TextField(blank=True)
    holds = models.BooleanField(default=True)
    limit = models.PositiveSmallIntegerField(null=True)
    is_in_time = models.BooleanField(null=True)
    passed_over = models.JSONField(default=list)
    # Of a finish, this says that its player no longer has the card.
    is_closed = models.BooleanField(default=False)
    # Players tick their own squares in its round, and each finish is an award with one winner.
    is_finish = models.BooleanField(default=False)

    class Meta(Outcome.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["round", "attempt", "pattern"],
                condition=models.Q(is_finish=False),
                name="one_award_a_prize",
            )
        ]

    def __str__(self) -> str:
        return f"award {self.pk}"

    @property
    def is_void(self) -> bool:
        """Its round has been started again, as after a rehearsal."""
        return self.attempt != self.round.attempt


class Winner(models.Model):
    award = models.ForeignKey(Award, on_delete=models.CASCADE, related_name="winners")
    card = models.PositiveIntegerField(db_index=True)
    book = models.PositiveIntegerField(null=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"winning card {self.card}"


class Draw(models.Model):
    """A new calling order was drawn. The first of an event's cards has no row."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="draws")
    draw = models.PositiveIntegerField()
    drawn_at = models.DateTimeField()
    # Its cards were deleted or dealt again then.
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"draw {self.draw}"
