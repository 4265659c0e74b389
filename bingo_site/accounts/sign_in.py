"""One form for signing up and signing in: an address, then the code that was mailed to it."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import RequestLoginCodeForm
from allauth.account.views import RequestLoginCodeView
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from bingo_site.accounts.models import User

_LONGEST_ADDRESS = 254

logger = logging.getLogger(__name__)


class EmailForm(RequestLoginCodeForm):
    def clean_email(self) -> str:
        if len(self.cleaned_data["email"]) > _LONGEST_ADDRESS:
            raise ValidationError(_("This address is too long to be real. Check it."))
        email = super().clean_email()
        # A new account stays empty and unreachable until someone enters the code.
        if self._user is None and (user := User.objects.for_email(email)).is_active:
            self._user = user
        return email


class SignInView(RequestLoginCodeView):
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
