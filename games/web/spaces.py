"""Lists the workspaces that an account can work in, and its role in each."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Membership, Team
from games.models.roles import MAY, Action, Role

OWN = "own"


@dataclass(frozen=True)
class Space:
    workspace_id: int
    role: Role
    team: Team | None = None

    @property
    def key(self) -> str:
        """A page names its workspace with this."""
        return str(self.team.pk) if self.team else OWN

    @property
    def name(self) -> str:
        return self.team.name if self.team else _("My own space")

    def may(self, action: Action) -> bool:
        return action in MAY[self.role]

    @property
    def may_edit(self) -> bool:
        return self.may(Action.EDIT)

    @property
    def may_manage(self) -> bool:
        return self.may(Action.MANAGE)


def own(request: HttpRequest) -> Space:
    assert request.user.is_authenticated
    return Space(request.user.workspace.pk, Role.OWNER)


def spaces_of(request: HttpRequest) -> list[Space]:
    """The account's own comes first. They are read for each request, so a leaver is out at once."""
    assert request.user.is_authenticated
    known: dict[object, list[Space]] = vars(request).setdefault("spaces", {})
    if request.user.pk not in known:
        members = Membership.objects.filter(account=request.user).select_related("team")
        teams = [Space(each.team.workspace_id, Role(each.role), each.team) for each in members]
        known[request.user.pk] = [own(request), *teams]
    return known[request.user.pk]


def named(request: HttpRequest, key: object) -> Space | None:
    return next((each for each in spaces_of(request) if each.key == str(key).lower()), None)


def holding(request: HttpRequest, workspace_id: int | None) -> Space | None:
    return next((each for each in spaces_of(request) if each.workspace_id == workspace_id), None)


def last_used(request: HttpRequest) -> Space:
    assert request.user.is_authenticated
    return named(request, request.user.workspace.last_team_id) or own(request)


def remember(request: HttpRequest, space: Space) -> None:
    assert request.user.is_authenticated
    if (own := request.user.workspace).last_team_id != (space.team.pk if space.team else None):
        own.last_team = space.team
        own.save(update_fields=["last_team"])
