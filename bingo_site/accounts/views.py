"""The account page, where API tokens are made and revoked."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bingo_site.accounts.models import MAX_TOKEN_NAME_LENGTH, ApiToken, User
from games.forms.fields import LineField


class TokenForm(forms.Form):
    name = LineField(label=_("What is it for?"), max_length=MAX_TOKEN_NAME_LENGTH, required=False)


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    form, new_token = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        # Shown in this answer alone. A redirect would have to store it on the way.
        form, new_token = TokenForm(), ApiToken.issue(_user(request), form.cleaned_data["name"])
    context = {"form": form, "new_token": new_token, "tokens": _user(request).api_tokens.all()}
    return render(request, "account/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(_user(request).api_tokens, pk=pk).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")
