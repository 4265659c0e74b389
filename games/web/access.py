"""Decides what a signed-in account may reach, once its request is admitted to a workspace."""

from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.core.refusal import Refusal
from games.models.log import Actor
from games.models.owned import Owned
from games.models.roles import Action
from games.web import spaces
from games.web.spaces import Space

Thing = TypeVar("Thing", bound=Owned)


class Forbidden(Refusal):
    code = "forbidden"
    http_status = 403

    def __init__(self, space: Space) -> None:
        message = _("Your role in “%(team)s” is %(role)s, which does not allow that. Ask an owner.")
        super().__init__(None, message % {"team": space.name, "role": space.role.label})


def enter(request: HttpRequest, space: Space, action: Action) -> None:
    vars(request)["space"] = space
    require(request, action)


def space(request: HttpRequest) -> Space:
    """A route that declares no action has none, and so reaches nothing."""
    entered: Space = vars(request)["space"]
    return entered


def shown_space(request: HttpRequest) -> Space:
    """Returns the workspace that a page's header names."""
    return vars(request).get("space") or spaces.last_used(request)


def require(request: HttpRequest, action: Action) -> None:
    """Refuses a part of a route that needs more than the rest."""
    if not space(request).may(action):
        raise Forbidden(space(request))


def workspace_id(request: HttpRequest) -> int:
    """Returns the workspace that the request lists things from, and makes things in."""
    return space(request).workspace_id


def actor(request: HttpRequest) -> Actor:
    """Returns who the log says that a signed-in request's change was made by."""
    return Actor("organiser", request.user.pk)


def may(request: HttpRequest, action: Action, thing: Owned) -> bool:
    """Lets a page that needs no sign-in offer more to those who have one."""
    home = request.user.is_authenticated and spaces.holding(request, thing.workspace_id)
    return bool(home and home.may(action))


def find(request: HttpRequest, among: type[Thing] | QuerySet[Thing], pk: UUID | str) -> Thing:
    """Returns the thing, or refuses. Someone else's cannot be told from one that is not there."""
    rows = among if isinstance(among, QuerySet) else among._default_manager.all()
    return get_object_or_404(rows, pk=pk, workspace=workspace_id(request))
