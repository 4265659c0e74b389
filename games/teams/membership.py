"""Makes every change to a team and its members. A team always has an owner."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.core.refusal import Conflict, Refusal
from games.events import deletion
from games.models import Membership, Team, Workspace
from games.models.log import Actor
from games.models.owned import JustDeleted
from games.models.roles import MAY, Role
from games.models.workspace import workspace_locked
from games.teams import locking_out

MOST_TEAMS = 50


class LastOwner(Conflict):
    def __init__(self, team: Team) -> None:
        message = _("“%(team)s” needs an owner. Make someone else one first, or delete the team.")
        super().__init__("last_owner", message % {"team": team.name})


@contextmanager
def locked(team: Team, *more_workspaces: int) -> Iterator[None]:
    with workspace_locked(team.workspace_id, *more_workspaces):
        yield


def make_team(name: str, founder: Workspace) -> Team:
    _require_name(name)
    with workspace_locked(founder.pk):
        if Workspace.objects.filter(sponsor=founder).count() >= MOST_TEAMS:
            message = _("An account can have up to %(most)s teams. Delete one first.")
            raise Conflict("over_quota", message % {"most": MOST_TEAMS})
        team = Team.objects.create(name=name, workspace=Workspace.objects.create(sponsor=founder))
        team.members.create(account=founder.keeper, role=Role.OWNER)
        return team


def rename(team: Team, name: str) -> Team:
    _require_name(name)
    with locked(team):
        team.name = name
        team.save(update_fields=["name"])
        return team


def _require_name(name: str) -> None:
    if not name:
        raise Refusal("name", _("Give the team a name."))


def delete_team(team: Team) -> None:
    """Its lists, games, events and files go with it."""
    with locked(team):
        deletion.empty_workspace(team.workspace_id)
        Workspace.objects.filter(pk=team.workspace_id).delete()


def change_role(team: Team, member_id: int, role: Role, by: Actor) -> Membership:
    with locked(team):
        member = _member(team, member_id)
        lost, member.role = MAY[Role(member.role)] - MAY[role], role
        member.save(update_fields=["role"])
        _keep_an_owner(team)
        locking_out.take_away(team, member.account_id, lost, by)
        return member


def remove(team: Team, member_id: int, by: Actor) -> None:
    """The member's work stays."""
    with locked(team):
        (member := _member(team, member_id)).delete()
        _keep_an_owner(team)
        locking_out.take_away(team, member.account_id, MAY[Role(member.role)], by)


@contextmanager
def leaving_every_team(own: Workspace, by: Actor) -> Iterator[None]:
    """Opens the transaction in which an account is deleted, so that it can join no other."""
    memberships = Membership.objects.filter(account=own.keeper).select_related("team")
    with workspace_locked(own.pk, *memberships.values_list("team__workspace", flat=True)):
        for member in memberships:
            remove(member.team, member.pk, by)
        yield


def teams_held_by(account_id: int) -> list[Team]:
    """Returns those that have no other owner."""
    owners = Membership.objects.filter(role=Role.OWNER)
    own = Team.objects.filter(pk__in=owners.filter(account=account_id).values("team"))
    return list(own.exclude(pk__in=owners.exclude(account=account_id).values("team")))


def _member(team: Team, member_id: int) -> Membership:
    if (member := team.members.select_related("account").filter(pk=member_id).first()) is None:
        raise JustDeleted
    return member


def _keep_an_owner(team: Team) -> None:
    """If its sponsor is no longer one, the owner who has been there longest takes that on."""
    owners = list(team.members.filter(role=Role.OWNER).values_list("account__workspace", flat=True))
    if not owners:
        raise LastOwner(team)
    Workspace.objects.filter(pk=team.workspace_id).exclude(sponsor__in=owners).update(
        sponsor=owners[0]
    )
