"""Assembles the HTTP API from its sign-in and its routers."""

from importlib.metadata import version

from django.http import HttpRequest
from ninja import NinjaAPI, Swagger
from ninja.security import HttpBearer

from bingo_site.accounts.models import ApiToken, User
from games.api import (
    calling_cards,
    errors,
    events,
    games,
    generated_lists,
    lists,
    night,
    orders,
    pictures,
    players,
    results,
    starters,
    webhooks,
)
from games.api.parsing import CountingParser


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := ApiToken.owner_of(token):
            request.user = user
        return user


api = NinjaAPI(
    title="Bingo Press",
    version=version("bingo-press"),
    description="Save a list, set up a game, order cards. Make a token on your account page.",
    auth=TokenAuth(),
    parser=CountingParser(),
    # Swagger would otherwise send the schema's address to an outside validator.
    docs=Swagger(settings={"validatorUrl": None}),
)
errors.install(api)
for router in (
    lists.router,
    starters.router,
    generated_lists.router,
    pictures.router,
    games.router,
    events.router,
    players.router,
    results.router,
    orders.router,
    night.router,
    calling_cards.router,
    webhooks.router,
):
    api.add_router("", router)
