"""Finds the workspace that a request acts in, and holds its route's rule against the role there."""

from collections.abc import Callable
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.core.refusal import Refusal
from games.models import Event, Game, Order, Webhook, WordList
from games.models.owned import Owned
from games.models.roles import Action
from games.web import access, spaces
from games.web.rules import rule_of
from games.web.spaces import Space

TEAM_HEADER = "Bingo-Team"
_BY_SCRIPT = ("HX-Request", "X-Requested-With")
# A route that begins so, and has a `pk`, is about a thing of this kind.
_KINDS: dict[str, type[Owned]] = {
    "lists/": WordList,
    "games/": Game,
    "events/": Event,
    "orders/": Order,
    "accounts/webhooks/": Webhook,
}


class NoLongerAMember(Refusal):
    http_status = 404

    def __init__(self) -> None:
        message = _("You are no longer in the team that this page is from, so nothing was changed.")
        super().__init__(None, message)


def admit_to_the_api(request: HttpRequest) -> None:
    """A script names its team, in the path or in the header."""
    route = request.resolver_match
    assert route is not None
    if isinstance(rule := rule_of(route.func, request.method), Action):
        key = route.kwargs.get("team") or request.headers.get(TEAM_HEADER, "").strip()
        if not (space := spaces.named(request, key) if key else spaces.own(request)):
            raise Http404
        access.enter(request, space, rule)


class AdmissionMiddleware(MiddlewareMixin):
    """Admits to the site. Someone who is not signed in is left to the view, and gets no space."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *route: object
    ) -> HttpResponse | None:
        rule = rule_of(view, request.method)
        if not isinstance(rule, Action) or request.path.startswith("/api/"):
            return None
        if not request.user.is_authenticated:
            return None
        try:
            space = _space_of_a_page(request)
            if _is_a_visit(request):
                spaces.remember(request, space)
            access.enter(request, space, rule)
        except Refusal as refusal:
            status = refusal.http_status
            return render(request, "web/refused.html", {"refusal": refusal}, status=status)
        return None


def _space_of_a_page(request: HttpRequest) -> Space:
    """A link opens its thing wherever that is. A form acts where it was shown, in any tab."""
    route = request.resolver_match
    assert route is not None
    if "team" in route.kwargs:
        if space := spaces.named(request, route.kwargs["team"]):
            return space
        raise Http404
    own, *teams = spaces.spaces_of(request)
    if teams and (space := spaces.holding(request, _home_of_its_thing(request, route))):
        return space
    if key := request.headers.get(TEAM_HEADER) or request.POST.get("space"):
        if space := spaces.named(request, key):
            return space
        raise NoLongerAMember
    # Someone else's thing must look the same to a helper as to anyone.
    return own if "pk" in route.kwargs else spaces.last_used(request)


def _home_of_its_thing(request: HttpRequest, route: ResolverMatch) -> int | None:
    kind = next((kind for start, kind in _KINDS.items() if route.route.startswith(start)), None)
    pk = route.kwargs.get("pk")
    if route.url_name == "game-new":
        kind, pk = WordList, request.GET.get("list")
    if kind and pk:
        with suppress(ValidationError):
            home: int | None = (
                kind._base_manager.filter(pk=pk).values_list("workspace", flat=True).first()
            )
            return home
    return None


def _is_a_visit(request: HttpRequest) -> bool:
    """What a page in another tab fetches by itself must not change the workspace of this one."""
    is_a_picture = request.headers.get("Accept", "").startswith("image/")
    return not (is_a_picture or any(name in request.headers for name in _BY_SCRIPT))
