from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Path, Router, Schema, Status
from ninja.pagination import paginate
from pydantic import Field

from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.events.api.event_schemas import EventOut
from games.library.api.games import GameOut
from games.library.api.lists import ListOut
from games.models import Event, Game, Membership, TeamInvitation, WordList
from games.models.roles import Action, Role
from games.teams import asking, inviting, membership, moving
from games.web import access, spaces
from games.web.api.paging import Paging
from games.web.api.schemas import Body, Name, answers, example, line
from games.web.rules import Open, needs
from games.web.spaces import Space

router = Router(tags=["Teams"])
MemberId = Annotated[int, Path(le=2**63 - 1)]


class TeamIn(Body):
    model_config = example(name="Hill School")

    name: Name


class TeamOut(Schema):
    id: UUID = Field(validation_alias="team.pk")
    name: str
    role: Role = Field(description="The caller's own.")
    created_at: datetime = Field(validation_alias="team.created_at")


class RoleIn(Body):
    role: Role


class TeamInvitationIn(RoleIn):
    model_config = example(email="colleague@example.org", role="editor")

    email: Annotated[str, *line(LONGEST_ADDRESS)]


class TeamInvitationOut(Schema):
    id: UUID
    team_id: UUID
    team_name: str = Field(validation_alias="team.name")
    email: str
    role: Role
    invited_by: str = Field(validation_alias="invited_by.email")
    expires_at: datetime


class MemberOut(Schema):
    id: int
    team_id: UUID
    email: str = Field(validation_alias="account.email")
    role: Role
    joined_at: datetime


class DestinationIn(Body):
    team_id: UUID | None
    """Null is the account's own space."""


@router.get("teams", response=answers({200: list[TeamOut]}))
@needs(Open.TO_ACCOUNTS)
@paginate(Paging)
def list_teams(request: HttpRequest) -> Any:
    """To act in one, send its id as the header `Bingo-Team`."""
    return spaces.spaces_of(request)[1:]


@router.post("teams", response=answers({201: TeamOut}, 409))
@needs(Open.TO_ACCOUNTS)
def create_team(request: HttpRequest, payload: TeamIn) -> Status[Space]:
    team = membership.make_team(payload.name, asking.own_workspace(request))
    return Status(201, Space(team.workspace_id, Role.OWNER, team))


@router.get("teams/{uuid:team}", response=answers({200: TeamOut}))
@needs(Action.SEE)
def read_team(request: HttpRequest, team: UUID) -> Space:
    return access.space(request)


@router.patch("teams/{uuid:team}", response=answers({200: TeamOut}, 409))
@needs(Action.MANAGE)
def rename_team(request: HttpRequest, team: UUID, payload: TeamIn) -> Space:
    membership.rename(asking.team(request), payload.name)
    return access.space(request)


@router.delete("teams/{uuid:team}", response=answers({204: None}, 409))
@needs(Action.MANAGE)
def delete_team(request: HttpRequest, team: UUID) -> Status[None]:
    """Its lists, games, events and files go too."""
    membership.delete_team(asking.team(request))
    return Status(204, None)


@router.get("teams/{uuid:team}/members", response=answers({200: list[MemberOut]}))
@needs(Action.SEE)
@paginate(Paging)
def list_members(request: HttpRequest, team: UUID) -> Any:
    return asking.team(request).members.select_related("account")


@router.patch("teams/{uuid:team}/members/{int:member}", response=answers({200: MemberOut}, 409))
@needs(Action.MANAGE)
def change_role(request: HttpRequest, team: UUID, member: MemberId, payload: RoleIn) -> Membership:
    """Links that only the old role could see are renewed."""
    found = asking.member(request, member)
    return membership.change_role(found.team, found.pk, payload.role, access.actor(request))


@router.delete("teams/{uuid:team}/members/{int:member}", response=answers({204: None}, 409))
@needs(Action.SEE)
def remove_member(request: HttpRequest, team: UUID, member: MemberId) -> Status[None]:
    """Anyone may leave, and an owner may remove others. Links that they could see are renewed."""
    found = asking.member(request, member)
    membership.remove(found.team, found.pk, access.actor(request))
    return Status(204, None)


@router.get("teams/{uuid:team}/invitations", response=answers({200: list[TeamInvitationOut]}))
@needs(Action.MANAGE)
@paginate(Paging)
def list_open_invitations(request: HttpRequest, team: UUID) -> Any:
    return TeamInvitation.open().filter(team=team)


@router.post("teams/{uuid:team}/invitations", response=answers({201: TeamInvitationOut}, 409, 429))
@needs(Action.MANAGE)
def invite(request: HttpRequest, team: UUID, payload: TeamInvitationIn) -> Status[TeamInvitation]:
    """It is mailed, lasts a week, and works only for that address."""
    by, now = asking.own_workspace(request).keeper.pk, timezone.now()
    return Status(201, inviting.invite(asking.team(request), payload.email, payload.role, by, now))


@router.delete("teams/{uuid:team}/invitations/{uuid:id}", response=answers({204: None}, 409))
@needs(Action.MANAGE)
def withdraw_invitation(request: HttpRequest, team: UUID, id: UUID) -> Status[None]:
    inviting.withdraw(get_object_or_404(TeamInvitation, team=team, pk=id))
    return Status(204, None)


@router.get("invitations", response=answers({200: list[TeamInvitationOut]}))
@needs(Open.TO_ACCOUNTS)
@paginate(Paging)
def list_own_invitations(request: HttpRequest) -> Any:
    """These are the open ones to the caller's own address."""
    return inviting.addressed_to(request.user.get_username())


def _own_invitation(request: HttpRequest, id: UUID) -> TeamInvitation:
    if not (found := inviting.addressed_to(request.user.get_username(), id)):
        raise Http404
    return found[0]


@router.post("invitations/{uuid:id}/accept", response=answers({200: MemberOut}, 409))
@needs(Open.TO_ACCOUNTS)
def accept_invitation(request: HttpRequest, id: UUID) -> Membership:
    invitation = _own_invitation(request, id)
    return inviting.accept(invitation, asking.own_workspace(request), timezone.now())


@router.delete("invitations/{uuid:id}", response=answers({204: None}, 409))
@needs(Open.TO_ACCOUNTS)
def decline_invitation(request: HttpRequest, id: UUID) -> Status[None]:
    inviting.withdraw(_own_invitation(request, id))
    return Status(204, None)


def _moved(request: HttpRequest, thing: moving.Movable, payload: DestinationIn) -> Any:
    target = asking.destination(request, payload.team_id or spaces.OWN)
    moving.move(thing, target.workspace_id, access.actor(request))
    return type(thing).still_there(target.workspace_id, thing.pk)


@router.post("lists/{uuid:id}/move", response=answers({200: ListOut}, 409))
@needs(Action.MANAGE)
def move_list(request: HttpRequest, id: UUID, payload: DestinationIn) -> Any:
    """Games that stay behind get a copy of it."""
    return _moved(request, access.find(request, WordList, id), payload)


@router.post("games/{uuid:id}/move", response=answers({200: GameOut}, 409))
@needs(Action.MANAGE)
def move_game(request: HttpRequest, id: UUID, payload: DestinationIn) -> Any:
    """Its list moves too. Games and events that stay behind get copies."""
    return _moved(request, access.find(request, Game, id), payload)


@router.post("events/{uuid:id}/move", response=answers({200: EventOut}, 409))
@needs(Action.MANAGE)
def move_event(request: HttpRequest, id: UUID, payload: DestinationIn) -> Any:
    """Its orders, its games, their lists and the other events of its series move too."""
    return _moved(request, access.find(request, Event, id), payload)
