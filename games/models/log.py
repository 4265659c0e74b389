"""Records what was done to an event, by whom and when. It is only ever added to."""

from typing import Literal, NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone

Role = Literal["organiser", "host", "door", "player", "site"]


class Actor(NamedTuple):
    role: Role
    account_id: int | None = None


# A host and a player have only a link. The site acts through its workers.
HOST, PLAYER, SITE = Actor("host"), Actor("player"), Actor("site")


class LogEntry(models.Model):
    class Kind(models.TextChoices):
        """The entries of play have their kinds in `games/core/play/entries.py`."""

        PLANNED = "planned"
        EDITED = "edited"
        MOVED = "moved"
        LINK_RENEWED = "link-renewed"
        ORDERED = "ordered"
        DEALT = "dealt"
        CORRECTED = "corrected"
        LIST_CORRECTED = "list-corrected"
        DEALT_AGAIN = "dealt-again"
        ORDER_CANCELLED = "order-cancelled"
        ORDER_RETRIED = "order-retried"
        ORDER_DELETED = "order-deleted"
        HANDED_OUT = "handed-out"
        GUESTS_ADDED = "guests-added"
        GUESTS_MAILED = "guests-mailed"
        TEST_MAILED = "test-mailed"
        GUEST_MOVED = "guest-moved"
        PLAYER_CHANGED = "player-changed"
        PLAYERS_REMOVED = "players-removed"
        NAMES_ERASED = "names-erased"
        PHONES_SET = "phones-set"
        JOINED = "joined"
        SQUARE_SENT_BACK = "square-sent-back"
        PROOF_SHOWN = "proof-shown"
        RAFFLE_DRAWN = "raffle-drawn"
        RESERVED = "reserved"
        UNRESERVED = "unreserved"
        SOLD = "sold"
        SALE_VOIDED = "sale-voided"
        STAKES_SET = "stakes-set"
        ROLLOVER_SETTLED = "rollover-settled"

    event = models.ForeignKey("Event", on_delete=models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    role = models.CharField(max_length=10)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    kind = models.CharField(max_length=20)
    details = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["event", "kind"], name="log_by_kind")]

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}"

    @property
    def by(self) -> str:
        return self.account.get_username() if self.account else self.role
