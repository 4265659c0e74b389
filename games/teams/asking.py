"""Finds the team, member or workspace that a request is about, for the site and the API alike."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.models import Membership, Team, Workspace
from games.models.roles import Action
from games.web import access, spaces
from games.web.spaces import Space


def own_workspace(request: HttpRequest) -> Workspace:
    assert request.user.is_authenticated
    return request.user.workspace


def team(request: HttpRequest) -> Team:
    if (found := access.space(request).team) is None:
        raise Http404
    return found


def member(request: HttpRequest, member_id: int) -> Membership:
    """Only an owner may reach a membership other than their own."""
    found = get_object_or_404(team(request).members.select_related("account"), pk=member_id)
    if found.account_id != request.user.pk:
        access.require(request, Action.MANAGE)
    return found


def destination(request: HttpRequest, key: object) -> Space:
    if not (space := spaces.named(request, key)):
        raise Http404
    if not space.may_edit:
        raise access.Forbidden(space)
    return space
