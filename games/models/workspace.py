from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from django.conf import settings
from django.db import models, transaction
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.models.roles import Action, roles_that_may

# This names the workspace whose quotas a workspace spends.
_KEY = Coalesce("sponsor", "id", output_field=models.BigIntegerField())

_TRIES = 3


class Workspace(models.Model):
    """It owns lists, games, events and webhooks. Each account has one, and so has each team."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    # A team shares the quotas and the turn of one owner's workspace, so more teams win no more.
    sponsor = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="+")
    # The account was last at work in this team, and its pages open there.
    last_team = models.ForeignKey("Team", null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        indexes = [models.Index(_KEY, name="workspaces_by_share")]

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
            return self._editors.get(account_id) or self.keeper
        return self.keeper

    @cached_property
    def _editors(self) -> dict[int, Any]:
        members = self.team.members.filter(role__in=roles_that_may(Action.EDIT))
        active = members.filter(account__is_active=True).select_related("account")
        return {member.account_id: member.account for member in active}


class Share(NamedTuple):
    """Names the workspaces that have one set of quotas, and one turn in the queue, between them."""

    key: int
    workspaces: list[int]

    def allowance(self, limit: str) -> str:
        return f"{limit}:{self.key}"


def share_of(workspace_id: int) -> Share:
    return _share(workspace_id, dict(_sharing_with(workspace_id)))


@contextmanager
def workspace_locked(workspace_id: int, *others: int) -> Iterator[Share]:
    """Opens a transaction in which the workspaces' other changes wait. Take this lock first.

    All that share their quotas are locked with them. It yields the share of the first.
    """
    # A row that was left out is tried in a new transaction, or its lock would come out of order.
    for _try in range(_TRIES):
        with transaction.atomic():
            sponsors = lock_shares(workspace_id, *others)
            if {workspace_id, *others} <= sponsors.keys():
                yield _share(workspace_id, sponsors)
                return
    raise Conflict("account_deleted", _("This team or account has just been deleted."))


def lock_shares(*ids: int) -> dict[int, int | None]:
    """Returns each one's sponsor. PostgreSQL leaves out one whose sponsor changed as it waited."""
    return dict(_sharing_with(*ids).select_for_update(no_key=True))


def _sharing_with(*ids: int) -> "models.QuerySet[Workspace, tuple[int, int | None]]":
    keys = Workspace.objects.filter(pk__in=ids).values(key=_KEY)
    rows = Workspace.objects.alias(key=_KEY).filter(key__in=keys)
    return rows.order_by("pk").values_list("pk", "sponsor")


def _share(workspace_id: int, sponsors: dict[int, int | None]) -> Share:
    key = sponsors.get(workspace_id) or workspace_id
    return Share(key, [pk for pk, sponsor in sponsors.items() if key in (pk, sponsor)])
