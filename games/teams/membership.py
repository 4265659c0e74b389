"""Makes every change to a team and its members. A team always has an owner."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.core.refusal import Conflict, Refusal
from games.events import deletion
from games.library import quotas
from games.models import Membership, Team, Workspace
from games.models.log import Actor
from games.models.owned import JustDeleted
from games.models.roles import MAY, Action, Role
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
        _require_room_for(1, founder.pk)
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
    # Under the team's lock, this could wait for a member who waits for that lock.
    Workspace.objects.filter(last_team=team).update(last_team=None)
    with locked(team):
        deletion.empty_workspace(team.workspace_id)
        Workspace.objects.filter(pk=team.workspace_id).delete()


def change_role(team: Team, member_id: int, role: Role, by: Actor) -> Membership:
    with locked(team, *_owners_of(team)):
        member = _member(team, member_id)
        lost, member.role = MAY[Role(member.role)] - MAY[role], role
        member.save(update_fields=["role"])
        if Action.MANAGE in lost:
            _keep_an_owner(team, by)
        locking_out.take_away(team, member.account_id, lost, by)
        return member


def remove(team: Team, member_id: int, by: Actor, *, for_good: bool = False) -> None:
    """The member's work stays. No quota holds back an account that goes `for_good`."""
    with locked(team, *_owners_of(team)):
        (member := _member(team, member_id)).delete()
        if member.role == Role.OWNER:
            _keep_an_owner(team, None if for_good else by)
        locking_out.take_away(team, member.account_id, MAY[Role(member.role)], by)


@contextmanager
def leaving_every_team(own: Workspace, by: Actor) -> Iterator[None]:
    """Opens the transaction in which an account is deleted, so that it can join no other."""
    memberships = Membership.objects.filter(account=own.keeper).select_related("team")
    teams = [member.team for member in memberships]
    concerned = (pk for team in teams for pk in (team.workspace_id, *_owners_of(team)))
    with workspace_locked(own.pk, *concerned):
        for member in memberships.all():
            remove(member.team, member.pk, by, for_good=True)
        yield


def teams_held_by(account_id: int) -> list[Team]:
    """Returns those that have no other owner."""
    owners = Membership.objects.filter(role=Role.OWNER)
    own = Team.objects.filter(pk__in=owners.filter(account=account_id).values("team"))
    others = owners.filter(account__is_active=True).exclude(account=account_id)
    return list(own.exclude(pk__in=others.values("team")))


def _member(team: Team, member_id: int) -> Membership:
    if (member := team.members.select_related("account").filter(pk=member_id).first()) is None:
        raise JustDeleted
    return member


def _owners_of(team: Team) -> dict[int, int]:
    """Maps each one's own workspace to their account, the earliest first."""
    owners = team.members.filter(role=Role.OWNER, account__is_active=True)
    return dict(owners.values_list("account__workspace", "account"))


def _keep_an_owner(team: Team, by: Actor | None) -> None:
    """If its sponsor is no longer one, whoever brought that about takes it on, or the earliest."""
    if not (owners := _owners_of(team)):
        raise LastOwner(team)
    orphan = Workspace.objects.filter(pk=team.workspace_id).exclude(sponsor__in=owners)
    willing = [pk for pk, account in owners.items() if by and account == by.account_id]
    heir = next(iter(willing or owners))
    if willing or not by:
        orphan.update(sponsor=heir)
        return
    # Otherwise a sponsor could fill team after team, and hand each to a colleague.
    try:
        with quotas.admitting_arrivals(heir):
            if orphan.update(sponsor=heir):
                _require_room_for(0, heir)
    except quotas.OverQuota:
        message = _(
            "%(email)s would take over this team, but it does not fit within their limits. "
            "Delete what the team no longer needs, or ask them to remove you."
        )
        email = Workspace.objects.get(pk=heir).keeper.email
        raise quotas.OverQuota(message % {"email": email}) from None


def _require_room_for(more_teams: int, sponsor_id: int) -> None:
    if Workspace.objects.filter(sponsor=sponsor_id).count() + more_teams > MOST_TEAMS:
        message = _("An account can have up to %(most)s teams. Delete one first.")
        raise quotas.OverQuota(message % {"most": MOST_TEAMS})
