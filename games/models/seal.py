"""Keeps a sealed draw's secrets and its record, which outlast the cards."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.core.play import sealing
from games.models.deal import Deal
from games.models.event import Event

# So many digits of a seal open its public page. Nobody can guess them, and every cover has them.
KEY_LENGTH = 24


class Seal(models.Model):
    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="seals")
    deal = models.OneToOneField(Deal, null=True, on_delete=models.SET_NULL, related_name="seal")
    # Each round's secrets follow from its root. No page, answer, export or log may show one.
    roots = models.JSONField()
    # These are blank until the cards have been dealt.
    digest = models.CharField(max_length=64, blank=True)
    key = models.CharField(max_length=KEY_LENGTH, blank=True, db_index=True)
    commitments = models.JSONField(default=list)
    terms = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"seal {self.pk}"

    def get_absolute_url(self) -> str:
        return path_of(self.digest)

    @classmethod
    def make_for(cls, deal: Deal) -> None:
        """The secrets come with the order, so a step that is tried again prints the same seal."""
        if deal.is_sealed:
            roots = [sealing.new_root() for _round in range(deal.rounds)]
            cls.objects.create(event_id=deal.event_id, deal=deal, roots=roots)

    @property
    def is_withdrawn(self) -> bool:
        """Its cards were deleted or dealt again, and can never be played any more."""
        return self.deal is None or self.deal.replaced_at is not None

    @property
    def in_groups(self) -> str:
        return in_groups(self.digest)


def path_of(seal: str) -> str:
    return reverse("proof", args=[seal[:KEY_LENGTH]])


def in_groups(seal: str) -> str:
    return " ".join(seal[start : start + 8] for start in range(0, len(seal), 8))


class Unsealing(models.Model):
    """`games/core/play/state.py` says what most of its columns mean."""

    seal = models.ForeignKey(Seal, on_delete=models.CASCADE, related_name="unsealings")
    round_index = models.PositiveSmallIntegerField()
    attempt = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    turn = models.PositiveSmallIntegerField()
    text = models.TextField()
    cards_dealt = models.PositiveIntegerField()
    cards_digest = models.CharField(max_length=64)
    in_play = models.TextField()
    keeps = models.PositiveIntegerField()
    drawn = models.JSONField()
    undone = models.PositiveIntegerField()
    is_shown = models.BooleanField()

    # The round's own rows forget these when it is started again, or its cards go.
    calls_made = models.PositiveIntegerField(default=0)
    awards = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["seal", "round_index", "turn"], name="one_use_a_secret")
        ]

    def __str__(self) -> str:
        return f"unsealing {self.pk}"
