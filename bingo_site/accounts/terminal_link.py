"""`bingo serve` prints this sign-in link where there is no mail server to send a code."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bingo_site.accounts.models import OWNER_EMAIL, User
from games.web.links import absolute

# In memory only: the link ends with the process, and no other role ever has one.
_tokens: list[str] = []


def issue() -> str:
    _tokens[:] = [secrets.token_hex(24)]
    return absolute(reverse("terminal-link", args=_tokens))


@require_safe
@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    if not any(secrets.compare_digest(token.encode(), known.encode()) for known in _tokens):
        return render(request, "account/stale_link.html", status=404)
    login(request, _owner(), settings.AUTHENTICATION_BACKENDS[0])
    return redirect("home")


def _owner() -> User:
    """Once the terminal's account has a real address, it is the first operator."""
    has_moved = not User.objects.filter(email=OWNER_EMAIL).exists()
    first = User.objects.operators().order_by("pk").first() if has_moved else None
    return first or User.objects.create_superuser(OWNER_EMAIL)
