from django.db import models

from games.models.event import Event
from games.models.player import Player


class Holding(models.Model):
    """A holding is a run of places, and who has it. Only `games.events.holdings` changes it."""

    class Kind(models.TextChoices):
        # A guest's stays when the guest goes, since its printed cards may bear their name.
        GUEST = "guest"
        PHONE = "phone"
        # Each book that is sold has a row of its own, so that the table refuses a second sale.
        SOLD = "sold"
        # These printed cards are in the room. The row names nobody, so it can lie under others.
        HANDED_OUT = "handed-out"
        # Phones take their places from these two. The second is printed, and only the API sets it.
        UNPRINTED = "unprinted"
        SET_ASIDE = "set-aside"

    OF_PLAYERS = (Kind.GUEST, Kind.PHONE, Kind.SOLD)
    IN_THE_ROOM = (Kind.HANDED_OUT, Kind.SOLD)
    FOR_PHONES = (Kind.UNPRINTED, Kind.SET_ASIDE)

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="holdings")
    kind = models.CharField(max_length=20)
    # Only a buyer has more than one.
    player = models.ForeignKey(
        Player,
        null=True,
        on_delete=models.SET_NULL,
        related_name="holdings",
        related_query_name="holding",
    )
    # Places count from 0, and the run stops short of `stop`.
    start = models.PositiveIntegerField()
    stop = models.PositiveIntegerField()
    # Loose cards can be handed out for one round alone. Null means every round.
    round_index = models.PositiveSmallIntegerField(null=True)
    # A guest got it, or got another name, then: after its cards had gone to print.
    named_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["event", "kind", "start", "stop"], name="holdings_by_kind")]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "start"],
                condition=models.Q(kind__in=["guest", "phone", "sold"]),
                name="one_player_a_run",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} places {self.start + 1} to {self.stop}"
