"""Serves the account page, with its API tokens, its export and its deletion."""

from collections.abc import Callable, Iterator
from itertools import chain
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from bingo_site.accounts.export import export_chunks
from bingo_site.accounts.models import MAX_TOKEN_NAME_LENGTH, ApiToken, User
from games.core.language import LANGUAGES, current_language
from games.events import consequences
from games.models import Webhook, Workspace
from games.models.roles import Action, roles_that_may
from games.teams import membership
from games.web import access
from games.web.confirmations import Confirmation
from games.web.downloads import attachment
from games.web.file_names import name_in
from games.web.forms.fields import LineField
from games.web.pages import posted
from games.web.serving import Pool, served
from games.web.submissions import keep_answer, sent_form
from games.webhooks.forms import WebhookForm


class TokenForm(forms.Form):
    name = LineField(label=_("What is it for?"), max_length=MAX_TOKEN_NAME_LENGTH, required=False)


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language of the site and of your mail"),
        choices={"": _("As in my browser"), **LANGUAGES},
        required=False,
    )


class DeletionForm(forms.Form):
    email = forms.EmailField(label=_("Type your email address to confirm"))


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    form, new_token = TokenForm(posted(request)), None
    if form.is_valid():
        # A redirect would have to store the token. A repeat works out the same one instead.
        sent = sent_form(request)
        if not sent.is_repeat:
            ApiToken.issue(_user(request), form.cleaned_data["name"], sent.secret)
            keep_answer(request)
        form, token = TokenForm(), ApiToken.from_secret(sent.secret)
        new_token = token if ApiToken.owner_of(token) else None
    context = {"form": form, "new_token": new_token, "tokens": _user(request).api_tokens.all()}
    language = {"language_form": LanguageForm(initial={"language": _user(request).language})}
    webhooks = {"webhooks": Webhook.of(_user(request).workspace.pk), "webhook_form": WebhookForm()}
    return render(request, "account/account.html", context | webhooks | language)


@login_required
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    if (form := LanguageForm(request.POST)).is_valid():
        User.objects.filter(pk=_user(request).pk).update(language=form.cleaned_data["language"])
    return redirect("account")


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(_user(request).api_tokens, pk=pk).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")


@login_required
@require_safe
@never_cache
@served(Pool.EXPORTS)
def export(request: HttpRequest) -> StreamingHttpResponse:
    return _zipped(export_chunks(_user(request).workspace))


@login_required
@require_safe
@never_cache
@served(Pool.EXPORTS)
def export_team(request: HttpRequest, team: UUID) -> StreamingHttpResponse:
    chunks = export_chunks(Workspace.objects.get(pk=access.workspace_id(request)))
    as_an_owner = _user(request).memberships.filter(
        team=team, role__in=roles_that_may(Action.MANAGE)
    )
    return _zipped(_while(as_an_owner.exists, chunks))


def _while(is_allowed: Callable[[], bool], chunks: Iterator[bytes]) -> Iterator[bytes]:
    """An export is made as it is sent, which a slow reader could draw out past their leaving."""
    for chunk in filter(None, chunks):
        if not is_allowed():
            raise PermissionDenied
        yield chunk


def _zipped(chunks: Iterator[bytes]) -> StreamingHttpResponse:
    # The first chunk is made now, while an outage can still be answered with a page.
    return StreamingHttpResponse(
        chain([next(chunks)], chunks),
        headers=attachment(name_in(current_language(), "Bingo Press", "data"), "zip"),
    )


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user, form = _user(request), DeletionForm(posted(request))
    confirmation = Confirmation(request, consequences.of_account(user.workspace.pk))
    held = membership.teams_held_by(user.pk)
    if not held and confirmation.is_given and form.is_valid():
        if form.cleaned_data["email"].lower() == user.email:
            user.delete_with_files()
            logout(request)
            keep_answer(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
        form.add_error("email", _("That is not the address of this account."))
    context = {"form": form, "confirmation": confirmation, "held": held}
    return render(request, "account/delete.html", context)
