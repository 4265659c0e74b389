"""One form signs up and signs in. It takes an address, then the code that was mailed to it."""

import logging
import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import RequestLoginCodeForm
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from allauth.account.views import RequestLoginCodeView, confirm_login_code
from allauth.core import context
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from bingo_site.accounts.models import User
from games import quotas
from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.teams import inviting
from games.web.ended_sign_in import ask_to_sign_in, leads_to_sign_in, needs_sign_in
from games.web.submissions import keep_answer_briefly

_CODE_SENT, _TURNED_AWAY = "code_sent", "turned_away"

logger = logging.getLogger(__name__)


class EmailForm(RequestLoginCodeForm):
    def clean_email(self) -> str:
        email = self.cleaned_data["email"]
        if len(email) > LONGEST_ADDRESS:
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
    has_the_domain = policy != ["closed"] and email.lower().rpartition("@")[2] in policy
    return policy == ["open"] or has_the_domain or inviting.lets_sign_up(email)


class SignInView(RequestLoginCodeView):
    def get_initial(self) -> dict[str, Any]:
        """An invitation's link brings the address."""
        return {"email": self.request.GET.get("email", "")[:LONGEST_ADDRESS]}

    def form_valid(self, form: EmailForm) -> HttpResponse:
        email = form.cleaned_data["email"].lower()
        self.request.session[_CODE_SENT] = email, time.time()
        self.request.session[_TURNED_AWAY] = not User.objects.filter(email=email).exists()
        try:
            return super().form_valid(form)
        except OSError as error:
            logger.error("A sign-in code could not be sent: %r", error)
            form.add_error(
                "email", _("We could not send mail to this address. Check it, or try again soon.")
            )
            return self.form_invalid(form)


def sign_in(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST" and not request.user.is_authenticated:
        address, sent_at = request.session.get(_CODE_SENT, ("", 0))
        has_expired = time.time() - sent_at > settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT
        # Someone who was mailed that they have no account may have been let in since.
        is_now_welcome = request.session.get(_TURNED_AWAY) and (
            _may_sign_up(address) or User.objects.filter(email=address).exists()
        )
        if (
            has_expired
            or is_now_welcome
            or address != request.POST.get("email", "").strip().lower()
        ):
            # While any code is waiting, allauth sends no other.
            request.session.clear()
    response = SignInView.as_view()(request)
    if response.has_header("Location"):
        keep_answer_briefly(request)
    # allauth leads to a code that is waiting, and forgets where the visitor was going.
    if response.get("Location") == reverse("account_confirm_login_code"):
        return _keeping_next(request, response["Location"])
    return response


def confirm_code(request: HttpRequest) -> HttpResponseBase:
    response = confirm_login_code(request)
    if request.user.is_authenticated:
        keep_answer_briefly(request)
    if not leads_to_sign_in(response):
        return response
    # After too many wrong codes, allauth has given its own reason.
    if not messages.get_messages(request):
        messages.error(request, _("That code has expired. Ask for a new one."))
    return _keeping_next(request, reverse("account_login"))


def _keeping_next(request: HttpRequest, address: str) -> HttpResponse:
    return redirect(passthrough_next_redirect_url(request, address, "next"))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answers a form that fails the CSRF check, as every open form does after a sign-in."""
    if needs_sign_in(request):
        return ask_to_sign_in(request)
    view = request.resolver_match and request.resolver_match.func
    if request.user.is_authenticated and view in (sign_in, confirm_code):
        return redirect(get_next_redirect_url(request) or "home")
    return render(request, "403_csrf.html", status=403)


class Adapter(DefaultAccountAdapter):
    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """The pages already show that a code was sent or a sign-in worked."""
        if level > messages.SUCCESS:
            super().add_message(request, level, *args, **kwargs)
