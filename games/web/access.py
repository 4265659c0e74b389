"""Decides what a signed-in account may reach. A request says who asks, and to do what."""

from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from games.models.log import Actor
from games.models.owned import Owned

Thing = TypeVar("Thing", bound=Owned)


def workspace_id(request: HttpRequest) -> int:
    """Returns the workspace that the request lists things from, and makes things in."""
    assert request.user.is_authenticated
    return request.user.workspace.pk


def actor(request: HttpRequest) -> Actor:
    """Returns who the log says that a signed-in request's change was made by."""
    return Actor("organiser", request.user.pk)


def is_allowed(request: HttpRequest, thing: Owned) -> bool:
    """An account may do anything in its own workspace, and nothing in any other."""
    return request.user.is_authenticated and thing.workspace_id == workspace_id(request)


def find(request: HttpRequest, among: type[Thing] | QuerySet[Thing], pk: UUID | str) -> Thing:
    """Returns the thing, or refuses. Someone else's cannot be told from one that is not there."""
    rows = among if isinstance(among, QuerySet) else among._default_manager.all()
    if (thing := rows.filter(pk=pk).first()) is None or not is_allowed(request, thing):
        raise Http404
    return thing
