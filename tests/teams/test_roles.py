"""Every route of the site and the API, as each role, a former member and a stranger."""

import re

from django.db import transaction
from django.urls import resolve

from games.models import Event
from games.models.roles import Action
from games.web.rules import rule_of
from tests.guests.steps import GUESTS, ok
from tests.harness import broker
from tests.teams.people import Person, code_of
from tests.web.test_privacy import METHODS, addresses_of, body_for, routes

# These are written out, and not taken from the rules, so that a wrong rule shows.
_PLAY = """ GET:claim GET:night PATCH:night POST:night/call POST:night/<action>
    POST:night/unseal
    PUT:night/calls/<number> POST:night/calls/<number> DELETE:night/calls/<number> """
_OF_AN_EVENT = """ GET:claims POST:claims/<claim>/dismiss POST:awards DELETE:awards/<award>
    GET:results GET:progress GET:progress.csv GET:progress/<card> POST:progress/<card>/send-back
    GET:proof GET:photos/<name> POST:finishes POST:raffles POST:raffles/<raffle>/again
    GET:clips PUT:clips DELETE:clips GET:sound POST:sound
    GET:sales POST:sales DELETE:sales/<sale> """
_PAGES = """ / events/ events/<pk> events/<pk>/card.webp events/<pk>/results events/<pk>/results.pdf
    events/<pk>/progress events/<pk>/progress.csv events/<pk>/progress/<number> teams/<team>
    api/v1/events api/v1/events/<id> api/v1/teams/<team> api/v1/teams/<team>/members
    api/v1/events/<id>/reservations """
FOR_HELPERS = {
    *(f"GET:{each}" for each in _PAGES.split()),
    *(each.replace(":", ":api/v1/orders/<id>/") for each in _PLAY.split()),
    *(each.replace(":", ":api/v1/events/<id>/") for each in (_PLAY + _OF_AN_EVENT).split()),
}
FOR_OWNERS_ALONE = re.compile(r"webhooks|<(pk|id)>/(move|help)$|teams/<team>")


def all_calls(fill):
    for route in routes():
        if route.startswith("admin/"):
            continue
        view = resolve(path := fill(route).replace("/undo.", "/a.")).func
        is_api = route.startswith("api/")
        for method in [m for m in METHODS if m in view.rules] if is_api else ["GET", "POST"]:
            rule = rule_of(view, method)
            assert rule, f"{method} {route} declares no rule"
            if isinstance(rule, Action) and not route.startswith("s/"):
                yield method, route, path


def test_every_route_holds_each_role_to_the_table(ann, team, words, game, ready_order):
    event = f"events/{ready_order.event_id}"
    ok(ann.api.post(f"{event}/players", {"players": GUESTS}), 201)
    ok(ann.api.post(f"{event}/move", {"team_id": team}))
    people = {role: ann.bring(team, role) for role in ("editor", "helper")}
    people |= {"owner": ann, "stranger": Person("stranger@example.org")}
    people["former"] = ann.bring(team, "owner", "former@example.org")
    people["former"].web.get(f"/{event}")
    assert ann.api.send("delete", people["former"].path).status_code == 204
    for thing in (words, ready_order):
        thing.refresh_from_db()
    fill = addresses_of(ann.account, words, game, ready_order)
    hidden = [ready_order.download_token, ready_order.seed, GUESTS[0]["email"]]

    def answer(who, method, path, named=team):
        with transaction.atomic():
            if path.startswith("/api/"):
                body = body_for(path)
                client = people[who].within(named).client
                got = client.generic(method, path, body, "application/json", QUERY_STRING="card=1")
            else:
                got = people[who].web.generic(method, path, headers={"Bingo-Team": named})
            text = got.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        assert got.status_code < 500, (who, method, path)
        return got.status_code, text

    calls = list(all_calls(fill))
    assert {f"{method}:{route}" for method, route, _path in calls} >= FOR_HELPERS
    for method, route, path in calls:
        for_helpers = f"{method}:{route}" in FOR_HELPERS
        for_editors = for_helpers or not FOR_OWNERS_ALONE.search(route)
        if (usual := answer("owner", method, path)[0]) == 405:
            continue
        assert usual != 403, (method, route)
        assert answer("editor", method, path)[0] == (usual if for_editors else 403), (method, route)
        status, text = answer("helper", method, path)
        assert status == (usual if for_helpers else 403), (method, route)
        assert not any(secret in text for secret in hidden), (method, route)
        for who in ("former", "stranger"):
            assert answer(who, method, path)[0] == 404, (who, method, route)
            # A link names no team. An API call's body may be refused before its id is looked at.
            if re.search("<(pk|id|team)>", route):
                assert answer(who, method, path, "")[0] in (404, 422), (who, method, route)


def test_the_admin_declares_its_rule_too():
    assert rule_of(resolve("/admin/games/order/").func, "POST")


def test_a_helper_is_refused_the_parts_of_a_call_that_tell_too_much(ann, team, ready_order):
    event = f"events/{ready_order.event_id}"
    ok(ann.api.post(f"{event}/move", {"team_id": team}))
    api = ann.bring(team, "helper").within(team)
    assert ok(api.post(f"{event}/night/call", {}))["called"]
    assert ok(api.get(f"{event}/claim", card=1))["calls_made"] == 1
    for refused in (
        api.get(f"{event}/claim", card=1, calls=20),
        api.get(f"{event}/results", format="csv"),
        api.send("patch", f"{event}/night", {"phones": 5}),
        api.post(f"{event}/night/revoke-host"),
    ):
        assert code_of(refused) == (403, "forbidden")
    broker.deliver_all()
    assert not Event.objects.get().room_for_phones


def test_the_header_alone_says_where_a_script_acts(ann, team):
    made = ok(ann.within(team).post("lists", {"name": "Ours", "items": ["a", "b"]}), 201)
    ann.web.get(f"/lists/{made['id']}")
    assert ok(ann.api.get("lists"))["count"] == 0
    assert ann.api.get(f"lists/{made['id']}").status_code == 404
    assert ok(ann.within(team.upper()).get("lists"))["count"] == 1
    assert ann.within("Hill School").get("lists").status_code == 404
