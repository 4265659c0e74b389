"""Serves a team's page, and the way from one workspace to another."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.core.refusal import Refusal
from games.events import consequences
from games.models import Team, TeamInvitation, Webhook
from games.models.roles import MAY, Action, Role
from games.teams import asking, inviting, membership
from games.teams.forms import DeletionForm, InvitationForm, TeamForm
from games.teams.views.invitations import tell_of
from games.web import access, spaces
from games.web.confirmations import Confirmation
from games.web.pages import posted
from games.web.submissions import keep_answer, keep_answer_briefly
from games.webhooks.forms import WebhookForm


@login_required
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    form, own = TeamForm(posted(request)), asking.own_workspace(request)
    if team := form.submit(lambda: membership.make_team(form.cleaned_data["name"], own)):
        keep_answer(request, team)
        return redirect(team)
    invitations = inviting.addressed_to(request.user.get_username())
    return render(request, "teams/index.html", {"form": form, "invitations": invitations})


@login_required
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    if not (space := spaces.named(request, request.POST.get("to"))):
        raise Http404
    spaces.remember(request, space)
    return redirect("home")


@login_required
@never_cache
def page(request: HttpRequest, team: UUID) -> HttpResponse:
    found, by = asking.team(request), asking.own_workspace(request).keeper.pk
    invite = InvitationForm(posted(request, "email"))
    if invitation := invite.submit(
        lambda: inviting.invite(found, **invite.cleaned_data, by_account=by, now=timezone.now())
    ):
        tell_of(request, invitation)
        keep_answer_briefly(request)
        return redirect(found)
    naming = TeamForm(posted(request, "name"), initial={"name": found.name})

    def rename() -> Team:
        with membership.locked(found):
            naming.require_unchanged(Team.objects.values("name").get(pk=team))
            return membership.rename(found, naming.cleaned_data["name"])

    if naming.submit(rename):
        messages.success(request, _("Saved."))
        return redirect(found)
    context = {
        "team": found,
        "members": found.members.select_related("account"),
        "roles": Role.choices,
        "invite": invite,
        "naming": naming,
        "note_on_newcomers": inviting.note_on_newcomers(),
        "invitations": TeamInvitation.open().filter(team=team).prefetch_related("mails"),
        "webhooks": Webhook.of(found.workspace_id),
        "webhook_form": WebhookForm(),
    }
    return render(request, "teams/team.html", context)


@login_required
@never_cache
def member(request: HttpRequest, team: UUID, member: int) -> HttpResponse:
    """Says what leaving or a lesser role would end, before it does."""
    found, by = asking.member(request, member), access.actor(request)
    asked, role = (request.POST or request.GET).get("role"), None
    if asked is not None:
        access.require(request, Action.MANAGE)
        if asked not in Role.values:
            raise Http404
        role = Role(asked)
    lost = MAY[Role(found.role)] - (MAY[role] if role else set())
    is_own = found.account_id == request.user.pk
    if request.method != "POST" or (lost and "confirmed" not in request.POST):
        context = {"member": found, "role": role, "is_own": is_own, "lost": {a.name for a in lost}}
        context["is_last_owner"] = Action.MANAGE in lost and found.team in (
            membership.teams_held_by(found.account_id)
        )
        return render(request, "teams/member.html", context)
    try:
        if role:
            membership.change_role(found.team, found.pk, role, by)
        else:
            membership.remove(found.team, found.pk, by)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(found.team)
    facts = {"email": found.account.get_username(), "team": found.team.name}
    if role:
        messages.success(request, _("%(email)s is now: %(role)s.") % (facts | {"role": role.label}))
        return redirect(found.team)
    keep_answer(request)
    done = _("You have left “%(team)s”.") if is_own else _("%(email)s is no longer in “%(team)s”.")
    messages.success(request, done % facts)
    return redirect("home" if is_own else found.team)


@login_required
@require_POST
def withdraw(request: HttpRequest, team: UUID, invitation: UUID) -> HttpResponse:
    if found := TeamInvitation.objects.filter(team=team, pk=invitation).first():
        inviting.withdraw(found)
        messages.success(request, _("The invitation has been withdrawn."))
    else:
        messages.error(request, _("That invitation has just been accepted, declined or withdrawn."))
    return redirect("team", team)


@login_required
def delete(request: HttpRequest, team: UUID) -> HttpResponse:
    found = asking.team(request)
    note = _("All its members lose this. To keep something, move it to your own space first.")
    confirmation = Confirmation(request, consequences.of_account(found.workspace_id), [note])
    form = DeletionForm(posted(request), name=found.name)
    if not (confirmation.is_given and form.is_valid()):
        context = {"team": found, "confirmation": confirmation, "form": form}
        return render(request, "teams/delete.html", context)
    membership.delete_team(found)
    keep_answer(request)
    messages.success(request, _("Deleted “%(name)s”.") % {"name": found.name})
    return redirect("home")
