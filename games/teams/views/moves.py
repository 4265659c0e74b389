"""Lets an owner move work to another workspace, or make a team around an event."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.models import Event, Game, TeamInvitation, WordList
from games.teams import asking, inviting, membership, moving
from games.teams.forms import FirstInvitationForm, MoveForm
from games.teams.views.invitations import tell_of
from games.web import access, spaces
from games.web.pages import posted
from games.web.spaces import Space
from games.web.submissions import keep_answer_briefly


@login_required
@never_cache
def move(request: HttpRequest, pk: UUID, kind: type[moving.Movable]) -> HttpResponse:
    thing: moving.Movable = access.find(request, kind, pk)  # type: ignore[assignment]
    form = MoveForm(posted(request), destinations=(destinations := _destinations(request)))

    def carry() -> Space:
        target = asking.destination(request, form.cleaned_data["to"])
        moving.move(thing, target.workspace_id, access.actor(request))
        return target

    if target := form.submit(carry):
        keep_answer_briefly(request)
        facts = {"name": thing.name, "space": target.name}
        messages.success(request, _("“%(name)s” is now in “%(space)s”.") % facts)
        return redirect(thing)
    context = {"thing": thing, "form": form, "destinations": destinations, **_load(thing)}
    return render(request, "teams/move.html", context)


@login_required
@never_cache
def ask_for_help(request: HttpRequest, pk: UUID) -> HttpResponse:
    """This is the one way in for someone who has worked alone."""
    event, own = access.find(request, Event, pk), asking.own_workspace(request)
    if team := access.space(request).team:
        return redirect(f"{team.get_absolute_url()}#invite")
    form = FirstInvitationForm(posted(request))

    @transaction.atomic
    def found_team() -> TeamInvitation:
        name, email, role = (form.cleaned_data[field] for field in ("name", "email", "role"))
        team = membership.make_team(name, own)
        moving.move(event, team.workspace_id, access.actor(request))
        return inviting.invite(team, email, role, own.keeper.pk, timezone.now())

    if invitation := form.submit(found_team):
        keep_answer_briefly(request)
        tell_of(request, invitation)
        return redirect(event)
    context = {"thing": event, "form": form, "destinations": _destinations(request), **_load(event)}
    context["note_on_newcomers"] = inviting.note_on_newcomers()
    return render(request, "teams/ask_for_help.html", context)


def _destinations(request: HttpRequest) -> list[Space]:
    here = access.space(request)
    return [each for each in spaces.spaces_of(request) if each.may_edit and each != here]


def _load(thing: moving.Movable) -> dict[str, object]:
    load = moving.load_of(thing)
    kinds = {Event: load.events, Game: load.games, WordList: load.lists}
    events, games, lists = (
        list(kind._base_manager.filter(pk__in=ids - {thing.pk}).values_list("name", flat=True))
        for kind, ids in kinds.items()
    )
    has_copies = bool(load.copied_lists or load.copied_games)
    return {"events": events, "games": games, "lists": lists, "has_copies": has_copies}
