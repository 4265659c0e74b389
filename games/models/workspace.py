from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.conf import settings
from django.db import models, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.models.roles import Action, roles_that_may


class Workspace(models.Model):
    """It owns lists, games, events and webhooks. Each account has one, and so has each team."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    # A team shares the quotas and the turn of one owner's workspace, so more teams win no more.
    sponsor = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="+")
    # The account was last at work in this team, and its pages open there.
    last_team = models.ForeignKey("Team", null=True, on_delete=models.SET_NULL, related_name="+")

    def __str__(self) -> str:
        return str(self.account or self.team)

    @property
    def keeper(self) -> Any:
        """Returns the account that answers for it."""
        account = (self.sponsor or self).account
        assert account is not None
        return account

    def reader(self, account_id: int | None) -> Any:
        """Returns who is mailed about an account's work. Mail has links, which a leaver loses."""
        if self.sponsor_id and account_id:
            editors = self.team.members.filter(role__in=roles_that_may(Action.EDIT))
            if member := editors.filter(account=account_id, account__is_active=True).first():
                return member.account
        return self.keeper


class Share(NamedTuple):
    """Names the workspaces that have one set of quotas, and one turn in the queue, between them."""

    key: int
    workspaces: list[int]


def share_of(workspace_id: int) -> Share:
    sponsor = Workspace.objects.filter(pk=workspace_id).values("sponsor")[:1]
    near = Q(pk=workspace_id) | Q(sponsor=workspace_id) | Q(pk=sponsor) | Q(sponsor=sponsor)
    sponsors = dict(Workspace.objects.filter(near).values_list("pk", "sponsor"))
    return Share(sponsors.get(workspace_id) or workspace_id, list(sponsors))


@contextmanager
def workspace_locked(*workspace_ids: int) -> Iterator[None]:
    """Opens a transaction in which the workspaces' other changes wait. Take this lock first.

    A team's sponsor is locked too, since their quotas are one.
    """
    with transaction.atomic():
        sponsors = Workspace.objects.filter(pk__in=workspace_ids).values("sponsor")
        wanted = Workspace.objects.filter(pk__in=workspace_ids).values("pk").union(sponsors)
        rows = Workspace.objects.select_for_update(no_key=True).filter(pk__in=wanted)
        if not {*workspace_ids} <= {*rows.order_by("pk").values_list("pk", flat=True)}:
            raise Conflict("account_deleted", _("This account or team has just been deleted."))
        yield
