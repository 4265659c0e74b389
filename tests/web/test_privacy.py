"""Every route, as nobody and as another account. A new route must be given its place here."""

import re
import uuid
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from bingo_site.accounts.models import ApiToken, User
from games.models import Event, Game, Order, Team, WordList
from games.teams import inviting, membership
from games.webhooks import endpoints

PUBLIC = """ / healthz readyz accounts/login/ accounts/signup/ accounts/login/code/confirm/
    accounts/logout/ accounts/inactive/ api/v1/ api/v1/docs api/v1/openapi.json
    illustrations/<slug>.png illustrations/themes/<slug>.png illustrations/typefaces/<slug>.png
    join static/typefaces/<name>/<weight>/<part>.woff ornaments/<theme>/<paper>/emblem.svg
    ornaments/<theme>/<paper>/<shape>.svg illustrations/openmoji/<slug>.svg
    library/ library/<slug> illustrations/starters/<slug>.webp site/echo try
    help/ help/<name> """
# The secret is in the address or a header, and these tests do not have it.
SECRET = """ d/<token> d/<token>/<name> accounts/enter/<token> metrics c/<key>/<card>
    r/<code> reservation/<token>
    h/<token> h/<token>/claim h/<token>/pictures/<name> j/<token> p/<token> u/<token>
    p/<token>/cards.pdf p/<token>/live p/<token>/bingo p/<token>/marks h/<token>/players
    p/<token>/state p/<token>/mark h/<token>/live h/<token>/state a/<token>/live a/<token>/state
    a/<token> a/<token>/pictures/<name> p/<token>/pictures/<name>
    m/<key>/<code> p/<token>/sheet p/<token>/mail p/<token>/photos/<name> h/<token>/photos/<name>
    h/<token>/songs h/<token>/clip h/<token>/sound
    a/<token>/photos/<name> h/<token>/scan accounts/enter/<token>/operator
    invitations/<invitation> door/<token> door/<token>/parts door/<token>/scan
    v/<key> v/<key>/check v/<key>/proof.json
    s/<token> s/<token>/pictures/<name> """
SIGNED_IN = """ start/<slug> lists/ lists/new lists/new/pictures lists/read games/ games/new
    make make/preview games/preview accounts/ accounts/language
    accounts/export accounts/delete api/v1/lists api/v1/lists/read
    lists/picker lists/add lists/generated api/v1/lists/generate
    api/v1/lists/upload api/v1/lists/pictures api/v1/lists/copy api/v1/starters api/v1/games
    api/v1/orders api/v1/orders/check api/v1/orders/forecast events/ events/new api/v1/events
    library/<slug>/copy
    accounts/webhooks/new api/v1/webhooks games/uploads/<field> games/uploads/<field>/<token>
    teams/ teams/switch invitations/<invitation>/answer api/v1/teams api/v1/invitations """
OPERATORS = """ site/ site/state site/people/<pk>/withdraw site/phones site/phones/trial
    site/newcomers """
OWNED = {
    "lists/<pk>": """move duplicate share pictures/<name> delete export.txt export.csv read
        undo/<version>""",
    "games/<pk>": "move sample advice length forecast preview edit delete duplicate",
    "events/<pk>": """ move help history edit advice sample length forecast revoke take-back
        reservations reservations.csv reservations/cancel reservations/open revoke-reserve
        poster.pdf save-clips
        reshuffle copy delete players players/add players/read players/links.csv players/erase
        players/send players/letter players/letter.html
        players/resend players/<player> players/<player>/remove results
        results.csv results.pdf rounds/<number>.m3u rounds/<number>.csv calling-cards
        calling-cards.pdf card.webp cards.json cards.csv choices top-up reprint reprint/preview
        progress progress.csv progress/<number>
        phones joined players/<player>/move correct correct/preview deal-again deal-again/preview
        duplicate players/send-new players/print-new-names prize-money revoke-door
        rounds/<number>/roll-over report report.csv report.pdf """,
    "orders/<pk>": """ progress mail cancel retry again resend revoke delete take-back
        reprint-changed """,
    "teams/<team>": "members/<member> delete withdraw/<invitation> export",
    "api/v1/teams/<team>": "members members/<member> invitations invitations/<id>",
    "api/v1/invitations/<id>": "accept",
    "accounts/webhooks/<pk>": "on off test redeliver/<delivery_id> delete",
    "api/v1/webhooks/<id>": "test deliveries deliveries/<delivery_id>/redeliver",
    "api/v1/lists/<id>": "move upload duplicate export share pictures pictures/<name>",
    "api/v1/games/<id>": "move sample logo background sponsor font title-font duplicate",
    "api/v1/events/<id>": """ move logo copy orders in-play reshuffle manifest top-up reprint
        reservations reservations/<reservation> revoke-reserve poster
        forecast claim night night/call night/<action> players players/upload players/export
        invitations players/<player> players/<player>/resend claims awards awards/<award>
        proof night/unseal
        results playlist clips clips/save sound
        calling-cards log players/<player>/move corrections corrections/check redeal duplicate
        night/calls/<number> claims/<claim>/dismiss progress progress.csv progress/<card>
        progress/<card>/send-back photos/<name> finishes raffles raffles/<raffle>/again
        sales sales/<sale> revoke-door report rollovers """,
    "api/v1/orders/<id>": """ files manifest cancel retry resend again revoke top-up reprint
        forecast claim night night/call night/<action> calling-cards take-back
        night/calls/<number> night/unseal """,
}
OWNED_ROUTES = [*OWNED, "accounts/tokens/<pk>/revoke"]
OWNED_ROUTES += [f"{start}/{end}" for start, ends in OWNED.items() for end in ends.split()]
BODIES = {
    "mark": '{"card": 1, "row": 0, "column": 0, "marked": true}',
    "awards": '{"cards": [1]}',
    "clips": '{"item": "A", "clip": null}',
    "sound": '{"action": "stop"}',
    "rollovers": '{"round": 1, "pattern": "line"}',
    "unseal": '{"text": "1 2 3"}',
    "finishes": '{"card": 1}',
    "raffles": '{"among": "in-play"}',
    "send-back": '{"row": 0, "column": 0}',
    "players": '{"players": []}',
    "reservations": '{"name": "Bo"}',
    "top-up": '{"cards": 1}',
    "reprint": '{"numbers": "1"}',
    "in-play": '{"numbers": "1"}',
}
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))
        yield from (
            routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route or "/"]
        )


def addresses_of(owner, words, game, ready_order):
    """Returns a function that fills in a route with these things."""
    ApiToken.issue(owner)
    webhook = endpoints.add(words.workspace_id, "https://hooks.invalid/")
    delivery = webhook.deliveries.create(created_at=webhook.created_at, state="done", body="{}")
    team = Team.objects.first() or membership.make_team("Hill School", owner.workspace)
    invitation = inviting.invite(team, "new@example.org", "helper", owner.pk, timezone.now())
    things = {
        "invitations": invitation,
        "webhooks": webhook,
        "lists": words,
        "games": game,
        "orders": ready_order,
        "events": ready_order.event,
        "people": owner,
        "tokens": owner.api_tokens.first(),
    }

    def fill(route):
        route = re.sub(r"(\w+)/<(pk|id)>", lambda m: f"{m[1]}/{things[m[1]].pk}", route)
        route = route.replace("<delivery_id>", str(delivery.pk))
        route = route.replace("<reservation>", "1")
        route = route.replace("<team>", str(team.pk))
        route = route.replace("<member>", str(team.members.first().pk))
        route = route.replace("withdraw/<invitation>", f"withdraw/{invitation.pk}")
        route = route.replace("<invitation>", str(uuid.uuid4()))
        route = route.replace("<version>", str(uuid.uuid4()))
        route = re.sub("<(player|number|award|claim|card|raffle|sale)>", "1", route)
        return "/" + re.sub(r"<\w+>", "undo", route).lstrip("/")

    return fill


@pytest.fixture
def address(owner, words, game, ready_order):
    yield addresses_of(owner, words, game, ready_order)
    assert (WordList.of(owner.workspace.pk).get(), Game.of(owner.workspace.pk).get()) == (
        words,
        game,
    )
    assert Event.of(owner.workspace.pk).get().host_token == ready_order.event.host_token
    assert (Order.of(owner.workspace.pk).get().status, owner.api_tokens.count()) == ("ready", 1)


@pytest.fixture
def stranger(address):
    user = User.objects.for_email("stranger@example.org")
    client = Client(headers={"Authorization": f"Bearer {ApiToken.issue(user)}"})
    client.force_login(user)
    return client


def body_for(path):
    if path.endswith("/move") and "/players/" not in path:
        return '{"team_id": null}'
    return '{"call": 1}' if "/calls/" in path else BODIES.get(path.rpartition("/")[2], "{}")


def answers(client, path):
    """To every method that the path takes."""
    uploads = ("/upload", "/pictures", "/logo", "/background", "/sponsor", "/font", "/title-font")
    if path.startswith("/api/") and path.endswith(uploads):
        return [
            client.post(path, {n: SimpleUploadedFile("a.txt", b"a") for n in ("file", "files")})
        ]
    responses = [
        client.generic(m, path, body_for(path), "application/json", QUERY_STRING="card=1")
        for m in METHODS
    ]
    return [response for response in responses if response.status_code != 405]


def is_turned_away(response):
    return response.status_code == 401 or "/login/?next=" in response.get("Location", "")


def test_every_route_is_known():
    known = {
        *PUBLIC.split(),
        *SECRET.split(),
        *SIGNED_IN.split(),
        *OWNED_ROUTES,
        *OPERATORS.split(),
    }
    assert {route for route in routes() if not route.startswith("admin/")} == known


def test_nobody_gets_past_the_sign_in(client, address):
    for route in [*SIGNED_IN.split(), *OWNED_ROUTES, *OPERATORS.split()]:
        assert set(map(is_turned_away, answers(client, address(route)))) == {True}, route


def test_another_account_finds_nothing(stranger, address):
    for route in OWNED_ROUTES:
        assert {r.status_code for r in answers(stranger, address(route))} == {404}, route


def test_the_sites_own_page_is_for_operators(stranger, address):
    for route in OPERATORS.split():
        assert {r.status_code for r in answers(stranger, address(route))} == {403}, route


def test_a_guessed_secret_finds_nothing(client, stranger, address):
    for route, visitor in product(SECRET.split(), [client, stranger]):
        assert {r.status_code for r in answers(visitor, address(route))} == {404}, route


def test_open_pages_show_nothing_of_another_account(client, stranger, address, words, game, order):
    for route, visitor in product([*PUBLIC.split(), *SIGNED_IN.split()], [client, stranger]):
        page = visitor.get(address(route)).getvalue()
        assert not any(
            str(thing.pk).encode() in page for thing in (words, game, order, order.event)
        ), route


def test_the_admin_is_for_operators_alone(client, stranger, address):
    plain = [
        route
        for route in routes()
        if route.startswith("admin/") and "^" not in route and "(" not in route
    ]
    assert len(plain) > 20
    for route, visitor in product(plain, [client, stranger]):
        response = visitor.get(address(route), follow=True)
        assert response.status_code == 403 or response.request["PATH_INFO"] in (
            "/accounts/login/",
            "/admin/",
        ), route
        assert b"Site administration" not in response.content


def test_a_game_cannot_use_another_accounts_list(stranger, words):
    form = stranger.post("/games/new", {"word_list": words.pk}).context["form"]
    assert form.has_error("word_list", "invalid_choice")
