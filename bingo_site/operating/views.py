"""Serves the operator's page."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from bingo_site.accounts import first_operator
from bingo_site.accounts.forms import AddressForm
from bingo_site.accounts.models import User
from bingo_site.operating import checks, people
from bingo_site.operating.findings import Verdict
from bingo_site.operating.network import network
from games.core.reach import Reach
from games.models import Installation, Team
from games.web.links import absolute
from games.web.pages import page_of, posted, qr_code
from games.web.serving import Pool, served
from games.web.submissions import keep_answer_briefly
from workers import smtp

logger = logging.getLogger(__name__)


def for_the_operator(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @login_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not (isinstance(request.user, User) and request.user.is_superuser):
            raise PermissionDenied
        return view(request, request.user, **route)

    return guarded


@for_the_operator
def page(request: HttpRequest, operator: User) -> HttpResponse:
    inviting = AddressForm(posted(request, "invite"), auto_id="invite-%s")
    if invited := inviting.submit(lambda: people.invite(inviting.cleaned_data["email"])):
        _tell(request, invited, operator)
        keep_answer_briefly(request)
        return redirect("site")
    own = AddressForm(posted(request, "own"), auto_id="own-%s")
    if own.submit(lambda: first_operator.give_address(operator, own.cleaned_data["email"])):
        messages.success(request, _("Your address is now %(email)s.") % {"email": operator.email})
        return redirect("site")
    # Where anyone may ask for a code, a slip of theirs leaves an account that nobody has.
    accounts = User.objects.exclude(last_login=None, invited_at=None, is_staff=False)
    context = {
        "inviting": inviting,
        "own": own,
        "has_teams": Team.objects.exists(),
        "teams_may_bring_newcomers": Installation.current().teams_may_bring_newcomers,
        "page": page_of(request, accounts.order_by(F("last_login").desc(nulls_first=True), "-pk")),
    }
    return render(request, "operating/page.html", context)


def _tell(request: HttpRequest, person: User, operator: User) -> None:
    facts = {"email": person.email, "url": absolute("/")}
    if settings.BINGO_MAIL_FOLDER:
        text = _(
            "%(email)s now has an account. There is no mail server, so tell them yourself, and "
            "pass on their sign-in code from the terminal."
        )
        messages.warning(request, text % facts)
    elif settings.BINGO_REACH != Reach.ANYONE:
        text = _(
            "%(email)s now has an account. No mail went, since %(url)s cannot be opened from "
            "everywhere. Tell them where to sign in."
        )
        messages.warning(request, text % facts)
    else:
        try:
            people.mail_invitation(person, operator)
        except OSError as error:
            logger.error("An invitation could not be sent: %r", error)
            text = _("%(email)s now has an account, but the mail did not go: %(reason)s")
            messages.warning(request, text % (facts | {"reason": smtp.reason_for(error)}))
        else:
            messages.success(request, _("An invitation has gone to %(email)s.") % facts)


@for_the_operator
@require_POST
def withdraw(request: HttpRequest, operator: User, pk: int) -> HttpResponse:
    people.withdraw(pk)
    messages.success(request, _("The invitation has been withdrawn."))
    return redirect("site")


@for_the_operator
@require_POST
def allow_newcomers(request: HttpRequest, operator: User) -> HttpResponse:
    Installation.objects.update(teams_may_bring_newcomers="allowed" in request.POST)
    messages.success(request, _("Saved."))
    return redirect("site")


@for_the_operator
@require_safe
@served(Pool.EXPORTS)
def state(request: HttpRequest, operator: User) -> HttpResponse:
    """A server that is silent takes seconds to give up on, so the page fetches this part."""
    found = sorted(checks.findings(), key=lambda each: each.verdict != Verdict.WRONG)
    return render(request, "operating/state.html", {"findings": found})


@for_the_operator
@require_POST
def switch_phones(request: HttpRequest, operator: User) -> HttpResponse:
    if not network.is_offered:
        raise Http404
    if "address" in request.POST:
        network.choose(request.POST["address"])
    else:
        network.switch(request.POST.get("phones") == "on")
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(f"{back if is_ours else reverse('site')}#network")


@for_the_operator
@require_safe
def trial(request: HttpRequest, operator: User) -> HttpResponse:
    """The page's links hold the address that it was drawn with, so a new one reloads it."""
    if request.GET.get("shown", network.state) != network.state:
        return HttpResponseClientRefresh()
    door = network.main_door
    context = {"door": door, "qr": door and qr_code(door.url + reverse("try"))}
    return render(request, "operating/trial.html", context)


@require_safe
@never_cache
def tried(request: HttpRequest) -> HttpResponse:
    """The code to try with leads here."""
    return render(request, "operating/tried.html")
