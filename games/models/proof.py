"""Holds what players show for the squares that they tick. All of it is personal data."""

from datetime import timedelta

from django.db import models
from django.utils.crypto import salted_hmac

from games.models.jobs import Job
from games.models.picture import Picture
from games.models.player import Player

LONGEST_NOTE = 300


class Proof(models.Model):
    """It goes with its tick, unless the host has sent the square back to be mended."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="proofs")
    card = models.PositiveIntegerField()
    attempt = models.PositiveIntegerField()
    # This counts the squares that can be marked, as a player's marks do.
    square = models.PositiveSmallIntegerField()
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    # Whoever signed had this card. Someone who plays on paper may be no player of ours.
    signed_with = models.PositiveIntegerField(null=True)
    # A constraint would lock the signer's row, and could deadlock a tap with their removal.
    signer = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="+", db_constraint=False
    )
    photo = models.ForeignKey(Picture, null=True, on_delete=models.PROTECT, related_name="proofs")
    # Until a worker has stripped its metadata, the photo is as it came, and nobody is shown it.
    is_photo_raw = models.BooleanField(default=False)
    is_sent_back = models.BooleanField(default=False)
    # The host said this in sending it back.
    word = models.CharField(max_length=LONGEST_NOTE, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "card", "attempt", "square"], name="one_proof_a_square"
            )
        ]

    def __str__(self) -> str:
        return f"proof {self.pk}"

    @property
    def fingerprint(self) -> str:
        """It changes with the note or the photo, and gives neither away."""
        digest = salted_hmac(__name__, f"{self.pk} {self.shown_photo} {self.note}").hexdigest()
        return f"{self.pk}-{digest[:12]}"

    @property
    def shown_photo(self) -> str:
        return "" if self.is_photo_raw else self.photo_id or ""


class PhotoJob(Job):
    """A raw photo is to be shrunk and stripped. The job is deleted when it is done."""

    LONGEST_WAIT, MOST_STRIKES = timedelta(seconds=30), 5
    RAISED_BY_A_CLAIM = ("attempt", "strikes")

    photo = models.OneToOneField(Picture, on_delete=models.CASCADE, related_name="+")
    # This counts the attempts that broke off, and the one under way.
    strikes = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"photo job {self.pk}"
