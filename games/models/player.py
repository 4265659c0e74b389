"""Defines players, and the mail that takes guests their cards."""

import hashlib
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.core.guest_lists.addresses import canonical, mailbox_of
from games.core.guest_lists.checking import LONGEST_GROUP, LONGEST_NAME
from games.models.event import Event
from games.models.jobs import Job
from games.models.owned import JustDeleted, Versioned
from games.models.tokens import new_link_token
from games.models.workspace import Workspace

LONGEST_MESSAGE = 2_000


def key_of_marks(card: int, attempt: int) -> str:
    return f"{card}-{attempt}"


class _WithHoldings(models.Manager["Player"]):
    def get_queryset(self) -> "models.QuerySet[Player]":
        return super().get_queryset().prefetch_related("holdings")


class Player(Versioned):
    """A player is a guest on the organiser's list, a phone that took a card, or a buyer."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="players")
    is_guest = models.BooleanField(default=False)
    is_buyer = models.BooleanField(default=False)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    group = models.CharField(max_length=LONGEST_GROUP, blank=True)
    email = models.EmailField(blank=True)
    token = models.CharField(max_length=40, unique=True, default=new_link_token)
    # Their page has run in a browser, which takes more than a mail scanner's visit.
    has_joined = models.BooleanField(default=True)
    # These are digests of the form that took a phone's card, and, until it runs, of its address.
    taken_with = models.CharField(max_length=32, blank=True)
    taken_from = models.CharField(max_length=32, blank=True)
    # This gives the marked squares of each card, under a key of its number and its round's attempt.
    marks = models.JSONField(default=dict)

    objects = _WithHoldings()

    def __str__(self) -> str:
        # This can reach a log, so it holds no name.
        return f"player {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.token])

    def edited_values(self) -> list[object]:
        return [self.name, self.email, self.group]

    def lock(self) -> "Player":
        """Returns the row as it is now, if it still has these cards, and holds it."""
        row = Player.objects.filter(pk=self.pk)
        locked = row.select_for_update(no_key=True).first()
        if locked is None or locked.places != self.places:
            raise JustDeleted
        return locked

    @property
    def runs(self) -> list[range]:
        return [range(each.start, each.stop) for each in self.holdings.all()]

    @property
    def places(self) -> list[int]:
        """A guest has none until there are cards to spare."""
        return sorted(place for run in self.runs for place in run)


class Letter(models.Model):
    """Holds what one press of "Send the cards" says to every guest that it mails."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="letters")
    sender = models.CharField(max_length=LONGEST_NAME, blank=True)
    message = models.TextField(blank=True)
    # Players asked for their own links. Anyone can join, so it does not name the organiser.
    was_asked_for = models.BooleanField(default=False)
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    def __str__(self) -> str:
        return f"letter {self.pk}"

    @cached_property
    def organiser(self) -> Any:
        """Returns the account that gets its test, and guests' replies."""
        return self.event.workspace.reader(self.written_by_id)


class Invitation(Job):
    """This mail is owed to a guest. One without a guest is the organiser's test."""

    LONGEST_WAIT, GIVEN_UP_AFTER = timedelta(minutes=5), timedelta(days=3)
    MOST_MESSAGES = 3

    letter = models.ForeignKey(Letter, on_delete=models.CASCADE, related_name="invitations")
    player = models.OneToOneField(Player, null=True, on_delete=models.CASCADE)
    # Mails go in this order, which lets a short list pass a long one that was sent before it.
    position = models.PositiveIntegerField(default=0)
    queued_at = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    # With no mail server it became a file, and reached nobody. This is null until it is known.
    only_saved = models.BooleanField(null=True)
    # The guest no longer has the cards that it told of, and is owed another.
    is_outdated = models.BooleanField(default=False)
    # It follows such a mail, and says that the earlier cards no longer count.
    is_replacement = models.BooleanField(default=False)
    # These give the kind and time of its latest refusal, if that may concern other mail too.
    refusal = models.CharField(max_length=60, blank=True)
    refused_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["state", "position", "id"])]

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Unsubscription(models.Model):
    """It outlasts the guest list, so it keeps only a digest of the address."""

    workspace = models.ForeignKey(Workspace, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["workspace", "digest"], name="one_an_address")
        ]

    def __str__(self) -> str:
        return f"unsubscription {self.pk}"

    @staticmethod
    def digest_of(workspace_id: int, email: str) -> str:
        return hashlib.sha256(f"{workspace_id} {canonical(email)}".encode()).hexdigest()

    @classmethod
    def digests_of(cls, workspace_id: int, email: str) -> set[str]:
        """Older rows and links hold the digest of one spelling, some with IDNA 2003's domain."""
        local, at, domain = email.rpartition("@")
        spellings = {email, mailbox_of(email)}
        with suppress(UnicodeError):
            spellings.add(f"{local}{at}{domain.encode('idna').decode()}")
        return {cls.digest_of(workspace_id, spelling) for spelling in spellings}


class MailPace(models.Model):
    """Its one row makes every worker keep to the site's pace, and back off together."""

    next_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(default=timezone.now)
    # This counts the pauses since a mail last went out.
    pauses = models.PositiveIntegerField(default=0)
    # The server took a mail that was begun then, which ends any earlier run of refusals.
    accepted_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "the pace of guests' mail"
