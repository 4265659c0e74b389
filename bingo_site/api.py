"""Assembles the HTTP API from its sign-in and its routers."""

from collections import defaultdict
from importlib.metadata import version
from typing import Any

from django.http import HttpRequest
from ninja import NinjaAPI, Swagger
from ninja.operation import Operation
from ninja.security import HttpBearer

from bingo_site.accounts.models import ApiToken, User
from games.corrections import api as corrections
from games.events.api import events, forecasts, orders
from games.guests import api as guests
from games.library.api import games, generated_lists, lists, pictures, starters
from games.live.api import calling_cards, play, results, ticking
from games.live.music import api as music
from games.live.sealed import api as proofs
from games.orders import api as order_files
from games.sales.api import report, sales
from games.sales.reservations import api as reservations
from games.teams import api as teams
from games.web.admission import admit_to_the_api
from games.web.api import errors
from games.web.api.parsing import CountingParser
from games.web.rules import Open, rule_of, set_rules
from games.web.serving import Serving, serving_of
from games.webhooks import api as webhooks


class BearerOfAToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := ApiToken.owner_of(token):
            request.user = user
        return user


class TokenAuth(BearerOfAToken):
    """Ninja runs this before it reads the body, so a role is refused whatever was sent."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := super().authenticate(request, token):
            admit_to_the_api(request)
        return user


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by this, so it must not follow a view's module."""
        (section,) = operation.tags or []
        return f"games_api_{section.split()[-1].lower()}_{operation.view_func.__name__}"


api = Api(
    title="Bingo Press",
    version=version("bingo-press"),
    description="Save a list, set up a game, order cards. Make a token on your account page. "
    "To act in a team, send its id as the header `Bingo-Team`.",
    auth=TokenAuth(),
    parser=CountingParser(),
    # Swagger would otherwise send the schema's address to an outside validator.
    docs=Swagger(settings={"validatorUrl": None}),
)
errors.install(api)
_ROUTERS = (
    lists.router,
    starters.router,
    generated_lists.router,
    pictures.router,
    games.router,
    events.router,
    corrections.router,
    guests.router,
    results.router,
    ticking.router,
    order_files.router,
    orders.router,
    forecasts.router,
    play.router,
    proofs.router,
    calling_cards.router,
    sales.router,
    reservations.router,
    report.router,
    music.router,
    webhooks.router,
    teams.router,
)
for router in _ROUTERS:
    api.add_router("", router)


def urls() -> tuple[list[Any], str, str]:
    """Ninja gives Django one view for all of a path's calls, which takes on what they declare."""
    calls: dict[str, list[Operation]] = defaultdict(list)
    for router in _ROUTERS:
        for path, of_path in router.path_operations.items():
            calls[path.replace("{", "<").replace("}", ">")] += of_path.operations
    patterns, app_name, namespace = api.urls
    for pattern in patterns:
        assert pattern.callback is not None
        own = calls[str(pattern.pattern)]
        for call in own:
            if serving_of(call.view_func) != Serving():
                vars(pattern.callback)["serving"] = serving_of(call.view_func)
        rules = {m: rule_of(call.view_func, m) for call in own for m in call.methods}
        # The rest are the API's own docs.
        set_rules(pattern.callback, rules or {"GET": Open.TO_ANYONE})
    return patterns, app_name, namespace
