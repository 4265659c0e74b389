"""Assembles the HTTP API from its sign-in and its routers."""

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
from games.orders import api as order_files
from games.web.api import errors
from games.web.api.parsing import CountingParser
from games.web.serving import Serving, serving_of
from games.webhooks import api as webhooks


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := ApiToken.owner_of(token):
            request.user = user
        return user


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by this, so it must not follow a view's module."""
        (section,) = operation.tags or []
        return f"games_api_{section.split()[-1].lower()}_{operation.view_func.__name__}"


api = Api(
    title="Bingo Press",
    version=version("bingo-press"),
    description="Save a list, set up a game, order cards. Make a token on your account page.",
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
    calling_cards.router,
    webhooks.router,
)
for router in _ROUTERS:
    api.add_router("", router)


def urls() -> tuple[list[Any], str, str]:
    """Ninja gives Django one view for all of a path's calls, which takes on what they declare."""
    declared = {
        path.replace("{", "<").replace("}", ">"): serving_of(operation.view_func)
        for router in _ROUTERS
        for path, calls in router.path_operations.items()
        for operation in calls.operations
        if serving_of(operation.view_func) != Serving()
    }
    patterns, app_name, namespace = api.urls
    for pattern in patterns:
        if (route := str(pattern.pattern)) in declared:
            vars(pattern.callback)["serving"] = declared[route]
    return patterns, app_name, namespace
