"""Serves the page that an invitation's mail leads to. Opening it accepts nothing."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.core.reach import Reach
from games.models import Event, TeamInvitation
from games.models.roles import Role
from games.teams import asking, inviting
from games.web import spaces
from games.web.spaces import Space
from games.web.submissions import keep_answer


def tell_of(request: HttpRequest, invitation: TeamInvitation) -> None:
    facts = {"email": invitation.email}
    if settings.BINGO_MAIL_FOLDER:
        text = _(
            "This site has no mail server, so tell %(email)s yourself. They find the invitation "
            "when they sign in."
        )
        messages.warning(request, text % facts)
    elif settings.BINGO_REACH == Reach.COMPUTER:
        text = _("%(email)s is invited, but can join only at the computer that runs this site.")
        messages.warning(request, text % facts)
    else:
        messages.success(request, _("An invitation is on its way to %(email)s.") % facts)


@require_safe
@never_cache
def page(request: HttpRequest, invitation: UUID) -> HttpResponse:
    if not (found := TeamInvitation.open().filter(pk=invitation).first()):
        return render(request, "teams/invitation_ended.html", status=404)
    context = {"invitation": found, "note_on_newcomers": inviting.note_on_newcomers()}
    return render(request, "teams/invitation.html", context)


@login_required
@require_POST
def answer(request: HttpRequest, invitation: UUID) -> HttpResponse:
    if not (found := inviting.addressed_to(request.user.get_username(), invitation)):
        return render(request, "teams/invitation_ended.html", status=404)
    keep_answer(request)
    if "decline" in request.POST:
        inviting.withdraw(found[0])
        messages.info(request, _("You have declined the invitation."))
        return redirect("home")
    member = inviting.accept(found[0], asking.own_workspace(request), timezone.now())
    team = member.team
    spaces.remember(request, Space(team.workspace_id, Role(member.role), team))
    messages.success(request, _("You have joined “%(team)s”.") % {"team": team.name})
    return redirect("events" if Event.of(team.workspace_id).exists() else "home")
