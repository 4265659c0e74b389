"""Lets the operator give people an account."""

from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bingo_site.accounts.models import User
from games.core.refusal import Conflict, Refusal
from games.web.links import absolute


def invite(email: str) -> User:
    """The account is out of reach until someone enters a code that was mailed to it."""
    with transaction.atomic():
        person = User.objects.for_email(email)
        if not person.is_active:
            raise Refusal("email", _("This account is suspended. The admin can let it in again."))
        if person.last_login:
            raise Refusal("email", _("%(email)s has an account already.") % {"email": person.email})
        person.invited_at = timezone.now()
        person.save(update_fields=["invited_at"])
    return person


def mail_invitation(person: User, by: User) -> None:
    """Goes at once, like a sign-in code, so that the operator sees a failure. Raises `OSError`."""
    url = absolute(reverse("account_login", query={"email": person.email}))
    context = {"url": url, "operator": by.email if by.can_get_mail else ""}
    mail = EmailMultiAlternatives(
        _("You are invited to Bingo Press"),
        render_to_string("operating/mail/invitation.txt", context),
        to=[person.email],
        headers={"Auto-Submitted": "auto-generated"},
    )
    mail.attach_alternative(
        render_to_string("operating/mail/invitation.html", context), "text/html"
    )
    mail.send()


def withdraw(person_id: int) -> None:
    """Removes an account that was invited and never used, as after a slip in its address."""
    with transaction.atomic():
        if not (person := User.objects.select_for_update().filter(pk=person_id).first()):
            return
        if not person.is_only_invited:
            message = _("%(email)s has begun to use the account. The admin can suspend it.")
            raise Conflict("in_use", message % {"email": person.email})
        person.delete_with_files()
