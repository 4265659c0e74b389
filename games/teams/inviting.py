"""Invites people to a team by their address."""

from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from games import quotas
from games.core.guest_lists.checking import Guest, validated_guest
from games.core.refusal import Conflict, Refusal
from games.jobs import dispatch
from games.models import Installation, Mail, Membership, Team, TeamInvitation, Workspace
from games.models.roles import Role
from games.teams.membership import locked

MOST_MEMBERS = 500


class NoLongerOpen(Conflict):
    def __init__(self) -> None:
        message = _("This invitation has been used or withdrawn, or is too old. Ask for a new one.")
        super().__init__("invitation_ended", message)


def invite(team: Team, email: str, role: Role, by_account: int, now: datetime) -> TeamInvitation:
    """A second invitation to an address takes the place of the first, and keeps its link."""
    if not (email := validated_guest(Guest("-", email)).email.lower()):
        raise Refusal("email", _("Give the address of whoever you want to invite."))
    with locked(team):
        if team.members.filter(account__email=email).exists():
            message = _("%(email)s is in this team already.") % {"email": email}
            raise Conflict("already_a_member", message)
        waiting = team.invitations.filter(expires_at__gt=now).exclude(email=email)
        if team.members.count() + waiting.count() >= MOST_MEMBERS:
            message = _("A team has up to %(most)s members. Remove one first.")
            raise Conflict("over_quota", message % {"most": MOST_MEMBERS})
        most, what = settings.BINGO_INVITATIONS_A_DAY, _("invitations a day")
        quotas.spend(quotas.key_of("invitations", team.workspace_id), most, quotas.DAY, what, now)
        terms = {
            "role": role,
            "invited_by_id": by_account,
            "expires_at": now + TeamInvitation.LASTS,
        }
        invitation = team.invitations.update_or_create(email=email, defaults=terms)[0]
        invitation.mails.filter(state=Mail.State.QUEUED).delete()
        invitation.mails.create(state=Mail.State.QUEUED, claimable_at=now)
        dispatch.announce(Mail)
        return invitation


def withdraw(invitation: TeamInvitation) -> None:
    """An owner may, and so may whoever was invited."""
    with locked(invitation.team):
        TeamInvitation.objects.filter(pk=invitation.pk).delete()


def accept(invitation: TeamInvitation, own: Workspace, now: datetime) -> Membership:
    with locked(invitation.team, own.pk):
        rows = TeamInvitation.open(now).filter(pk=invitation.pk, email=own.keeper.email)
        if not (current := rows.first()):
            raise NoLongerOpen
        terms = {"account": own.keeper, "defaults": {"role": current.role}}
        member = current.team.members.get_or_create(**terms)[0]
        current.delete()
        return member


def addressed_to(email: str, pk: UUID | None = None) -> list[TeamInvitation]:
    rows = TeamInvitation.open().filter(email=email)
    return list(rows.filter(pk=pk) if pk else rows)


def lets_sign_up(email: str) -> bool:
    """Where sign-up is closed, an invitation opens it only if the operator has said so."""
    is_allowed = Installation.current().teams_may_bring_newcomers
    return is_allowed and bool(addressed_to(email.lower()))


def note_on_newcomers() -> str:
    """It is the same for every address, so that it tells nobody who has an account."""
    if settings.BINGO_SIGNUP == ["open"] or Installation.current().teams_may_bring_newcomers:
        return ""
    return _(
        "On this site an invitation makes no account. Someone who has none may need one from "
        "whoever runs the site."
    )
