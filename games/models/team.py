"""A team is a workspace with members."""

import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.owned import MAX_NAME_LENGTH
from games.models.roles import Role
from games.models.workspace import Workspace


class Team(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workspace = models.OneToOneField(Workspace, on_delete=models.CASCADE, related_name="team")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.pk])


class Membership(models.Model):
    team = models.ForeignKey(Team, on_delete=models.CASCADE, related_name="members")
    # An account must leave properly, which renews links and leaves the team an owner.
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="memberships"
    )
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["account", "team"], name="one_a_member")]

    def __str__(self) -> str:
        return f"{self.account} in {self.team}"


class TeamInvitation(models.Model):
    """Its link is no secret: only the account that has its address can accept it."""

    LASTS = timedelta(days=7)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    team = models.ForeignKey(Team, on_delete=models.CASCADE, related_name="invitations")
    email = models.EmailField(db_index=True)
    role = models.CharField(max_length=10, choices=Role)
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+"
    )
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["expires_at"]
        constraints = [models.UniqueConstraint(fields=["team", "email"], name="one_an_invitee")]

    def __str__(self) -> str:
        return f"invitation to {self.team}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.pk])

    @classmethod
    def open(cls, now: datetime | None = None) -> "models.QuerySet[TeamInvitation]":
        rows = cls.objects.filter(expires_at__gt=now or timezone.now())
        return rows.select_related("team", "invited_by")


class LastChange(models.Model):
    """Says who saved a team's list, game or event last, for a colleague who has it open."""

    KEPT_FOR = timedelta(days=30)

    thing = models.UUIDField(primary_key=True)
    # A change that was not noted here leaves another version, so nobody is named wrongly.
    version = models.CharField(max_length=64)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+"
    )
    at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"change of {self.thing}"


class FormerHome(models.Model):
    """Mail that went before an event moved has links that unsubscribe from this workspace."""

    event = models.ForeignKey("Event", on_delete=models.CASCADE, related_name="+")
    # The workspace itself may be gone.
    workspace_number = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"former home of {self.event_id}"
