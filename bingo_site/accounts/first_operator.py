"""While a site has no operator who can sign in, each start prints a link that makes one."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bingo_site.accounts.forms import AddressForm
from bingo_site.accounts.models import OWNER_EMAIL, User
from games.core.refusal import Refusal
from games.models import Installation
from games.web.links import absolute
from games.web.pages import posted
from games.web.submissions import keep_answer_briefly

_LASTS = timedelta(days=1)


def is_wanted() -> bool:
    return not User.objects.operators().exclude(email=OWNER_EMAIL).exists()


def link() -> str:
    """It is signed, and not stored, so that every web process knows it."""
    token = _signer().sign("operator")
    return absolute(reverse("first-operator", args=[token]))


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"first-operator:{Installation.current()}")


def give_address(account: User, email: str) -> User:
    """The terminal's account keeps all that it has."""
    if User.objects.filter(email=email).exclude(pk=account.pk).exists():
        raise Refusal("email", _("%(email)s has an account already.") % {"email": email})
    account.email = email
    account.save(update_fields=["email"])
    return account


def _appoint(email: str) -> User | None:
    with transaction.atomic():
        # Of two who have the link, only one wins.
        Installation.objects.select_for_update().get()
        if not is_wanted():
            return None
        owner, namesake = (User.objects.filter(email=e).first() for e in (OWNER_EMAIL, email))
        if owner and namesake and namesake.is_only_invited:
            namesake.delete_with_files()
        elif owner and namesake and owner.has_work:
            message = _(
                "%(email)s has an account already, so it cannot take over the work of %(owner)s. "
                "Give another address."
            )
            raise Refusal("email", message % {"email": email, "owner": OWNER_EMAIL})
        if owner and not User.objects.filter(email=email).exists():
            give_address(owner, email)
        User.objects.filter(email=email).update(is_active=True)
        return User.objects.create_superuser(email)


@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """It asks for no code: mail may be the very thing that the operator has come to mend."""
    try:
        _signer().unsign(token, _LASTS)
    except signing.BadSignature:
        return render(request, "account/stale_link.html", status=404)
    form = AddressForm(posted(request))
    if operator := form.submit(lambda: _appoint(form.cleaned_data["email"])):
        login(request, operator, settings.AUTHENTICATION_BACKENDS[0])
        keep_answer_briefly(request)
        return redirect("site")
    if not is_wanted():
        return render(request, "account/has_an_operator.html", status=404)
    return render(request, "account/first_operator.html", {"form": form})
