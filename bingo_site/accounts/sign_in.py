"""One form for signing up and signing in: an address, then the code that was mailed to it."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import RequestLoginCodeForm
from allauth.account.views import RequestLoginCodeView
from allauth.core import context
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from bingo_site.accounts.models import User
from games import quotas

_LONGEST_ADDRESS = 254

logger = logging.getLogger(__name__)


class EmailForm(RequestLoginCodeForm):
    def clean_email(self) -> str:
        email = self.cleaned_data["email"]
        if len(email) > _LONGEST_ADDRESS:
            raise ValidationError(_("This address is too long to be real. Check it."))
        self._count_request(email)
        if _may_sign_up(email):
            # allauth then finds the account, which is unreachable until someone enters the code.
            User.objects.for_email(email)
        return super().clean_email()

    def _count_request(self, email: str) -> None:
        most, what, now = settings.BINGO_CODES_AN_HOUR, _("codes an hour"), timezone.now()
        visitor = context.request.META["REMOTE_ADDR"]
        # The count outlives a deleted account, so it must not hold the address.
        recipient = salted_hmac("codes-to", email.lower(), algorithm="sha256").hexdigest()
        try:
            with transaction.atomic():
                # A network address gets far more, since a whole school may share it.
                quotas.spend(f"codes-from:{visitor}", 20 * most, quotas.HOUR, what, now)
                quotas.spend(f"codes-to:{recipient}", most, quotas.HOUR, what, now)
        except quotas.OverLimit as refusal:
            raise ValidationError(refusal.message) from None


def _may_sign_up(email: str) -> bool:
    policy = settings.BINGO_SIGNUP
    return policy == ["open"] or (
        policy != ["closed"] and email.lower().rpartition("@")[2] in policy
    )


class SignInView(RequestLoginCodeView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "sign_up": settings.BINGO_SIGNUP}

    def form_valid(self, form: EmailForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except OSError as error:
            logger.error("A sign-in code could not be sent: %r", error)
            form.add_error(
                "email", _("We could not send mail to this address. Check it, or try again soon.")
            )
            return self.form_invalid(form)


class Adapter(DefaultAccountAdapter):
    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """The pages already show that a code was sent or a sign-in worked."""
        if level > messages.SUCCESS:
            super().add_message(request, level, *args, **kwargs)
